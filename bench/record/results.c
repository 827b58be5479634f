#include "results.h"

#include "machine.h"
#include "output_file.h"
#include "resources.h"
#include "words.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define NANOSECONDS 1e9

/* In the order of the bits of enum series. */
static const char *const series_names[] = {"common", "quick",    "ladder",  "cache", "strong",
                                           "weak",   "patterns", "targets", NULL};

void results_warn(struct results *results, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    json_array_append_new(json_object_get(results->record, "warnings"), json_text(text));
}

/* ---- The context ---- */

static bool is_optimised(const json_t *machine)
{
    return json_is_true(json_object_get(machine, "optimised"));
}

static const char *scaling_governor(const json_t *machine)
{
    const char *name = json_string_value(json_object_get(machine, "governor"));
    return name && strcmp(name, "none") != 0 && strcmp(name, "performance") != 0 ? name : NULL;
}

/* The keys that Google Benchmark writes, which dashboards expect. */
static json_t *standard_context(const char *program, const json_t *machine)
{
    char date[32], host[256] = "";
    struct tm utc;
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%S+00:00", gmtime_r(&(time_t){time(NULL)}, &utc));
    gethostname(host, sizeof host - 1);
    double load[3] = {0};
    getloadavg(load, 3);
    return json_pack("{ss so ss si si sb so s[fff] ss}", "date", date, "host_name", json_text(host),
                     "executable", program, "num_cpus", (int)sysconf(_SC_NPROCESSORS_ONLN),
                     "mhz_per_cpu", (int)fmax(0, system_number("/proc", "cpuinfo", "cpu MHz")),
                     "cpu_scaling_enabled", scaling_governor(machine) != NULL, "caches",
                     machine_caches(), "load_avg", load[0], load[1], load[2], "library_build_type",
                     is_optimised(machine) ? "release" : "debug");
}

bool results_start(struct results *results, const char *program, struct error *error)
{
    json_t *machine = machine_record();
    json_t *context = standard_context(program, machine);
    json_t *record = json_pack("{si ss sb so s{s[] s[]} s[] s[] s[]}", "format", RESULTS_FORMAT,
                               "program", program, "partial", false, "machine", machine, "roofs",
                               "read", "compute", "warnings", "left_out", "cases");
    bool joined = json_object_set_new(context, "lode", record) == 0;
    *results = (struct results){json_pack("{so s[]}", "context", context, "benchmarks"), record,
                                system_load_read()};
    if (!joined || !results->document) {
        results_free(results);
        return FAIL(error, "not enough memory for the results");
    }
    if (!is_optimised(machine))
        results_warn(results, "This is a debug or sanitizer build, so its times say little. "
                              "Build with -DCMAKE_BUILD_TYPE=Release.");
    if (scaling_governor(machine))
        results_warn(results,
                     "The '%s' governor changes the clock speed during the run. For steadier "
                     "times: sudo cpupower frequency-set -g performance",
                     scaling_governor(machine));
    return true;
}

static void warn_of_noisy_rows(struct results *results)
{
    const json_t *cases = json_object_get(results->record, "cases");
    const char *noisiest = NULL;
    double widest = 0;
    size_t noisy = 0;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *entry = json_array_get(cases, i);
        double spread = json_number_value(json_object_get(entry, "spread"));
        noisy += spread > NOISY_SPREAD;
        if (spread > widest) {
            widest = spread;
            noisiest = json_string_value(json_object_get(entry, "name"));
        }
    }
    if (noisy > 0)
        results_warn(results,
                     "Repetitions differ by more than %.0f%% in %zu of %zu rows, so small "
                     "differences there mean nothing. The noisiest, at %.0f%%, is %s.",
                     100 * NOISY_SPREAD, noisy, json_array_size(cases), 100 * widest, noisiest);
}

