#include "run.h"

#include "harness/lode/worker.h"
#include "harness/result_cases.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { LISTING_LIMIT = 16 << 20 };

/* CPU time of other threads that does not count: in seconds, and as a share of the main thread's.
 */
static const double THREAD_SECONDS = 0.0003, THREAD_SHARE = 0.01;

/* What the helpers of a program's start take in one run may be this many times that in another. */
static const double START_SPREAD = 3;

/* More than this at the start could hide the threads of a benchmark, so it is not excused. */
static const double MOST_START_SECONDS = 0.005;

/* A program with a file reporter of its own does nothing at all without a file. */
#define LIST_FLAGS "--benchmark_list_tests=true", "--benchmark_out=/dev/null"

/* The pair's state. */
struct habits {
    const char *const *environment;
    bool prints_results[SIDES];  /* its file reporter writes no JSON */
    bool wrote_json[SIDES];      /* in any run so far */
    double start_seconds[SIDES]; /* of CPU time beside the main thread, before any benchmark runs */
};

/*
 * Google Benchmark takes any of its flags from the environment too, so those variables go. OpenMP
 * is told the number of CPUs, so that a benchmark starts its threads, and shows them, even on one.
 */
static const char *const *make_environment(const struct pair *pair)
{
    struct pool *pool = &pair->gate->pool;
    const char **changes = NULL;
    size_t count = 0;
    for (char **variable = environ; *variable; variable++) {
        if (strncmp(*variable, "BENCHMARK_", strlen("BENCHMARK_")) == 0)
            POOL_APPEND(pool, changes, count,
                        pool_text(pool, "%.*s", (int)strcspn(*variable, "="), *variable));
    }
    if (!getenv("OMP_NUM_THREADS"))
        POOL_APPEND(pool, changes, count, pool_text(pool, "OMP_NUM_THREADS=%d", pair->plan.count));
    POOL_APPEND(pool, changes, count, NULL);
    return pool->failed ? NULL : changes;
}

/* The user's arguments, and then ours. It is NULL if memory runs out. */
static const char *const *with_flags(const struct pair *pair, const char *const *flags,
                                     struct pool *pool)
{
    const char **words = NULL;
    size_t count = 0;
    pool_append_words(pool, &words, &count, pair->gate->options.arguments);
    for (; *flags; flags++) {
        if (**flags)
            POOL_APPEND(pool, words, count, *flags);
    }
    POOL_APPEND(pool, words, count, NULL);
    return pool->failed ? NULL : words;
}

enum recognition benchmark_recognise(struct pair *pair, enum side side, struct error *why)
{
    struct executable *program = &pair->programs[side];
    const struct process_result *answer = &program->answer;
    const char *const *arguments =
        with_flags(pair, (const char *const[]){LIST_FLAGS, NULL}, &pair->gate->pool);
    bool exited = executable_probe(program, arguments, make_environment(pair), why);
    /* The library describes the machine only when it runs benchmarks. */
    if (answer->errors.text && strstr(answer->errors.text, "\nRun on (")) {
        error_set(
            why,
            "%s ignores the --benchmark_ flags: asked to list its benchmarks, it ran them. Its "
            "main must call benchmark::Initialize(&argc, argv), and a script must pass \"$@\"",
            program->label);
        return RECOGNITION_FAILED;
    }
    if (!exited)
        return RECOGNITION_FAILED;
    bool succeeded = process_succeeded(answer->status);
    if (succeeded && answer->output.length &&
        strncmp(answer->output.text, WORKER_GREETING " ", sizeof WORKER_GREETING) != 0)
        return RECOGNISED;
    const char *words = answer->errors.text ? answer->errors.text : "";
    error_set(why, "asked to list its benchmarks, it %s%s%.*s",
              succeeded ? "listed none" : process_describe(answer->status).text, *words ? ": " : "",
              (int)strcspn(words, "\n"), words);
    return NOT_RECOGNISED;
}

/* Releases after 1.9.5 run themselves once as a child when they start, which is no parallel work.
 */
static bool measure_start(struct pair *pair, struct habits *habits, struct error *error)
{
    const char *const *arguments = pair->programs[BASE].probe_arguments;
    struct run_request request = {{arguments, arguments},
                                  habits->environment,
                                  .placement = PLACED_ON_ALL_CORES,
                                  .timeout = pair->timeout};
    struct side_run runs[SIDES];
    bool good = pair_run(pair, &request, runs, error);
    for (int side = BASE; side < SIDES; side++) {
        /* A kernel that keeps no account of the main thread would put all the time here. */
        habits->start_seconds[side] =
            runs[side].main_seconds > 0 ? fmin(runs[side].other_seconds, MOST_START_SECONDS) : 0;
        side_run_free(&runs[side]);
    }
    return good;
}

bool benchmark_prepare(struct pair *pair, struct error *error)
{
    struct habits habits = {.environment = pair->programs[BASE].probe_environment};
    for (const char *const *variable = habits.environment; variable && *variable; variable++) {
        if (!strchr(*variable, '='))
            GATE_WARN(
                pair->gate,
                "%s is removed from the programs' environment: pass the flag after '--' instead",
                *variable);
    }
    if (!executables_prepare(pair->programs, NULL, NULL, error) ||
        !measure_start(pair, &habits, error))
        return false;
    pair->state = pool_copy(&pair->gate->pool, &habits, sizeof habits);
    return pair->state || FAIL(error, "out of memory");
}

