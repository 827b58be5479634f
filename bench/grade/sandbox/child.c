#include "child.h"

#include "clock.h"
#include "inputs/test_input.h"
#include "interrupt.h"
#include "resources.h"

#include <dirent.h>
#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { OUTPUT_LIMIT = 1 << 20, WATCH_MILLISECONDS = 20 };

/* For starting up, and for a sanitizer to write its report, on a slow machine. */
static const double GRACE_SECONDS = 10;

/* Bubblewrap reaps its child and then exits. Killing both at once would leave an orphan. */
static struct process_status kill_and_reap(struct child *child)
{
    if (!process_await(&child->process, 0))
        kill(child->pid, SIGKILL);
    return process_finish(&child->process, clock_seconds() + GRACE_SECONDS);
}

void child_end(struct child *child)
{
    if (!child->output.text)
        return;
    kill_and_reap(child);
    close(child->socket);
    free(child->output.text);
    child->output = (struct contents){0};
}

static bool is_within_limits(struct child *child)
{
    struct failure *failure = &child->failure;
    if (interrupt_seen())
        return failure_set(failure, FAULT_GRADER, "interrupted");
    if (child->output.length == OUTPUT_LIMIT)
        return failure_set(failure, FAULT_OUTPUT,
                           "One call printed more than 1 MiB. Return the score, and take out any "
                           "printing that was for debugging.");
    /* The peak gives one verdict whenever the grader looks, but not every system has it. */
    double kib = system_number(child->proc, "status", "VmHWM");
    if (kib < 0)
        kib = system_number(child->proc, "status", "VmRSS");
    if (kib > 1024.0 * (double)child->spec.memory_mib)
        return diagnose_memory(failure, child->spec.memory_mib);
    if (system_number(child->proc, "status", "Threads") > child->spec.most_threads)
        return failure_set(failure, FAULT_PROCESSES,
                           "It had more than %d threads at once. Leave their number to OpenMP, "
                           "or ask omp_get_max_threads().",
                           child->spec.most_threads);
    return true;
}

/* The child has gone. `last` is its last message, or all zero. */
static bool explain_end(struct child *child, struct harness_reply last)
{
    process_collect(&child->process, OUTPUT_LIMIT, &child->output);
    struct process_status status = kill_and_reap(child);
    return diagnose_end(&child->failure, last, status, child->output.text, child->spec.memory_mib);
}

static bool broke_protocol(struct child *child)
{
    return failure_set(&child->failure, FAULT_CRASH,
                       "It wrote to the descriptor that the grader talks through.");
}

static bool is_crash_news(struct harness_reply reply)
{
    return reply.news >= HARNESS_SIGNAL && reply.news <= HARNESS_NO_MEMORY;
}

/* Waits for a message that is not about a crash, keeping watch on the limits meanwhile. */
static bool await_reply(struct child *child, double seconds)
{
    struct harness_reply *reply = &child->reply;
    struct pollfd waiting[] = {{child->socket, POLLIN, 0}, {child->process.output, POLLIN, 0}};
    struct harness_reply crash = {0};
    double deadline = clock_seconds() + seconds;
    for (bool late = false; !late;) {
        /* Judged before the last look, so that a grader that was held up blames nobody else. */
        late = clock_seconds() > deadline;
        if (waiting[0].fd < 0 && process_await(&child->process, 0))
            return explain_end(child, crash);
        poll(waiting, 2, waiting[0].fd < 0 ? 1 : WATCH_MILLISECONDS);
        if (waiting[1].revents && !process_collect(&child->process, OUTPUT_LIMIT, &child->output))
            waiting[1].fd = -1;
        if (waiting[0].revents) {
            ssize_t bytes = recv(waiting[0].fd, reply, sizeof *reply, MSG_DONTWAIT);
            bool whole = bytes == sizeof *reply;
            if (bytes > 0 && !whole)
                return broke_protocol(child);
            if (whole && !is_crash_news(*reply))
                return true;
            crash = whole ? *reply : crash;
            waiting[0].fd = -1;
            deadline += GRACE_SECONDS;
            late = false;
        }
        if (!is_within_limits(child))
            return false;
    }
    if (is_crash_news(crash))
        return explain_end(child, crash);
    return failure_set(&child->failure, FAULT_TIME,
                       "One call timed out after %g s. Look for an endless loop, a deadlock, or "
                       "a search that tries every path.",
                       seconds);
}

/* Ends a child that has failed, and is false. */
static bool give_up(struct child *child)
{
    child_end(child);
    return false;
}

