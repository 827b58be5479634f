/*
 * A program writes its results to a file in memory, out of the way of whatever it prints. What it
 * used comes from the kernel's accounts, so a benchmark needs no marking by its author.
 */
#include "watch.h"

#include "clock.h"
#include "quantity.h"
#include "resources.h"
#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* Past these a program is taken to write without end. The first is for output that is kept. */
static const uint64_t MOST_RESULTS = UINT64_C(256) << 20, MOST_OUTPUT = UINT64_C(8) << 30;

/* How long a command's descendants may outlast it, as the end of a pipeline does. */
static const double STRAGGLER_SECONDS = 1;

/* Sleep that does not count: in seconds, and as a share. Stolen time is known only to 10 ms. */
static const double SLEEP_SECONDS = 0.01, SLEEP_SHARE = 0.015;

enum { PIPE_BYTES = 1 << 16 };

/* What a child notes just before its exec, so that neither the fork nor a late wake-up counts. */
struct start_record {
    char account[80]; /* from schedstat */
    struct rusage usage;
    double seconds;
};

bool watch_open(struct watch *watch, const struct pair *pair, const struct run_request *request,
                struct side_run runs[SIDES], struct error *error)
{
    *watch =
        (struct watch){pair, request, runs, .children = {{.output_copy = -1}, {.output_copy = -1}}};
    orphans_adopt(&watch->orphans);
    sigset_t ending;
    sigemptyset(&ending);
    sigaddset(&ending, SIGCHLD);
    sigprocmask(SIG_BLOCK, &ending, &watch->signals_before);
    watch->endings = signalfd(-1, &ending, SFD_CLOEXEC | SFD_NONBLOCK);
    watch->starts = mmap(NULL, SIDES * sizeof *watch->starts, PROT_READ | PROT_WRITE,
                         MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return (watch->endings >= 0 && watch->starts != MAP_FAILED) ||
           FAIL(error, "cannot watch a process: %s", strerror(errno));
}

void watch_close(struct watch *watch)
{
    for (int side = BASE; side < SIDES; side++) {
        process_finish(&watch->children[side].process, 0);
        if (watch->children[side].output_copy >= 0)
            close(watch->children[side].output_copy);
    }
    orphans_kill(&watch->orphans);
    if (watch->endings >= 0)
        close(watch->endings);
    if (watch->starts != MAP_FAILED)
        munmap(watch->starts, SIDES * sizeof *watch->starts);
    sigprocmask(SIG_SETMASK, &watch->signals_before, NULL);
}

/* ---- Starting ---- */

struct last_steps {
    const char *input;
    struct start_record *start;
};

static bool take_last_steps(void *context)
{
    const struct last_steps *steps = context;
    if (steps->input && dup2(open(steps->input, O_RDONLY | O_CLOEXEC), STDIN_FILENO) < 0)
        return false;
    int account = open("/proc/self/schedstat", O_RDONLY | O_CLOEXEC);
    if (account >= 0 && read(account, steps->start->account, sizeof steps->start->account - 1) < 0)
        *steps->start->account = '\0';
    getrusage(RUSAGE_SELF, &steps->start->usage);
    steps->start->seconds = clock_seconds();
    return true;
}

bool watch_start(struct watch *watch, enum side side, struct error *error)
{
    const struct run_request *request = watch->request;
    const struct placement *plan = &watch->pair->plan;
    struct watched_child *child = &watch->children[side];
    struct side_run *run = &watch->runs[side];
    enum run_output output = request->output[side];
    if ((!request->is_command && (run->results = memfd_create("results", MFD_CLOEXEC)) < 0) ||
        (output == OUTPUT_RESULTS &&
         (child->output_copy = memfd_create("output", MFD_CLOEXEC)) < 0))
        return FAIL(error, "cannot make a file in memory: %s", strerror(errno));
    struct pool pool = {0};
    struct process_spec spec =
        executable_spec(&watch->pair->programs[side], request->arguments[side],
                        request->environment, request->folder, &pool);
    spec.output =
        output == OUTPUT_DISCARDED || output == OUTPUT_SILENCED ? STREAM_NULL : STREAM_PIPE;
    spec.errors = output == OUTPUT_SILENCED ? STREAM_NULL : STREAM_PIPE;
    spec.shared = &run->results, spec.shared_count = !request->is_command;
    bool all = request->placement == PLACED_ON_ALL_CORES;
    spec.cpus = all ? plan->cpus : request->core;
    spec.cpu_count = all ? (size_t)plan->count : 1;
    spec.prepare = take_last_steps;
    spec.context = &(struct last_steps){request->input, &watch->starts[side]};
    child->load_at_start = system_load_read();
    bool is_limited = side == BASE && request->base_limit > 0;
    child->deadline =
        clock_seconds() + fmin(request->timeout, is_limited ? request->base_limit : INFINITY);
    bool good =
        pool.failed ? FAIL(error, "out of memory") : process_start(&child->process, &spec, error);
    run->pid = child->process.pid;
    run->output_hash = HASH_START;
    pool_free(&pool);
    return good;
}

/* ---- Reading ---- */

static void keep_errors(struct watched_child *child, char *errors, const char *piece, size_t length)
{
    if (child->kept_errors > KEPT_ERRORS) {
        memmove(errors, errors + child->kept_errors - KEPT_ERRORS, KEPT_ERRORS);
        child->kept_errors = KEPT_ERRORS;
    }
    for (size_t i = length > KEPT_ERRORS ? length - KEPT_ERRORS : 0; i < length; i++)
        errors[child->kept_errors++] = (char)(piece[i] ? piece[i] : ' ');
    errors[child->kept_errors] = '\0';
}

/* Takes one piece from a pipe, which leaves the list at its end. False if it had none. */
static bool take_piece(struct watch *watch, enum side side, struct pollfd *pipe)
{
    struct watched_child *child = &watch->children[side];
    struct side_run *run = &watch->runs[side];
    char piece[PIPE_BYTES];
    ssize_t got = pipe->fd < 0 ? -1 : read(pipe->fd, piece, sizeof piece);
    if (got == 0)
        pipe->fd = -1;
    if (got <= 0)
        return false;
    child->written += (size_t)got;
    if (pipe->fd == child->process.errors) {
        keep_errors(child, run->errors, piece, (size_t)got);
        return true;
    }
    run->output_bytes += (size_t)got;
    if (watch->request->output[side] == OUTPUT_HASHED)
        run->output_hash = hash_bytes(run->output_hash, piece, (size_t)got);
    if (child->output_copy >= 0 && write(child->output_copy, piece, (size_t)got) != got)
        error_set(&run->fault, "its output cannot be kept: %s", strerror(errno));
    return true;
}

/* ---- Ending ---- */

/*
 * Reaps a child, and kills it first if it has not ended. Until then the kernel keeps its main
 * thread's time on a CPU and time in the queue for one. Where it does not, all of the CPU time
 * counts as other threads', and the placement that follows from that suits any benchmark.
 */
static void reap(struct watch *watch, enum side side, double now)
{
    struct watched_child *child = &watch->children[side];
    struct side_run *run = &watch->runs[side];
    char folder[32], account[80] = "", *rest = NULL;
    snprintf(folder, sizeof folder, "/proc/%d", (int)child->process.pid);
    system_text(folder, "schedstat", "", account, sizeof account);
    run->seconds = now - watch->starts[side].seconds;
    run->inherited_bytes = 1024 * (double)watch->starts[side].usage.ru_maxrss;
    run->main_seconds = strtod(account, &rest) * 1e-9;
    const char *queued_before = strchrnul(watch->starts[side].account, ' ');
    run->queued_seconds = fmax(0, strtod(rest, NULL) - strtod(queued_before, NULL)) * 1e-9;
    double asleep = run->seconds - run->main_seconds - run->queued_seconds -
                    system_load_since(&child->load_at_start).stolen;

    run->status = process_finish(&child->process, 0);
    run->other_seconds = run->status.cpu_seconds - run->main_seconds;
    run->slept = asleep > SLEEP_SECONDS + SLEEP_SHARE * run->main_seconds;
    if (child->output_copy >= 0 && lseek(run->results, 0, SEEK_END) == 0) {
        close(run->results);
        run->results = child->output_copy;
        child->output_copy = -1;
    }
}

static void blame_straggler(pid_t straggler, struct side_run *run)
{
    char folder[32], name[32] = "a process";
    snprintf(folder, sizeof folder, "/proc/%d", (int)straggler);
    system_text(folder, "comm", "", name, sizeof name);
    error_set(&run->fault,
              "it left a process running (%s), whose work cannot be timed; lode ended it", name);
}

/* Does what is due for a child at `now`. It returns when to look again, if nothing happens. */
static double attend(struct watch *watch, enum side side, struct pollfd pipes[2], double now)
{
    const struct run_request *request = watch->request;
    struct watched_child *child = &watch->children[side];
    struct side_run *run = &watch->runs[side];
    if (!child->ended && process_await(&child->process, 0))
        child->ended = now;
    pid_t straggler =
        child->ended && request->is_command ? orphans_running(&watch->orphans, run->pid) : 0;
    bool has_written = take_piece(watch, side, &pipes[0]);
    has_written |= take_piece(watch, side, &pipes[1]);
    double deadline = child->ended ? child->ended + STRAGGLER_SECONDS : child->deadline;
    bool flooded = child->written > MOST_OUTPUT ||
                   (child->output_copy >= 0 && run->output_bytes > MOST_RESULTS);
    bool goes_on = !child->ended || straggler || has_written;
    if (goes_on && now < deadline && !flooded && !watch->runs[BASE].given_up)
        return has_written ? now : deadline;

    if (straggler)
        blame_straggler(straggler, run);
    if (flooded)
        error_set(&run->fault, "it floods its output, and was stopped after %s",
                  format_bytes((double)child->written).text);
    run->given_up = !child->ended && side == BASE && request->base_limit > 0 &&
                    request->base_limit < request->timeout;
    reap(watch, side, now);
    pipes[0].fd = pipes[1].fd = -1;
    return now;
}

void watch_until_ended(struct watch *watch)
{
    struct pollfd events[1 + 2 * SIDES] = {{watch->endings, POLLIN, 0}};
    for (int side = BASE; side < SIDES; side++) {
        const struct process *process = &watch->children[side].process;
        events[1 + 2 * side] = (struct pollfd){process->pid ? process->output : -1, POLLIN, 0};
        events[2 + 2 * side] = (struct pollfd){process->pid ? process->errors : -1, POLLIN, 0};
    }
    for (double next = 0; watch->children[BASE].process.pid || watch->children[NEW].process.pid;) {
        poll(events, 1 + 2 * SIDES, (int)fmax(0, ceil(1000 * (next - clock_seconds()))));
        double now = clock_seconds();
        for (struct signalfd_siginfo seen; read(watch->endings, &seen, sizeof seen) > 0;)
            continue;
        next = INFINITY;
        for (int side = BASE; side < SIDES; side++) {
            if (watch->children[side].process.pid)
                next = fmin(next, attend(watch, side, &events[1 + 2 * side], now));
        }
    }
}
