/* Finding out what BASE and NEW are, and running the comparison that fits them. */
#include "benchmark_run.h"
#include "clock.h"
#include "pairs.h"
#include "printable.h"
#include "progress.h"
#include "worker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const double DEFAULT_PROBE_TIMEOUT = 20;
enum { GREETING_LIMIT = 1 << 20 };

static const struct {
    const char *phrase;
    bool (*compare)(struct gate *gate, struct error *error);
} kinds[] = {
    [KIND_LODE] = {"a lode program", compare_lode_programs},
    [KIND_BENCHMARK] = {"a Google Benchmark program", compare_benchmark_programs},
    [KIND_STORED] = {"not a program", compare_result_files},
};

/* By content, since result files can be marked executable. A pipe is not read here. */
static bool is_program(const char *path, const struct stat *file)
{
    FILE *stream = S_ISREG(file->st_mode) ? fopen(path, "rb") : NULL;
    if (!stream)
        return false;
    char start[4];
    bool whole = fread(start, 1, sizeof start, stream) == sizeof start;
    fclose(stream);
    return whole && (memcmp(start, "\177ELF", 4) == 0 || memcmp(start, "#!", 2) == 0);
}

/*
 * Google Benchmark takes any of its flags from the environment too, so those variables go. OpenMP
 * is told the number of CPUs, so that a benchmark starts its threads, and shows them, even on one.
 */
static bool prepare_for_programs(struct gate *gate, struct error *error)
{
    /* The fastest kind of core that this process may use, a core each before any SMT sibling. */
    if (!placement_plan(PIN_CORES, CORES_PERFORMANCE, &gate->plan))
        return FAIL(error, "cannot find out which CPUs this process may use");
    struct pool *pool = &gate->pool;
    size_t count = 0;
    for (char **variable = environ; *variable; variable++) {
        if (strncmp(*variable, "BENCHMARK_", strlen("BENCHMARK_")) == 0)
            POOL_APPEND(pool, gate->environment, count,
                        pool_text(pool, "%.*s", (int)strcspn(*variable, "="), *variable));
    }
    if (!getenv("OMP_NUM_THREADS"))
        POOL_APPEND(pool, gate->environment, count,
                    pool_text(pool, "OMP_NUM_THREADS=%d", gate->plan.count));
    POOL_APPEND(pool, gate->environment, count, NULL);
    return !pool->failed || FAIL(error, "out of memory");
}

static bool has_exited(const char *program, const char *argument, struct process_result *result,
                       struct error *error)
{
    if (result->status.end == PROCESS_EXITED)
        return true;
    const char *words = benchmark_last_words(result->errors.text);
    return FAIL(error, "'%s %s' %s%s%.300s", program, argument,
                process_describe(result->status).text, *words ? ": " : "", words);
}

static bool greets(const struct process_result *result)
{
    return strncmp(result->output.text, WORKER_GREETING " ", sizeof WORKER_GREETING) == 0;
}

/*
 * The request for a list comes first: lode refuses it at once, whereas a benchmark program that
 * ignores unknown arguments would answer `worker` by running everything that it has.
 */
static bool identify_program(struct gate *gate, enum side side, enum gate_kind *kind,
                             struct error *error)
{
    const char *program = gate->programs[side];
    struct process_result list = {0}, worker = {0};
    double timeout = gate_timeout(gate, DEFAULT_PROBE_TIMEOUT);
    bool good = (gate->environment || prepare_for_programs(gate, error)) &&
                benchmark_list(gate, side, NULL, timeout, &list, error) &&
                has_exited(program, "--benchmark_list_tests=true", &list, error);
    if (good && process_succeeded(list.status) && list.output.length && !greets(&list)) {
        *kind = KIND_BENCHMARK;
        gate->listings[side] = pool_text(&gate->pool, "%s", list.output.text);
    } else if (good) {
        *kind = KIND_LODE;
        struct process_spec spec = {.argv = (const char *const[]){program, "worker", NULL},
                                    .output = STREAM_PIPE,
                                    .errors = STREAM_PIPE};
        good = process_run(&spec, timeout, GREETING_LIMIT, &worker, error) &&
               has_exited(program, "worker", &worker, error);
        const char *words = list.errors.text;
        if (good && !greets(&worker))
            good = FAIL(error,
                        "%s is neither lode nor a Google Benchmark program: asked to list its "
                        "benchmarks, it %s%s%.*s",
                        program,
                        process_succeeded(list.status) ? "listed none"
                                                       : process_describe(list.status).text,
                        *words ? ": " : "", (int)strcspn(words, "\n"), words);
    }
    process_result_free(&list);
    process_result_free(&worker);
    return good;
}

static bool identify(struct gate *gate, enum side side, enum gate_kind *kind, struct error *error)
{
    const char *path = gate->options.paths[side];
    *kind = KIND_STORED;
    if (strcmp(path, "-") == 0)
        return true;
    struct stat file;
    if (stat(path, &file) != 0)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    if (S_ISDIR(file.st_mode))
        return FAIL(error, "%s is a folder, not a program or a result file", path);
    gate->programs[side] = pool_text(&gate->pool, "%s%s", strchr(path, '/') ? "" : "./", path);
    return !is_program(path, &file) || identify_program(gate, side, kind, error);
}

static bool compare(struct gate *gate, struct error *error)
{
    enum gate_kind new;
    if (!identify(gate, BASE, &gate->kind, error) || !identify(gate, NEW, &new, error))
        return false;
    if (gate->kind != new)
        return FAIL(error, "cannot compare %s, which is %s, with %s, which is %s",
                    gate->labels[BASE], kinds[gate->kind].phrase, gate->labels[NEW],
                    kinds[new].phrase);
    const struct gate_options *options = &gate->options;
    if (options->kernel && gate->kind != KIND_LODE)
        return FAIL(error, "--kernel applies only to two lode programs");
    if (options->argument_count && gate->kind != KIND_BENCHMARK)
        return FAIL(error, "arguments after '--' apply only to two Google Benchmark programs");
    if (gate->kind == KIND_LODE &&
        (strcmp(options->metric, NEED_TIMES) != 0 || options->more_is_better))
        return FAIL(error, "two lode programs are compared only by wall time, not by --metric");
    return kinds[gate->kind].compare(gate, error) &&
           (!gate->pool.failed || FAIL(error, "out of memory"));
}

/* A gate that compared nothing, and found nothing broken, must not read as a pass. */
static bool check_something_was_compared(const struct gate *gate, struct error *error)
{
    const struct gate_case *excuse = NULL;
    for (size_t i = 0; i < gate->count; i++) {
        const struct gate_case *item = &gate->cases[i];
        if (item->finding.verdict == VERDICT_MISSING || item->finding.verdict == VERDICT_NEW)
            continue;
        if (case_is_timed(item) || case_fails(item))
            return true;
        excuse = excuse ? excuse : item;
    }
    if (excuse)
        return FAIL(error, "no case could be compared (%s: %s)", excuse->label, excuse->note);
    return FAIL(error, "%s and %s have no case in common%s", gate->labels[BASE], gate->labels[NEW],
                gate->options.filter ? " that --filter selects" : "");
}

bool gate_run(struct gate *gate, const struct gate_options *options, struct error *error)
{
    bool good = gate_open(gate, options, error) && compare(gate, error) &&
                check_something_was_compared(gate, error);
    progress_clear();
    gate->seconds = clock_seconds() - gate->started;
    if (!good)
        make_printable(error->text); /* it may quote a file or a program */
    return good;
}