static bool await_ready(struct child *child)
{
    if (!await_reply(child, child->spec.timeout + GRACE_SECONDS))
        return false;
    if (child->reply.news == HARNESS_NO_FUNCTION)
        return failure_set(&child->failure, FAULT_MISSING, "The function is not defined.");
    return child->reply.news == HARNESS_READY || broke_protocol(child);
}

static bool start_once(struct child *child, struct sandbox_spec spec, struct arena *arena)
{
    *child = (struct child){spec, arena, .socket = -1, .output = {.text = calloc(1, 1)}};
    int ends[2];
    if (!child->output.text || socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        failure_set(&child->failure, FAULT_GRADER, "cannot start a child: %s", strerror(errno));
        return give_up(child);
    }
    child->socket = ends[0];
    struct error error;
    bool started =
        sandbox_start(&spec, ends[1], arena->file, &child->process, &child->pid, &error) ||
        failure_set(&child->failure, FAULT_GRADER, "%s", error.text);
    close(ends[1]);
    snprintf(child->proc, sizeof child->proc, "/proc/%d", (int)child->pid);
    return (started && await_ready(child)) || give_up(child);
}

/* Where addresses must stay random, an older sanitizer starts only if they happen to suit it. */
bool child_start(struct child *child, struct sandbox_spec spec, struct arena *arena)
{
    enum { MOST_STARTS = 200 };
    bool is_sanitized = spec.role == SANDBOX_SUBMISSION && !spec.address_bytes;
    for (int starts = 1; !start_once(child, spec, arena); starts++) {
        if (starts == MOST_STARTS || child->failure.fault != FAULT_CRASH || !is_sanitized ||
            !sandbox_sanitizer_remedy())
            return false;
    }
    return true;
}

bool child_call(struct child *child, const struct input *input, enum guard_side side, int threads)
{
    child->output.length = 0;
    child->output.text[0] = '\0';
    struct harness_request request =
        arena_load(child->arena, input, side, child->spec.role == SANDBOX_SUBMISSION);
    /*
     * The input is now in the cache of the grader's CPU. A timed child on one CPU shares that. One
     * on several may wake on another die, and would be charged for fetching the input from this
     * one.
     */
    if (child->spec.cpu_count > 1)
        arena_spread(child->arena, input, request, child->spec.cpus, child->spec.cpu_count);
    request.threads = (uint64_t)threads;
    request.describes_leak = child->describes_leak;
    request.is_sampled = child->is_sampled;
    request.ticket = secret_number();

    /* The clock starts before a frozen child can see anything of its input. */
    double start = clock_seconds();
    send(child->socket, &request, sizeof request, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (child->frozen)
        kill(child->pid, SIGCONT);
    child->frozen = false;
    if (!await_reply(child, child->spec.timeout))
        return give_up(child);
    child->seconds = clock_seconds() - start;

    bool expected = child->reply.news == HARNESS_ANSWER && child->reply.ticket == request.ticket;
    return (expected ? is_within_limits(child) : broke_protocol(child)) || give_up(child);
}

double child_cpu_seconds(const struct child *child)
{
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(child->pid, &clock) != 0 || clock_gettime(clock, &time) != 0)
        return NAN;
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* process_pause() would not do: it waits only for the group's leader, which may be bubblewrap. */
static bool has_stopped(const struct child *child)
{
    struct path tasks = path_join(child->proc, "task");
    DIR *folder = opendir(tasks.text);
    bool stopped = folder != NULL;
    for (struct dirent *entry; stopped && (entry = readdir(folder));) {
        struct path task = path_join(tasks.text, entry->d_name);
        char state[32];
        if (entry->d_name[0] != '.' &&
            system_text(task.text, "status", "State", state, sizeof state))
            stopped = state[0] == 'T' || state[0] == 'Z';
    }
    if (folder)
        closedir(folder);
    return stopped;
}

bool child_freeze(struct child *child)
{
    enum { NAP_MICROSECONDS = 100 };
    double deadline = clock_seconds() + GRACE_SECONDS;
    child->frozen = true;
    while (!process_await(&child->process, 0)) {
        kill(child->pid, SIGSTOP);
        if (has_stopped(child))
            return true;
        if (clock_seconds() > deadline) {
            failure_set(&child->failure, FAULT_TIME, "It kept running after it had returned.");
            return give_up(child);
        }
        usleep(NAP_MICROSECONDS);
    }
    explain_end(child, (struct harness_reply){0});
    return give_up(child);
}
