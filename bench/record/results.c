#include "results.h"

#include "cells.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

/* The system's counters move in ticks of 10 ms, which a very short run cannot tell from load. */
#define LEAST_LOAD_SECONDS 0.1

#define LOST_SHARE 0.03
#define MOVING_CLOCK 0.1

void results_doubt(struct results *results, const char *format, ...)
{
    struct error doubt;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(doubt.text, sizeof doubt.text, format, arguments);
    va_end(arguments);
    RESULTS_WARN(results, "%s", doubt.text);
    POOL_APPEND(&results->pool, results->score.doubts, results->score.doubt_count,
                results->warnings[results->warning_count - 1]);
}

void results_start(struct results *results, const char *program)
{
    results_start_on(results, program, machine_usual_cpu());
}

void results_start_on(struct results *results, const char *program, int cpu)
{
    *results = (struct results){.program = program, .first_cpu = cpu};
    results->machine = machine_measure(cpu, &results->pool);
    results->context = context_describe(&results->machine, cpu, program, &results->pool);
    results->load_at_start = system_load_read();
    if (!results->machine.optimised)
        results_doubt(results, "This is a debug or sanitizer build, so its times say little. "
                               "Build with -DCMAKE_BUILD_TYPE=Release.");
    if (results->context.cpu_scaling_enabled)
        RESULTS_WARN(results,
                     "The '%s' governor changes the clock speed during the run. For steadier "
                     "times: sudo cpupower frequency-set -g performance",
                     results->machine.governor);
}

/* ---- Rows ---- */

static double ratio(double top, double bottom)
{
    return bottom > 0 ? top / bottom : 0;
}

/*
 * Each time is as likely to lie below the true median as above, so the binomial distribution says
 * how many to drop from each end, whatever their own. Under six, even the extremes miss it too
 * often, and Student's t on the logarithms stands in. Takes two or more sorted times, and spoils
 * them.
 */
static struct interval median_interval(double *times, size_t count, double median)
{
    double n = (double)count, tail = 0;
    size_t rank = 0;
    for (;; rank++) {
        double k = (double)rank;
        tail += exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) - n * M_LN2);
        if (tail > INTERVAL_ALPHA / 2)
            break;
    }
    if (rank > 0)
        return (struct interval){times[rank - 1], times[count - rank]};
    for (size_t i = 0; i < count; i++)
        times[i] = log(times[i]);
    struct interval logs = stats_interval(stats_trimmed_mean(times, count, 0), INTERVAL_ALPHA);
    return (struct interval){fmin(median, exp(logs.low)), fmax(median, exp(logs.high))};
}

static struct interval allowing_for_drift(struct interval interval, double median)
{
    return (struct interval){median / exp(hypot(log(median / interval.low), DRIFT_ALLOWANCE)),
                             median * exp(hypot(log(interval.high / median), DRIFT_ALLOWANCE))};
}

struct sample_summary samples_summarise(const struct sample *samples, size_t count, bool cpu_time)
{
    struct sample_summary summary = {0};
    double *times = calloc(count, sizeof *times), squares = 0;
    if (!times)
        return summary;
    for (size_t i = 0; i < count; i++) {
        times[i] = cpu_time ? samples[i].cpu_seconds : samples[i].seconds;
        summary.mean += times[i] / (double)count;
    }
    for (size_t i = 0; i < count; i++)
        squares += (times[i] - summary.mean) * (times[i] - summary.mean);
    summary.deviation = sqrt(ratio(squares, (double)count - 1));
    summary.median = stats_median(times, count);
    summary.spread = stats_spread(times, count);
    if (count > 1 && times[0] > 0)
        summary.interval =
            allowing_for_drift(median_interval(times, count, summary.median), summary.median);
    free(times);
    return summary;
}

static const char *keep(struct pool *pool, const char *text)
{
    return text ? pool_text(pool, "%s", text) : NULL;
}

static void describe(struct row *row, const struct bench_case *of, struct pool *pool)
{
    const struct workload *workload = &of->workload;
    row->name = keep(pool, case_name(of).text);
    row->workload = keep(pool, workload_name(workload).text);
    row->problem = workload->problem->name;
    row->sweep = workload->problem->has_sweeps ? sweep_names[workload->sweep] : NULL;
    row->goal = workload->problem->has_sweeps ? goal_names[workload->goal] : NULL;
    row->cells = type_names[workload->type];
    row->pattern = keep(pool, workload->pattern);
    row->task = of->task == LODE_TASK_PATH ? "path" : "score";
    row->kernel = keep(pool, of->kernel);
    row->rows = workload->rows;
    row->cols = workload->cols;
    row->count = workload->count;
    row->ranks = (size_t)of->ranks;
    row->series = of->series;
}

