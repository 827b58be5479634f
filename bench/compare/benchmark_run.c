/*
 * A program writes its results to a file in memory, out of the way of whatever it prints. What it
 * used comes from the kernel's accounts, so a benchmark needs no marking by its author.
 */
#include "benchmark_run.h"

#include "benchmark_cases.h"
#include "clock.h"
#include "resources.h"
#include "sampling.h"
#include "system_load.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LISTING_LIMIT = 16 << 20, KEPT_ERRORS = 4096, LOOK_MILLISECONDS = 50 };

/* A trifle: seconds, and a share of the CPU time. Stolen time is known only to the nearest 10 ms.
 */
static const double THREAD_SECONDS = 0.0003, THREAD_SHARE = 0.01;
static const double SLEEP_SECONDS = 0.01, SLEEP_SHARE = 0.015;

struct child {
    struct process process;
    int results;
    double started, deadline;
    struct system_load load_at_start;
    char errors[2 * KEPT_ERRORS + 1]; /* the end of its standard error */
    size_t error_bytes;
};

/* The program, the user's arguments, and then ours, which end with NULL. */
static const char *const *command_line(const struct gate *gate, enum side side,
                                       const char *const *flags, struct pool *pool)
{
    const char **words = NULL;
    size_t count = 0;
    POOL_APPEND(pool, words, count, gate->programs[side]);
    for (size_t i = 0; i < gate->options.argument_count; i++)
        POOL_APPEND(pool, words, count, gate->options.arguments[i]);
    for (; *flags; flags++) {
        if (**flags)
            POOL_APPEND(pool, words, count, *flags);
    }
    POOL_APPEND(pool, words, count, NULL);
    return words;
}

static const char *filter_flag(const char *filter, struct pool *pool)
{
    return filter ? pool_text(pool, "--benchmark_filter=%s", filter) : "";
}

bool benchmark_list(const struct gate *gate, enum side side, const char *filter, double timeout,
                    struct process_result *listing, struct error *error)
{
    struct pool pool = {0};
    const char *const flags[] = {"--benchmark_list_tests=true", filter_flag(filter, &pool), NULL};
    struct process_spec spec = {.argv = command_line(gate, side, flags, &pool),
                                .environment = gate->environment,
                                .output = STREAM_PIPE,
                                .errors = STREAM_PIPE};
    bool good = pool.failed ? FAIL(error, "out of memory")
                            : process_run(&spec, timeout, LISTING_LIMIT, listing, error);
    pool_free(&pool);
    return good;
}

const char *benchmark_last_words(char *errors)
{
    /* This one has no line end, so the program's next words follow it directly. */
    static const char unfinished[] = "for 30-seconds.";
    static const char *const chatter[] = {
        "***WARNING***", "Load Average:", "CPU Caches:", "  L", "Run on (", "Running "};
    const char *last = "";
    for (char *line; (line = strsep(&errors, "\n"));) {
        for (const char *cut; (cut = strstr(line, unfinished));)
            line += cut - line + strlen(unfinished);
        bool is_own = line[strspn(line, " \t\r")] != '\0';
        for (size_t i = 0; i < sizeof chatter / sizeof *chatter; i++)
            is_own &= strncmp(line, chatter[i], strlen(chatter[i])) != 0;
        /* The library's account of the machine starts with the date. */
        if (errors && strncmp(errors, "Running ", strlen("Running ")) == 0)
            is_own = false;
        last = is_own ? line : last;
    }
    return last;
}

static bool start(const struct gate *gate, const struct run_request *request, enum side side,
                  struct child *child, struct error *error)
{
    child->results = memfd_create("results", MFD_CLOEXEC);
    if (child->results < 0)
        return FAIL(error, "cannot make a file in memory: %s", strerror(errno));
    struct pool pool = {0};
    /* A bare number is the one form that every release takes, and with no point, every locale. */
    const char *const flags[] = {
        filter_flag(request->filter, &pool),
        request->min_time > 0
            ? pool_text(&pool, "--benchmark_min_time=%.0fe-6", request->min_time * 1e6)
            : "",
        "--benchmark_repetitions=1",
        "--benchmark_out=/dev/fd/3",
        "--benchmark_out_format=json",
        NULL};
    bool anywhere = request->seating == SEATED_ANYWHERE;
    struct process_spec spec = {
        .argv = command_line(gate, side, flags, &pool),
        .environment = gate->environment,
        .errors = STREAM_PIPE,
        .shared = &child->results,
        .shared_count = 1,
        .cpus = anywhere ? gate->plan.cpus : core_for_round(gate, request->round),
        .cpu_count = anywhere ? (size_t)gate->plan.count : 1,
    };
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
static ssize_t take_errors(struct child *child)
{
    if (child->error_bytes > KEPT_ERRORS) {
        memmove(child->errors, child->errors + child->error_bytes - KEPT_ERRORS, KEPT_ERRORS);
        child->error_bytes = KEPT_ERRORS;
    }
    ssize_t got = read(child->process.errors, child->errors + child->error_bytes, KEPT_ERRORS);
    for (ssize_t i = 0; i < got; i++, child->error_bytes++) {
        if (!child->errors[child->error_bytes])
            child->errors[child->error_bytes] = ' ';
    }
    child->errors[child->error_bytes] = '\0';
    return got;
}

/*
 * Reaps a child, and kills it first if it has not ended. Until then the kernel keeps its main
 * thread's time on a CPU and time in the queue for one. Where it does not, all of the CPU time
 * counts as other threads', and the seating that follows from that suits any benchmark.
 */
static struct process_status reap(struct child *child, struct benchmark_run *run)
{
    double elapsed = clock_seconds() - child->started;
    char folder[32], account[80] = "", *rest = NULL;
    snprintf(folder, sizeof folder, "/proc/%d", (int)child->process.pid);
    system_text(folder, "schedstat", "", account, sizeof account);
    double running = strtod(account, &rest) * 1e-9, queued = strtod(rest, NULL) * 1e-9;
    double asleep = elapsed - running - queued - system_load_since(&child->load_at_start).stolen;