void results_finish(struct results *results, int processes)
{
    struct system_load run = system_load_since(&results->start);
    double others = fmax(0, run.busy - run.own * processes);
    json_t *machine = json_object_get(results->record, "machine");
    json_object_set_new(machine, "run_seconds", json_real(run.wall));
    json_object_set_new(machine, "steal_seconds", json_real(run.stolen));
    json_object_set_new(machine, "other_cpu_seconds", json_real(others));

    /* The counters move in ticks of 10 ms, which a very short run cannot tell from load. */
    double least = 0.1;
    if (others > fmax(least, 0.2 * run.wall))
        results_warn(results,
                     "The machine was busy: other programs used %.1f CPUs on average. They take "
                     "time, cache and memory bandwidth from the benchmark.",
                     others / run.wall);
    if (run.stolen > fmax(least, 0.02 * run.wall))
        results_warn(results, "The hypervisor gave %.1f s of CPU time to other guests.",
                     run.stolen);
    if (run.quota_throttles > 0)
        results_warn(results,
                     "The CPU quota throttled the run %.0f times. Use fewer threads or raise it.",
                     run.quota_throttles);
    if (run.thermal_throttles > 0)
        results_warn(results, "The CPU grew too hot and throttled itself during the run.");
    warn_of_noisy_rows(results);
}

/* ---- Rows ---- */

/* Zero means unknown, and JSON has no NaN: either way the key is left out. */
static void set_figure(json_t *object, const char *key, double value)
{
    if (value > 0 && isfinite(value))
        json_object_set_new(object, key, json_real(value));
}

static void set_count(json_t *object, const char *key, size_t value)
{
    if (value > 0)
        json_object_set_new(object, key, json_integer((json_int_t)value));
}

static void set_word(json_t *object, const char *key, const char *word)
{
    if (word)
        json_object_set_new(object, key, json_text(word));
}

/* The figures that follow from a time: that of one repetition, or the median. */
static void add_counters(json_t *object, const struct row *row, double seconds)
{
    struct row single = *row;
    single.samples = &(struct sample){.seconds = seconds};
    single.sample_count = 1;
    struct row_figures figures = row_figures(&single);
    set_figure(object, "items_per_second", (double)row->items / seconds);
    set_figure(object, "bytes_per_second", (double)row->bytes / seconds);
    set_figure(object, "speedup", figures.speedup);
    set_figure(object, "read_share", figures.read_share);
    set_figure(object, "roof_share", figures.roof_share);
}

static void describe_case(json_t *entry, const struct bench_case *of)
{
    const struct workload *workload = &of->workload;
    set_word(entry, "name", case_name(of).text);
    set_word(entry, "workload", workload_name(workload).text);
    json_t *series = json_array();
    for (unsigned bit = 0; series_names[bit]; bit++) {
        if (of->series >> bit & 1)
            json_array_append_new(series, json_string(series_names[bit]));
    }
    json_object_set_new(entry, "series", series);
    set_word(entry, "problem", problem_names[workload->problem]);
    if (workload->problem == LODE_GOLD) {
        set_word(entry, "sweep", sweep_names[workload->sweep]);
        set_word(entry, "goal", workload->goal == LODE_MIN ? "min" : "max");
    }
    set_word(entry, "cells", type_names[workload->type]);
    set_word(entry, "pattern", workload->pattern);
    set_count(entry, "rows", workload->rows);
    set_count(entry, "cols", workload->problem == LODE_FISHING ? 1 : workload->cols);
    set_count(entry, "count", workload->count > 1 ? workload->count : 1);
    set_word(entry, "task", of->path ? "path" : "score");
    set_word(entry, "kernel", of->kernel);
    set_count(entry, "ranks", (size_t)of->ranks);
}

static json_t *case_entry(const struct row *row, const struct row_figures *figures)
{
    json_t *entry = json_object();
    describe_case(entry, &row->of);
    set_word(entry, "kernel_used", row->kernel_used);
    int threads = row->threads_used > 0 ? row->threads_used : row->of.threads;
    set_count(entry, "threads", threads > 0 ? (size_t)threads : 1);
    set_word(entry, "cpus", row->cpus);
    set_count(entry, "items", row->items);
    set_count(entry, "bytes", row->bytes);
    set_count(entry, "repetitions", row->sample_count);
    set_figure(entry, "seconds", figures->median);
    if (row->sample_count > 1)
        json_object_set_new(entry, "spread", json_real(figures->spread));
    set_word(entry, "baseline", row->baseline);
    set_word(entry, "score", row->score); /* as text, since the numbers here keep eight digits */
    add_counters(entry, row, figures->median);
    if (figures->roof_share > 0)
        set_word(entry, "roof", figures->compute_share > figures->read_share ? "compute" : "read");
    set_figure(entry, "read_roof", row->read_roof);
    set_figure(entry, "compute_roof", row->compute_roof);
    set_figure(entry, "operations", row->operations);
    set_count(entry, "scratch_bytes", row->scratch_bytes);
    set_figure(entry, "communication_seconds", row->communication_seconds);
    return entry;
}

