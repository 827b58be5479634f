/*
 * Comparing two result files. Their repetitions are not paired, and each file's came from one
 * process at one time, so the interval covers the noise within each run and none between them.
 */
#include "harness.h"
#include "result_cases.h"

#include <math.h>

/* Files hold few repetitions, so fewer can be spared than of a live run's samples. */
static const double TRIM = 0.1;

/*
 * The error of a run whose repetitions are too few to tell, as a standard deviation. It is that of
 * a bad shared machine, so only a change of a half or more stands out from it.
 */
static const double ASSUMED_NOISE = 0.1, ASSUMED_FREEDOM = 1000;

/* Estimates the logarithm of a figure. It leaves logarithms in place of the repetitions. */
static struct estimate estimate_logarithm(struct benchmark *benchmark, size_t *repetitions)
{
    struct estimate estimate = {.value = log(benchmark_aggregate(benchmark))};
    *repetitions = benchmark->count ? benchmark->count : 1;
    if (benchmark->count) {
        for (size_t i = 0; i < benchmark->count; i++)
            benchmark->times[i] = log(benchmark->times[i]);
        estimate = stats_trimmed_mean(benchmark->times, benchmark->count, TRIM);
    } else if (benchmark->mean > 0 && benchmark->deviation >= 0 && benchmark->repetitions >= 2) {
        /* Aggregates alone. A small relative error is the same error in a logarithm. */
        double count = fmin(benchmark->repetitions, 1e6);
        *repetitions = (size_t)count;
        estimate = (struct estimate){
            log(benchmark->mean), benchmark->deviation / benchmark->mean / sqrt(count), count - 1};
    }
    if (*repetitions < LEAST_SAMPLES) {
        double seen = estimate.standard_error * sqrt((double)*repetitions);
        estimate.standard_error = fmax(ASSUMED_NOISE, seen);
        estimate.freedom = ASSUMED_FREEDOM;
    }
    return estimate;
}

static void judge_stored(struct gate *gate, struct gate_case *item,
                         const struct result_file files[SIDES], struct standard standard)
{
    struct estimate estimates[SIDES];
    size_t counts[SIDES];
    double peaks[SIDES];
    for (int side = BASE; side < SIDES; side++) {
        struct benchmark *benchmark = wall_times_find(&files[side].times, item->name);
        peaks[side] = benchmark->peak_bytes;
        estimates[side] = estimate_logarithm(benchmark, &counts[side]);
        item->values[side] = exp(estimates[side].value);
    }
    item->samples = counts[BASE] < counts[NEW] ? counts[BASE] : counts[NEW];
    struct finding finding =
        judge_case(stats_difference(estimates[BASE], estimates[NEW]), standard, 1);
    if (item->samples < LEAST_SAMPLES)
        item->note = pool_text(
            &gate->pool,
            "too few repetitions (%zu and %zu), so noise of at least %.0f%% is assumed: each side "
            "needs %d or more (--benchmark_repetitions=%d in Google Benchmark)",
            counts[BASE], counts[NEW], 100 * ASSUMED_NOISE, LEAST_SAMPLES, LEAST_SAMPLES);
    gate_decide(item, finding);
    gate_add_peaks(gate, item, peaks);
}

static void warn_about_files(struct gate *gate, const struct result_file files[SIDES])
{
    GATE_WARN(gate, "stored runs are weaker evidence than two executables: whatever changed on the "
                    "machine between the runs reads as a change in the code");
    warn_about_machines(gate, files);
    warn_about_libraries(gate, (const char *[]){files[BASE].results.context.library_version,
                                                files[NEW].results.context.library_version});
    for (int side = BASE; side < SIDES; side++) {
        if (files[side].results.partial)
            GATE_WARN(gate, "%s is partial: its run was interrupted", side_names[side]);
    }
}

static bool list(struct pair *pair, struct error *error)
{
    struct gate *gate = pair->gate;
    const struct gate_options *options = &gate->options;
    struct result_file files[SIDES] = {0};
    bool good =
        result_file_read(options->paths[BASE], options->metric.name, &files[BASE], error) &&
        result_file_read(options->paths[NEW], options->metric.name, &files[NEW], error) &&
        add_result_cases(gate, (const struct wall_times *[]){&files[BASE].times, &files[NEW].times},
                         error);
    if (good) {
        warn_about_files(gate, files);
        struct standard standard = gate_standard(gate);
        for (size_t i = 0; i < gate->count; i++) {
            if (case_is_timed(&gate->cases[i]))
                judge_stored(gate, &gate->cases[i], files, standard);
        }
    }
    result_file_free(&files[BASE]);
    result_file_free(&files[NEW]);
    return good;
}

const struct harness stored_harness = {
    .name = "result-files",
    .phrase = "not a program",
    .takes = TAKES_CPU_TIME | TAKES_COUNTERS | TAKES_UNITS,
    .list = list,
};