    struct process_status status = process_finish(&child->process, 0);
    run->peak_bytes = status.peak_bytes;
    run->used_threads = status.cpu_seconds - running > THREAD_SECONDS + THREAD_SHARE * running;
    run->slept = asleep > SLEEP_SECONDS + SLEEP_SHARE * running;
    return status;
}

static void read_results(struct child *child, struct process_status status, const char *metric,
                         struct benchmark_run *run)
{
    bool wrote = lseek(child->results, 0, SEEK_END) > 0;
    /* Some programs count that as a failure. */
    if (!wrote && strstr(child->errors, "Failed to match any benchmarks"))
        return;
    if (!process_succeeded(status)) {
        const char *words =
            status.end == PROCESS_TIMED_OUT ? "see --timeout" : benchmark_last_words(child->errors);
        error_set(&run->failure, "the program %s%s%s", process_describe(status).text,
                  *words ? ": " : "", words);
    } else if (wrote && lseek(child->results, 0, SEEK_SET) == 0) {
        result_file_read_open("its results", child->results, metric, &run->file, &run->failure);
    }
}

/* Waits for the children that have been started. Only then does it read, so as not to disturb. */
static void watch(const struct run_request *request, struct child children[SIDES],
                  struct benchmark_run runs[SIDES], struct process_status statuses[SIDES])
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
            ssize_t got = take_errors(child);
            if (got == 0 && pipes[side].fd >= 0) {
                pipes[side].fd = -1;
                ended = process_await(&child->process, clock_seconds() + 0.001);
            }
            bool late = clock_seconds() > child->deadline || runs[BASE].given_up;
            if ((ended && got <= 0) || late) {
                runs[side].given_up = !ended && request->base_limit > 0 && side == BASE;
                statuses[side] = reap(child, &runs[side]);
                pipes[side].fd = -1;
            }
            closed |= child->process.pid && pipes[side].fd < 0;
        }
    }
}

bool benchmark_run_both(const struct gate *gate, const struct run_request *request,
                        struct benchmark_run runs[SIDES], struct error *error)
{
    bool together = request->seating == SEATED_TOGETHER, good = true;
    struct child children[SIDES] = {{.results = -1}, {.results = -1}};
    struct process_status statuses[SIDES] = {0};
    runs[BASE] = runs[NEW] = (struct benchmark_run){0};
    enum side side = request->base_limit > 0 && !together ? BASE : random_side();
    for (int turn = 0; good && turn < SIDES && !runs[BASE].given_up; turn++) {
        good = start(gate, request, side, &children[side], error);
        if (good && (!together || turn > 0))
            watch(request, children, runs, statuses);
        side = other_side(side);
    }
    const char *metric = gate->options.metric;
    if (together && strcmp(metric, NEED_TIMES) == 0)
        metric = "cpu_time";
    for (side = BASE; side < SIDES; side++) {
        process_finish(&children[side].process, 0);
        if (good && !runs[BASE].given_up)
            read_results(&children[side], statuses[side], metric, &runs[side]);
        if (children[side].results >= 0)
            close(children[side].results);
    }
    return good;
}

void benchmark_runs_free(struct benchmark_run runs[SIDES])
{
    result_file_free(&runs[BASE].file);
    result_file_free(&runs[NEW].file);
}

struct attempt benchmark_run_attempt(const struct benchmark_run *run, const char *name,
                                     double *value)
{
    if (*run->failure.text)
        return (struct attempt){ATTEMPT_ERRORED, run->failure};
    struct benchmark *found = wall_times_find(&run->file.times, name);
    struct attempt attempt = benchmark_attempt(found);
    /* A benchmark that sets its own repetitions has several. */
    if (attempt.end == ATTEMPT_TIMED && found->count)
        *value = stats_trimmed_mean(found->times, found->count, 0).value;
    else if (attempt.end == ATTEMPT_TIMED)
        *value = found->mean > 0 ? found->mean : found->median;
    return attempt;
}
