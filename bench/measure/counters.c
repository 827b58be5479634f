#include "counters.h"

#include "resources.h"
#include "text.h"

#include <dirent.h>
#include <errno.h>
#include <glob.h>
#include <libgen.h>
#include <limits.h>
#include <linux/perf_event.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A smaller share of the time is too thin a sample to scale up. */
#define LEAST_RUNNING_SHARE 0.1

/*
 * PERF_COUNT_HW_CACHE_MISSES counts those of L2 on Zen and of L1 on Arm. A CPU that cannot count
 * those of its last cache for one thread refuses this event, and then they are left out.
 */
#define LAST_CACHE_READ_MISSES                                                                     \
    (PERF_COUNT_HW_CACHE_LL | PERF_COUNT_HW_CACHE_OP_READ << 8 |                                   \
     PERF_COUNT_HW_CACHE_RESULT_MISS << 16)

const struct counter_event hardware_events[COUNTER_COUNT] = {
    {"cycles", PERF_TYPE_HARDWARE, PERF_COUNT_HW_CPU_CYCLES},
    {"instructions", PERF_TYPE_HARDWARE, PERF_COUNT_HW_INSTRUCTIONS},
    {"cache_misses", PERF_TYPE_HW_CACHE, LAST_CACHE_READ_MISSES},
};

struct counter_file {
    enum counter counter;
    int descriptor;
    bool is_first_pmu;
};

/* Only the units of cores list their `cpus`. The upper half of a config takes the unit's type. */
size_t counter_configs(const char *root, struct counter_event event, uint64_t configs[MOST_PMUS])
{
    char pattern[PATH_MAX] = "";
    APPEND_TEXT(pattern, "%s/sys/bus/event_source/devices/*/cpus", root);
    glob_t units;
    const bool is_generic = event.type == PERF_TYPE_HARDWARE || event.type == PERF_TYPE_HW_CACHE;
    const bool is_hybrid = glob(pattern, 0, NULL, &units) == 0 && units.gl_pathc > 1 && is_generic;
    size_t count = 0;
    for (; is_hybrid && count < units.gl_pathc && count < MOST_PMUS; count++)
        configs[count] =
            event.config |
            (uint64_t)(int64_t)system_number(dirname(units.gl_pathv[count]), "type", "") << 32;
    globfree(&units);
    if (count == 0)
        configs[count++] = event.config;
    return count;
}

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

/* Returns 0, or the cause as an errno. */
static int open_on_process(struct counters *counters, enum counter counter,
                           struct counter_event event, bool is_first_pmu)
{
    DIR *threads = opendir("/proc/self/task");
    if (!threads)
        return errno;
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
                    (struct counter_file){counter, descriptor, is_first_pmu});
        if (counters->pool.failed) {
            close(descriptor);
            cause = ENOMEM;
        }
    }
    closedir(threads);
    return cause;
}

/* On all the threads and kinds of core, or on none. */
static int open_everywhere(struct counters *counters, enum counter counter,
                           struct counter_event event)
{
    uint64_t configs[MOST_PMUS];
    const size_t first = counters->file_count, count = counter_configs("", event, configs);
    int cause = 0;
    for (size_t i = 0; i < count && !cause; i++) {
        event.config = configs[i];
        cause = open_on_process(counters, counter, event, i == 0);
    }
    if (cause)
        close_from(counters, first);
    return cause;
}

static const char *explain(int cause)
{
    if (cause == EACCES || cause == EPERM)
        return "kernel.perf_event_paranoid or a container forbids them";
    if (cause == ENOENT || cause == EOPNOTSUPP || cause == ENODEV || cause == ENOSYS)
        return "Linux offers none on this machine";
    return strerror(cause);
}

void counters_open(struct counters *counters, const struct counter_event events[COUNTER_COUNT])
{
    *counters = (struct counters){0};
    char names[128] = "";
    int cause = 0;
    for (enum counter counter = 0; counter < COUNTER_COUNT; counter++) {
        cause = open_everywhere(counters, counter, events[counter]);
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
        /* A thread's event is enabled on every kind of core, but runs on one at a time. */
        if (counters->files[i].is_first_pmu)
            total->enabled_ns += sign < 0 ? -now.enabled_ns : now.enabled_ns;
        total->running_ns += sign < 0 ? -now.running_ns : now.running_ns;
    }
}

double counter_estimate(struct counter_reading reading)
{
    double share = reading.enabled_ns ? (double)reading.running_ns / (double)reading.enabled_ns : 0;
    return share < LEAST_RUNNING_SHARE ? 0 : (double)reading.count / share;
}
