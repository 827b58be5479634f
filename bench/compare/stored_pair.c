/*
 * Comparing two result files. Their repetitions are not paired, and each file's came from one
 * process at one time, so the interval covers the noise within each run and none between them.
 */
#include "pairs.h"
#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Files hold few repetitions, so fewer can be spared than of a live run's samples. */
static const double TRIM = 0.1;

struct attempt benchmark_attempt(const struct benchmark *benchmark)
{
    if (!benchmark)
        return (struct attempt){.end = ATTEMPT_ABSENT};
    if (benchmark->failure) {
        struct attempt attempt = {.end = ATTEMPT_ERRORED};
        error_set(&attempt.why, "%s", benchmark->failure);
        return attempt;
    }
    if (benchmark->count || benchmark_aggregate(benchmark) > 0)
        return (struct attempt){.end = ATTEMPT_TIMED};
    return benchmark->skipped ? (struct attempt){ATTEMPT_ABSENT, {"skipped"}}
                              : (struct attempt){ATTEMPT_ERRORED, {"no valid time"}};
}

/* Estimates the logarithm of a time. It leaves logarithms in place of its times. */
static struct estimate estimate_log_time(struct benchmark *benchmark, size_t *repetitions)
{
    *repetitions = benchmark->count ? benchmark->count : 1;
    if (benchmark->count) {
        for (size_t i = 0; i < benchmark->count; i++)
            benchmark->times[i] = log(benchmark->times[i]);
        return stats_trimmed_mean(benchmark->times, benchmark->count, TRIM);
    }
    if (benchmark->mean == 0 || benchmark->deviation == 0 || benchmark->repetitions < 2)
        return (struct estimate){.value = log(benchmark_aggregate(benchmark))};
    /* Aggregates alone. A small relative error in a time is the same error in its logarithm. */
    double count = fmin(benchmark->repetitions, 1e6);
    *repetitions = (size_t)count;
    return (struct estimate){log(benchmark->mean),
                             benchmark->deviation / benchmark->mean / sqrt(count), count - 1};
}

static void judge_case(struct gate *gate, struct gate_case *item,
                       const struct result_file files[SIDES], double alpha)
{
    struct estimate estimates[SIDES];
    size_t counts[SIDES];
    for (int side = BASE; side < SIDES; side++) {
        estimates[side] =
            estimate_log_time(wall_times_find(&files[side].times, item->name), &counts[side]);
        item->seconds[side] = exp(estimates[side].value);
    }
    item->samples = counts[BASE] < counts[NEW] ? counts[BASE] : counts[NEW];
    struct estimate change = stats_difference(estimates[BASE], estimates[NEW]);
    if (item->samples < LEAST_SAMPLES) {
        change.freedom = 0;
        item->note = pool_text(
            &gate->pool,
            "too few repetitions (%zu and %zu): each side needs --benchmark_repetitions=%d "
            "or more",
            counts[BASE], counts[NEW], LEAST_SAMPLES);
    }
    item->finding = judge(change, alpha, gate->options.threshold);
}

/* BASE's cases, then those that only NEW has. */
static void add_cases(struct gate *gate, const struct result_file files[SIDES])
{
    for (int side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < files[side].times.count; i++) {
            const char *name = files[side].times.benchmarks[i].name;
            const struct benchmark *base = wall_times_find(&files[BASE].times, name);
            struct attempt attempts[SIDES] = {
                benchmark_attempt(base),
                benchmark_attempt(wall_times_find(&files[NEW].times, name))};
            if (side == BASE || !base)
                gate_add(gate, name, attempts);
        }
    }
}

/* What should match between two runs, in words. Each is "" if the file does not say. */
enum { HOST, CPU, CPU_COUNT, CACHES, CLOCK, SCALING, FACTS };
static const char *const fact_names[FACTS] = {"host",   "CPU",       "CPU count",
                                              "caches", "clock MHz", "CPU scaling"};

static void describe_machine(const struct result_file *file, struct name facts[FACTS])
{
    const struct context *context = &file->results.context;
    if (context->host_name)
        APPEND_TEXT(facts[HOST].text, "%s", context->host_name);
    if (file->results.machine.cpu)
        APPEND_TEXT(facts[CPU].text, "%s", file->results.machine.cpu);
    if (context->num_cpus)
        APPEND_TEXT(facts[CPU_COUNT].text, "%zu", context->num_cpus);
    for (size_t i = 0; i < context->cache_count; i++)
        APPEND_TEXT(facts[CACHES].text, "%s%.6g KiB", i ? " + " : "",
                    (double)context->caches[i].size / 1024);
    if (context->mhz_per_cpu)
        APPEND_TEXT(facts[CLOCK].text, "%zu", context->mhz_per_cpu);
    if (file->tells_cpu_scaling)
        APPEND_TEXT(facts[SCALING].text, context->cpu_scaling_enabled ? "on" : "off");
}

static void warn_about_files(struct gate *gate, const struct result_file files[SIDES])
{
    GATE_WARN(gate, "stored runs are weaker evidence than two executables: whatever changed on the "
                    "machine between the runs reads as a change in the code");
    struct name facts[SIDES][FACTS] = {0};
    describe_machine(&files[BASE], facts[BASE]);
    describe_machine(&files[NEW], facts[NEW]);
    for (int i = 0; i < FACTS; i++) {
        const char *base = facts[BASE][i].text, *new = facts[NEW][i].text;
        /* One machine's clock reads differently from run to run, so within 10% counts as equal. */
        if (*base && *new &&
            (i == CLOCK ? fabs(strtod(new, NULL) / strtod(base, NULL) - 1) > 0.1
                        : strcmp(base, new) != 0))
            GATE_WARN(gate, "the machines differ in %s: %s against %s", fact_names[i], base, new);
    }
    for (int side = BASE; side < SIDES; side++) {
        if (files[side].results.partial)
            GATE_WARN(gate, "%s is partial: its run was interrupted", side_names[side]);
    }
}

bool compare_result_files(struct gate *gate, struct error *error)
{
    struct result_file files[SIDES] = {0};
    bool good = result_file_read(gate->options.paths[BASE], NEED_TIMES, &files[BASE], error) &&
                result_file_read(gate->options.paths[NEW], NEED_TIMES, &files[NEW], error);
    if (good) {
        add_cases(gate, files);
        warn_about_files(gate, files);
        double alpha = GATE_ALPHA / fmax(1, (double)gate_count(gate, VERDICT_INCONCLUSIVE));
        for (size_t i = 0; i < gate->count; i++) {
            if (case_is_timed(&gate->cases[i]))
                judge_case(gate, &gate->cases[i], files, alpha);
        }
    }
    result_file_free(&files[BASE]);
    result_file_free(&files[NEW]);
    return good;
}