/* "threads" counts Google Benchmark's own, which is always one; OpenMP's are in the name. */
static json_t *benchmark_row(const struct row *row, size_t family, const char *aggregate,
                             struct sample sample)
{
    struct name name = case_name(&row->of);
    char full_name[sizeof name.text + 16];
    snprintf(full_name, sizeof full_name, "%s%s%s", name.text, aggregate ? "_" : "",
             aggregate ? aggregate : "");
    return json_pack("{so sI si so ss sI si ss* ss* sI sf sf ss}", "name", json_text(full_name),
                     "family_index", (json_int_t)family, "per_family_instance_index", 0, "run_name",
                     json_text(name.text), "run_type", aggregate ? "aggregate" : "iteration",
                     "repetitions", (json_int_t)row->sample_count, "threads", 1, "aggregate_name",
                     aggregate, "aggregate_unit", aggregate ? "time" : NULL, "iterations",
                     (json_int_t)sample.iterations, "real_time", sample.seconds * NANOSECONDS,
                     "cpu_time", sample.cpu_seconds * NANOSECONDS, "time_unit", "ns");
}

static bool add_aggregates(json_t *benchmarks, const struct row *row, size_t family)
{
    struct row_figures wall = row_figures(row), cpu = row_cpu_figures(row);
    uint64_t count = row->sample_count;
    json_t *mean = benchmark_row(row, family, "mean", (struct sample){count, wall.mean, cpu.mean});
    json_t *median =
        benchmark_row(row, family, "median", (struct sample){count, wall.median, cpu.median});
    json_t *deviation =
        benchmark_row(row, family, "stddev", (struct sample){count, wall.deviation, cpu.deviation});
    add_counters(median, row, wall.median);
    json_t *three = json_pack("[ooo]", mean, median, deviation);
    bool added = json_array_extend(benchmarks, three) == 0;
    json_decref(three);
    return added;
}

bool results_add(struct results *results, const struct row *row, struct error *error)
{
    json_t *cases = json_object_get(results->record, "cases");
    json_t *benchmarks = json_object_get(results->document, "benchmarks");
    size_t family = json_array_size(cases);
    struct row_figures figures = row_figures(row);
    bool added = figures.median > 0 && json_array_append_new(cases, case_entry(row, &figures)) == 0;
    for (size_t i = 0; added && i < row->sample_count; i++) {
        json_t *repetition = benchmark_row(row, family, NULL, row->samples[i]);
        json_object_set_new(repetition, "repetition_index", json_integer((json_int_t)i));
        add_counters(repetition, row, row->samples[i].seconds);
        added = json_array_append_new(benchmarks, repetition) == 0;
    }
    if (added && row->sample_count > 1)
        added = add_aggregates(benchmarks, row, family);
    return added || FAIL(error, "cannot record the times of %s", case_name(&row->of).text);
}

bool results_write(const struct results *results, const char *path, struct error *error)
{
    struct output_file output;
    if (!output_open(&output, path, error))
        return false;
    int dumped =
        json_dumpf(results->document, output.stream, JSON_INDENT(1) | JSON_REAL_PRECISION(8));
    if (dumped != 0 && !ferror(output.stream)) {
        output_abandon(&output);
        return FAIL(error, "not enough memory to write %s", path);
    }
    fputc('\n', output.stream);
    return output_commit(&output, error);
}

void results_free(struct results *results)
{
    json_decref(results->document);
    *results = (struct results){0};
}
