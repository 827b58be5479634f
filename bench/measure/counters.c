#include "counters.h"

#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A smaller share of the time is too thin a sample to scale up. */
#define LEAST_RUNNING_SHARE 0.1

const struct counter_event hardware_events[COUNTER_COUNT] = {
    {"cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    {"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    {"cache_misses", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CACHE_MISSES},
};

struct counter_file {
    enum counter counter;
    int descriptor;
};

/* Reading it takes in the threads that this one starts from now on, whether or not they live. */
static int open_on_thread(struct counter_event event, long thread)
{
    struct perf_event_attr attributes = {
        .size = sizeof attributes,
        .type = event.type,
        .config = event.config,
        .read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING,
        .inherit = 1,
        .exclude_kernel = 1,
        .exclude_hv = 1,
    };
    return (int)syscall(SYS_perf_event_open, &attributes, thread, -1, -1, PERF_FLAG_FD_CLOEXEC);
}

static void close_from(struct counters *counters, size_t first)
{
    while (counters->file_count > first)
        close(counters->files[--counters->file_count].descriptor);
}

/* On all the threads or on none. Returns 0, or the cause as an errno. */
static int open_on_process(struct counters *counters, enum counter counter,
                           struct counter_event event)
{
    DIR *threads = opendir("/proc/self/task");
    if (!threads)
        return errno;
    size_t first = counters->file_count;
    int cause = 0;
    for (const struct dirent *entry; !cause && (entry = readdir(threads));) {
        if (entry->d_name[0] == '.')
            continue;
        int descriptor = open_on_thread(event, strtol(entry->d_name, NULL, 10));
        if (descriptor < 0) {
            cause = errno == ESRCH ? 0 : errno; /* a thread that has just ended needs none */
            continue;
        }
        POOL_APPEND(&counters->pool, counters->files, counters->file_count,
                    (struct counter_file){counter, descriptor});
        if (counters->pool.failed) {
            close(descriptor);
            cause = ENOMEM;
        }
    }
    closedir(threads);
    if (cause)
        close_from(counters, first);
    return cause;
}

static const char *explain(int cause)
{
    if (cause == EACCES || cause == EPERM)
        return "kernel.perf_event_paranoid or a container forbids them";
    if (cause == ENOENT || cause == EOPNOTSUPP || cause == ENODEV || cause == ENOSYS)
        return "the kernel offers none here";
    return strerror(cause);
}

void counters_open(struct counters *counters, const struct counter_event events[COUNTER_COUNT])
{
    *counters = (struct counters){0};
    char names[128] = "";
    int cause = 0;
    for (enum counter counter = 0; counter < COUNTER_COUNT; counter++) {
        cause = open_on_process(counters, counter, events[counter]);
        if (!cause)
            APPEND_TEXT(names, "%s%s", *names ? " " : "", events[counter].name);
    }
    counters->summary = *names ? pool_text(&counters->pool, "%s", names)
                               : pool_text(&counters->pool, "none: %s", explain(cause));
}

void counters_close(struct counters *counters)
{
    close_from(counters, 0);
    pool_free(&counters->pool);
    *counters = (struct counters){0};
}

void counters_add(const struct counters *counters, int sign,
                  struct counter_reading totals[COUNTER_COUNT])
{
    for (size_t i = 0; i < counters->file_count; i++) {
        struct counter_reading now, *total = &totals[counters->files[i].counter];
        if (read(counters->files[i].descriptor, &now, sizeof now) != sizeof now)
            continue;
        total->count += sign < 0 ? -now.count : now.count;
        total->enabled_ns += sign < 0 ? -now.enabled_ns : now.enabled_ns;
        total->running_ns += sign < 0 ? -now.running_ns : now.running_ns;
    }
}

double counter_estimate(struct counter_reading reading)
{
    double share = reading.enabled_ns ? (double)reading.running_ns / (double)reading.enabled_ns : 0;
    return share < LEAST_RUNNING_SHARE ? 0 : (double)reading.count / share;
}
