/*
 * A program writes its results to a file in memory, out of the way of whatever it prints. What it
 * used comes from the kernel's accounts, so a benchmark needs no marking by its author.
 */
#include "pair_run.h"

#include "clock.h"
#include "resources.h"
#include "system_load.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LOOK_MILLISECONDS = 50 };

/* Sleep that does not count: in seconds, and as a share. Stolen time is known only to 10 ms. */
static const double SLEEP_SECONDS = 0.01, SLEEP_SHARE = 0.015;

struct child {
    struct process process;
    double started, deadline;
    struct system_load load_at_start;
    size_t error_bytes;
};

static bool start(const struct pair *pair, const struct run_request *request, enum side side,
                  struct child *child, struct side_run *run, struct error *error)
{
    run->results = memfd_create("results", MFD_CLOEXEC);
    if (run->results < 0)
        return FAIL(error, "cannot make a file in memory: %s", strerror(errno));
    struct pool pool = {0};
    struct process_spec spec = executable_spec(&pair->programs[side], request->arguments[side],
                                               request->environment, &pool);
    spec.output = request->prints_results[side] ? STREAM_SHARED : STREAM_NULL;
    spec.errors = STREAM_PIPE;
    spec.shared = &run->results, spec.shared_count = 1;
    bool all = request->placement == PLACED_ON_ALL_CORES;
    spec.cpus = all ? pair->plan.cpus : request->core;
    spec.cpu_count = all ? (size_t)pair->plan.count : 1;
    child->load_at_start = system_load_read();
    child->started = clock_seconds();
    child->deadline = child->started + request->timeout;
    if (side == BASE && request->base_limit > 0)
        child->deadline = fmin(child->deadline, child->started + request->base_limit);
    bool good =
        pool.failed ? FAIL(error, "out of memory") : process_start(&child->process, &spec, error);
    pool_free(&pool);
    return good;
}

/* Takes one piece of what is waiting, and returns what read() did. */
static ssize_t take_errors(struct child *child, char *errors)
{
    if (child->error_bytes > KEPT_ERRORS) {
        memmove(errors, errors + child->error_bytes - KEPT_ERRORS, KEPT_ERRORS);
        child->error_bytes = KEPT_ERRORS;
    }
    ssize_t got = read(child->process.errors, errors + child->error_bytes, KEPT_ERRORS);
    for (ssize_t i = 0; i < got; i++, child->error_bytes++) {
        if (!errors[child->error_bytes])
            errors[child->error_bytes] = ' ';
    }
    errors[child->error_bytes] = '\0';
    return got;
}

/*
 * Reaps a child, and kills it first if it has not ended. Until then the kernel keeps its main
 * thread's time on a CPU and time in the queue for one. Where it does not, all of the CPU time
 * counts as other threads', and the placement that follows from that suits any benchmark.
 */
static void reap(struct child *child, struct side_run *run)
{
    double elapsed = clock_seconds() - child->started;
    char folder[32], account[80] = "", *rest = NULL;
    snprintf(folder, sizeof folder, "/proc/%d", (int)child->process.pid);
    system_text(folder, "schedstat", "", account, sizeof account);
    double running = strtod(account, &rest) * 1e-9, queued = strtod(rest, NULL) * 1e-9;
    double asleep = elapsed - running - queued - system_load_since(&child->load_at_start).stolen;

    run->status = process_finish(&child->process, 0);
    run->main_seconds = running;
    run->other_seconds = run->status.cpu_seconds - running;
    run->slept = asleep > SLEEP_SECONDS + SLEEP_SHARE * running;
}

/* Waits for the children that have been started. */
static void watch(const struct run_request *request, struct child children[SIDES],
                  struct side_run runs[SIDES])
{
    struct pollfd pipes[SIDES];
    for (int side = BASE; side < SIDES; side++) {
        const struct process *process = &children[side].process;
        pipes[side] = (struct pollfd){process->pid ? process->errors : -1, POLLIN, 0};
    }
    /* A pipe closes a moment before its process has ended, or never if a descendant holds it. */
    for (bool closed = false; children[BASE].process.pid || children[NEW].process.pid;) {
        poll(pipes, SIDES, closed ? 1 : LOOK_MILLISECONDS);
        closed = false;
        for (int side = BASE; side < SIDES; side++) {
            struct child *child = &children[side];
            if (!child->process.pid)
                continue;
            bool ended = process_await(&child->process, 0);
            ssize_t got = take_errors(child, runs[side].errors);
            if (got == 0 && pipes[side].fd >= 0) {
                pipes[side].fd = -1;
                ended = process_await(&child->process, clock_seconds() + 0.001);
            }
            bool late = clock_seconds() > child->deadline || runs[BASE].given_up;
            if ((ended && got <= 0) || late) {
                runs[side].given_up = !ended && side == BASE && request->base_limit > 0 &&
                                      request->base_limit < request->timeout;
                reap(child, &runs[side]);
                pipes[side].fd = -1;
            }
            closed |= child->process.pid && pipes[side].fd < 0;
        }
    }
}

bool pair_run(struct pair *pair, const struct run_request *request, struct side_run runs[SIDES],
              struct error *error)
{
    bool together = request->placement == PLACED_TOGETHER;
    struct child children[SIDES] = {0};
    runs[BASE] = runs[NEW] = (struct side_run){.results = -1};
    bool good = executables_refresh(pair->programs, error);
    enum side side = request->base_limit > 0 && !together ? BASE : random_side();
    for (int turn = 0; good && turn < SIDES && !runs[BASE].given_up; turn++) {
        good = start(pair, request, side, &children[side], &runs[side], error);
        if (good && (!together || turn > 0))
            watch(request, children, runs);
        side = other_side(side);
    }
    process_finish(&children[BASE].process, 0);
    process_finish(&children[NEW].process, 0);
    return good;
}

void side_run_free(struct side_run *run)
{
    if (run->results >= 0)
        close(run->results);
    run->results = -1;
}
