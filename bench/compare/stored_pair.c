/*
 * Comparing two result files. Their repetitions are not paired, and each file's came from one
 * process at one time, so the interval covers the noise within each run and none between them.
 */
#include "pairs.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Files hold few repetitions, so fewer can be spared than of a live run's samples. */
static const double TRIM = 0.1;

struct attempt result_attempt(const struct result_case *result)
{
    struct attempt attempt = {.end = ATTEMPT_ABSENT};
    if (!result)
        return attempt;
    if (*result->failure) {
        attempt.end = ATTEMPT_ERRORED;
        error_set(&attempt.why, "%s", result->failure);
    } else if (result->count || result->median > 0 || result->mean > 0) {
        attempt.end = ATTEMPT_TIMED;
    } else {
        attempt.end = result->skipped ? ATTEMPT_ABSENT : ATTEMPT_ERRORED;
        error_set(&attempt.why, result->skipped ? "skipped" : "no valid time");
    }
    return attempt;
}

double result_seconds(struct result_case *result)
{
    if (result->count)
        return stats_median(result->times, result->count);
    return result->median > 0 ? result->median : result->mean;
}

/* Estimates the logarithm of a time. It leaves logarithms in place of the result's times. */
static struct estimate estimate_log_time(struct result_case *result, size_t *repetitions)
{
    *repetitions = result->count ? result->count : 1;
    if (result->count) {
        for (size_t i = 0; i < result->count; i++)
            result->times[i] = log(result->times[i]);
        return stats_trimmed_mean(result->times, result->count, TRIM);
    }
    if (result->mean == 0 || result->deviation == 0 || result->repetitions < 2)
        return (struct estimate){.value = log(result_seconds(result))};
    /* Aggregates alone. A small relative error in a time is the same error in its logarithm. */
    double count = fmin(result->repetitions, 1e6);
    *repetitions = (size_t)count;
    return (struct estimate){log(result->mean), result->deviation / result->mean / sqrt(count),
                             count - 1};
}

static void judge_case(const struct gate *gate, struct gate_case *item,
                       const struct result_file files[SIDES], double alpha)
{
    struct estimate estimates[SIDES];
    size_t counts[SIDES];
    for (int side = BASE; side < SIDES; side++) {
        estimates[side] =
            estimate_log_time(result_file_find(&files[side], item->name), &counts[side]);
        item->seconds[side] = exp(estimates[side].value);
    }
    item->samples = counts[BASE] < counts[NEW] ? counts[BASE] : counts[NEW];
    struct estimate change = stats_difference(estimates[BASE], estimates[NEW]);
    if (item->samples < LEAST_SAMPLES) {
        change.freedom = 0;
        snprintf(item->note, sizeof item->note,
                 "too few repetitions (%zu and %zu): each side needs --benchmark_repetitions=%d "
                 "or more",
                 counts[BASE], counts[NEW], LEAST_SAMPLES);
    }
    item->finding = judge(change, alpha, gate->options.threshold);
}

/* BASE's cases, then those that only NEW has. */
static bool add_cases(struct gate *gate, const struct result_file files[SIDES], struct error *error)
{
    for (int side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < files[side].count; i++) {
            const char *name = files[side].cases[i].name;
            const struct result_case *base = result_file_find(&files[BASE], name);
            if (!gate_selects(gate, name) || (side == NEW && base))
                continue;
            struct gate_case *item = gate_add(gate, name, error);
            if (!item)
                return false;
            struct attempt attempts[SIDES] = {result_attempt(base),
                                              result_attempt(result_file_find(&files[NEW], name))};
            case_accept(item, attempts);
        }
    }
    return true;
}

/* One machine's clock reads differently from run to run, so clocks count as equal within 10%. */
static bool facts_differ(const struct result_fact *base, const struct result_fact *new)
{
    if (!*base->value || !*new->value)
        return false;
    if (strcmp(base->label, RESULT_CLOCK_FACT) == 0)
        return fabs(strtod(new->value, NULL) / strtod(base->value, NULL) - 1) > 0.1;
    return strcmp(base->value, new->value) != 0;
}

static void warn_about_files(struct gate *gate, const struct result_file files[SIDES])
{
    gate_warn(gate, "stored runs are weaker evidence than two executables: whatever changed on the "
                    "machine between the runs reads as a change in the code");
    for (int i = 0; i < RESULT_FACTS; i++) {
        const struct result_fact *base = &files[BASE].facts[i];
        const struct result_fact *new = &files[NEW].facts[i];
        if (facts_differ(base, new))
            gate_warn(gate, "the machines differ in %s: %s against %s", base->label, base->value,
                      new->value);
    }
    for (int side = BASE; side < SIDES; side++) {
        if (files[side].partial)
            gate_warn(gate, "%s is partial: its run was interrupted", side_names[side]);
    }
}

static bool read_file(const char *path, struct result_file *file, struct error *error)
{
    if (strcmp(path, "-") == 0)
        return result_file_read("standard input", STDIN_FILENO, file, error);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    bool good = result_file_read(path, descriptor, file, error);
    close(descriptor);
    return good;
}

bool compare_result_files(struct gate *gate, struct error *error)
{
    struct result_file files[SIDES] = {0};
    bool good = read_file(gate->options.paths[BASE], &files[BASE], error) &&
                read_file(gate->options.paths[NEW], &files[NEW], error) &&
                add_cases(gate, files, error);
    if (good) {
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