bool benchmark_list_nothing(const struct pair *pair, enum side side, struct process_result *listing,
                            struct error *error)
{
    const struct habits *habits = pair->state;
    const char *const flags[] = {LIST_FLAGS, "--benchmark_filter=^no name at all$", NULL};
    struct pool pool = {0};
    struct process_spec spec = executable_spec(
        &pair->programs[side], with_flags(pair, flags, &pool), habits->environment, NULL, &pool);
    spec.output = STREAM_PIPE;
    bool good = pool.failed ? FAIL(error, "out of memory")
                            : process_run(&spec, pair->timeout, LISTING_LIMIT, listing, error);
    pool_free(&pool);
    return good;
}

/* The last line of standard error that is not the library's own, or "". It cuts the text. */
static const char *last_words(char *errors)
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

/* False if the program ended well, but what it wrote is not the library's JSON. */
static bool read_results(struct benchmark_run *run, const char *metric)
{
    struct side_run *process = &run->process;
    bool wrote = lseek(process->results, 0, SEEK_END) > 0;
    /* Some programs count that as a failure. */
    if (strstr(process->errors, "Failed to match any benchmarks"))
        return true;
    run->failure = process->fault;
    if (*run->failure.text)
        return true;
    if (!process_succeeded(process->status)) {
        const char *words = process->status.end == PROCESS_TIMED_OUT ? "see --timeout"
                                                                     : last_words(process->errors);
        error_set(&run->failure, "the program %s%s%s", process_describe(process->status).text,
                  *words ? ": " : "", words);
        return true;
    }
    return !wrote || lseek(process->results, 0, SEEK_SET) != 0 ||
           result_file_read_open("its results", process->results, metric, &run->file,
                                 &run->failure);
}

static bool run_processes(struct pair *pair, const struct benchmark_request *asked,
                          struct side_run processes[SIDES], struct error *error)
{
    const struct habits *habits = pair->state;
    struct run_request request = {.environment = habits->environment,
                                  .placement = asked->placement,
                                  .core = asked->core,
                                  .timeout = asked->timeout > 0 ? asked->timeout : pair->timeout,
                                  .base_limit = asked->base_limit};
    struct pool pool = {0};
    for (int side = BASE; side < SIDES; side++) {
        bool prints = habits->prints_results[side];
        double min_time = asked->min_time * (side == BASE ? exp(-asked->change) : 1);
        request.output[side] = prints ? OUTPUT_RESULTS : OUTPUT_DISCARDED;
        /* A bare number is the one form that every release takes, and with no point, every locale.
         */
        const char *const flags[] = {
            asked->filter ? pool_text(&pool, "--benchmark_filter=%s", asked->filter) : "",
            min_time > 0 ? pool_text(&pool, "--benchmark_min_time=%.0fe-9", ceil(min_time * 1e9))
                         : "",
            "--benchmark_repetitions=1",
            prints ? "--benchmark_out=/dev/null" : "--benchmark_out=/dev/fd/3",
            prints ? "--benchmark_format=json" : "--benchmark_out_format=json",
            NULL};
        request.arguments[side] = with_flags(pair, flags, &pool);
    }
    bool good = pair_run(pair, &request, processes, error) &&
                (!pool.failed || FAIL(error, "out of memory"));
    pool_free(&pool);
    return good;
}

bool benchmark_run_both(struct pair *pair, const struct benchmark_request *request,
                        struct benchmark_run runs[SIDES], struct error *error)
{
    struct habits *habits = pair->state;
    struct side_run processes[SIDES];
    bool good = run_processes(pair, request, processes, error), again = false;
    const char *metric = pair->gate->options.metric.name;
    if (request->placement == PLACED_TOGETHER && strcmp(metric, NEED_TIMES) == 0)
        metric = "cpu_time";
    for (int side = BASE; side < SIDES; side++) {
        const struct side_run *process = &processes[side];
        runs[side] = (struct benchmark_run){
            .process = *process,
            .used_threads = process->other_seconds > START_SPREAD * habits->start_seconds[side] +
                                                         THREAD_SECONDS +
                                                         THREAD_SHARE * process->main_seconds};
        if (!good || processes[BASE].given_up)
            continue;
        bool is_json = read_results(&runs[side], metric);
        /* Then the reporter for the screen may serve, if the program has left that one alone. */
        if (!is_json && !habits->wrote_json[side]) {
            good = !habits->prints_results[side] ||
                   FAIL(error,
                        "%s has reporters of its own for both the screen and the file, and "
                        "neither writes JSON (%s)",
                        pair->programs[side].label, runs[side].failure.text);
            again = habits->prints_results[side] = true;
        }
        habits->wrote_json[side] |= runs[side].file.times.count > 0;
    }
    if (!good || !again)
        return good;
    benchmark_runs_free(runs);
    return benchmark_run_both(pair, request, runs, error);
}

void benchmark_runs_free(struct benchmark_run runs[SIDES])
{
    for (int side = BASE; side < SIDES; side++) {
        side_run_free(&runs[side].process);
        result_file_free(&runs[side].file);
    }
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