static void derive_figures(struct row *row)
{
    struct sample_summary wall = samples_summarise(row->samples, row->repetitions, false);
    row->seconds = wall.median;
    row->spread = row->repetitions > 1 ? wall.spread : NAN;
    if (row->high_seconds == 0 && wall.interval.high < WIDEST_INTERVAL * wall.median) {
        row->low_seconds = wall.interval.low;
        row->high_seconds = wall.interval.high;
    }
    row->items_per_second = ratio((double)row->items, row->seconds);
    row->bytes_per_second = ratio((double)row->bytes, row->seconds);
    row->speedup = ratio(row->baseline_seconds, row->seconds);
    row->read_share = ratio(row->bytes_per_second, row->read_roof);
    double compute_share = ratio(row->operations, row->compute_roof * row->seconds);
    row->roof_share = fmax(row->read_share, compute_share);
    if (row->roof_share > 0)
        row->roof = compute_share > row->read_share ? "compute" : "read";
}

struct row results_add(struct results *results, const struct bench_case *of, struct row row)
{
    struct pool *pool = &results->pool;
    describe(&row, of, pool);
    derive_figures(&row);
    pool->failed |= row.seconds == 0;
    row.threads = row.threads ? row.threads : (size_t)max_i64(of->threads, 1);
    row.samples = pool_copy(pool, row.samples, row.repetitions * sizeof *row.samples);
    row.cpus = keep(pool, row.cpus);
    row.baseline = keep(pool, row.baseline);
    row.score = keep(pool, row.score);
    POOL_APPEND(pool, results->rows, results->row_count, row);
    return row;
}

void results_leave_out(struct results *results, const char *name, const char *reason)
{
    struct pool *pool = &results->pool;
    POOL_APPEND(pool, results->left_out, results->left_out_count,
                (struct left_out){keep(pool, name), keep(pool, reason)});
}

/* ---- The end of a run ---- */

static void warn_of_noisy_rows(struct results *results)
{
    const struct row *noisiest = NULL;
    size_t noisy = 0;
    for (size_t i = 0; i < results->row_count; i++) {
        const struct row *row = &results->rows[i];
        noisy += row->spread > NOISY_SPREAD;
        if (row->spread > (noisiest ? noisiest->spread : NOISY_SPREAD))
            noisiest = row;
    }
    if (noisiest)
        RESULTS_WARN(
            results,
            "Repetitions differ by more than %.0f%% in %zu of %zu rows, so small differences in "
            "those rows are not significant. The noisiest, at %.0f%%, is %s.",
            100 * NOISY_SPREAD, noisy, results->row_count, 100 * noisiest->spread, noisiest->name);
}

void results_read_clock(struct results *results)
{
    POOL_APPEND(&results->pool, results->clock_readings, results->clock_reading_count,
                machine_clock_hertz(results->first_cpu));
}

static void settle_clock(struct results *results)
{
    double *readings = results->clock_readings;
    size_t count = results->clock_reading_count;
    if (count == 0)
        return;
    results->machine.clock_hertz = stats_median(readings, count);
    double low = stats_quantile(readings, count, 0.1), high = stats_quantile(readings, count, 0.9);
    if (high > (1 + MOVING_CLOCK) * low)
        results_doubt(results,
                      "The clock moved between %.2f and %.2f GHz, from heat, a power limit or "
                      "other work on the same chip.",
                      low / 1e9, high / 1e9);
}

/* This sees a rival on the very core, even where the system's counters show nothing of it. */
static void doubt_lost_time(struct results *results)
{
    double wall = 0, cpu = 0;
    for (size_t index = 0; index < results->row_count; index++) {
        const struct row *row = &results->rows[index];
        for (size_t i = 0; row->threads == 1 && !row->ranks && i < row->repetitions; i++) {
            wall += row->samples[i].seconds * (double)row->samples[i].iterations;
            cpu += row->samples[i].cpu_seconds * (double)row->samples[i].iterations;
        }
    }
    if (cpu > 0 && wall - cpu > fmax(LEAST_LOAD_SECONDS, LOST_SHARE * wall))
        results_doubt(results,
                      "The benchmark's core was busy with something else for %.0f%% of the time "
                      "that was measured.",
                      100 * (1 - cpu / wall));
}

void results_finish(struct results *results, int processes)
{
    struct system_load run = system_load_since(&results->load_at_start);
    double others = fmax(0, run.busy - run.own * processes);
    results->machine.run_seconds = run.wall;
    results->machine.steal_seconds = run.stolen;
    results->machine.other_cpu_seconds = others;

    if (others > fmax(LEAST_LOAD_SECONDS, 0.2 * run.wall))
        results_doubt(results,
                      "The machine was busy: other programs used %.1f CPUs on average. They take "
                      "time, cache and memory bandwidth from the benchmark.",
                      others / run.wall);
    if (run.stolen > fmax(LEAST_LOAD_SECONDS, 0.02 * run.wall))
        results_doubt(results, "The hypervisor gave %.1f s of CPU time to other guests.",
                      run.stolen);
    if (run.quota_throttles > 0)
        results_doubt(results,
                      "The CPU quota throttled the run %.0f times. Use fewer threads or raise it.",
                      run.quota_throttles);
    if (run.thermal_throttles > 0)
        results_doubt(results, "The CPU grew too hot and throttled itself during the run.");
    doubt_lost_time(results);
    settle_clock(results);
    if (!results->score.version && !results->soak.threads) /* these tell of noise themselves */
        warn_of_noisy_rows(results);
}

void results_free(struct results *results)
{
    pool_free(&results->pool);
    *results = (struct results){0};
}
