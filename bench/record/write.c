#include "write.h"

#include "output_file.h"
#include "schema.h"

#include <math.h>
#include <string.h>

const char *const time_units[] = {"ns", "us", "ms", "s", NULL};

/*
 * These two take over both their arguments, and give NULL if either is NULL or memory runs out. So
 * a failure anywhere reaches the top.
 */
static json_t *with_members(json_t *object, json_t *members)
{
    if (json_object_update_new(object, members) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *with_entry(json_t *list, json_t *entry)
{
    if (json_array_append_new(list, entry) == 0)
        return list;
    json_decref(list);
    return NULL;
}

static json_t *list_to_json(const struct member *schema, const void *items, size_t count,
                            size_t item_bytes)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = with_entry(list, schema_to_json(schema, (const char *)items + i * item_bytes));
    return list;
}
#define LIST_TO_JSON(schema, items, count) list_to_json((schema), (items), (count), sizeof *(items))

/* ---- lode's record ---- */

json_t *placement_to_json(const struct placement_record *placement)
{
    json_t *cpus = json_array();
    for (size_t i = 0; i < placement->cpu_count; i++)
        cpus = with_entry(cpus, json_integer(placement->cpus[i]));
    return with_members(schema_to_json(placement_schema, placement),
                        json_pack("{so}", "cpus", cpus));
}

static json_t *row_to_json(const struct row *row)
{
    json_t *series = json_array();
    for (unsigned bit = 0; series_names[bit]; bit++) {
        if (row->series >> bit & 1)
            series = with_entry(series, json_string(series_names[bit]));
    }
    return with_members(schema_to_json(row_schema, row), json_pack("{so}", "series", series));
}

static json_t *record_to_json(const struct results *results)
{
    json_t *warnings = json_array(), *cases = json_array();
    for (size_t i = 0; i < results->warning_count; i++)
        warnings = with_entry(warnings, json_text(results->warnings[i]));
    for (size_t i = 0; i < results->row_count; i++)
        cases = with_entry(cases, row_to_json(&results->rows[i]));
    json_t *reads = LIST_TO_JSON(read_roof_schema, results->read_roofs, results->read_roof_count);
    json_t *computes =
        LIST_TO_JSON(compute_roof_schema, results->compute_roofs, results->compute_roof_count);
    json_t *left_out = LIST_TO_JSON(left_out_schema, results->left_out, results->left_out_count);

    json_t *record = with_members(json_pack("{si}", "format", RESULTS_FORMAT),
                                  schema_to_json(results_schema, results));
    record = with_members(record, json_pack("{so s{so so} so so so}", "machine",
                                            schema_to_json(machine_schema, &results->machine),
                                            "roofs", "read", reads, "compute", computes, "warnings",
                                            warnings, "left_out", left_out, "cases", cases));
    if (results->placement.policy)
        record = with_members(
            record, json_pack("{so}", "placement", placement_to_json(&results->placement)));
    const struct grade_record *grade = &results->grade;
    if (!grade->verdict)
        return record;
    json_t *parts = LIST_TO_JSON(grade_part_schema, grade->parts, grade->part_count);
    json_t *graded =
        with_members(schema_to_json(grade_schema, grade), json_pack("{so}", "parts", parts));
    return with_members(record, json_pack("{so}", "grade", graded));
}

/* ---- Google Benchmark's parts ---- */

static json_t *context_to_json(const struct results *results, const char *pairs)
{
    const struct context *context = &results->context;
    const double *load = context->load_avg;
    json_t *json = with_members(
        schema_to_json(context_schema, context),
        json_pack("{so s[fff] so}", "caches",
                  LIST_TO_JSON(cache_schema, context->caches, context->cache_count), "load_avg",
                  load[0], load[1], load[2], "lode", record_to_json(results)));
    char *copy = pairs ? strdup(pairs) : NULL;
    for (char *rest = copy, *value; (value = strsep(&rest, ","));) {
        const char *key = strsep(&value, "=");
        if (!json_object_get(json, key))
            json_object_set_new(json, key, json_text(value));
    }
    free(copy);
    return json;
}

/* The figures that follow from a time, which the row has for its median. */
static json_t *counters(const struct row *row, double seconds)
{
    const char *const keys[] = {"items_per_second", "bytes_per_second", "speedup", "read_share",
                                "roof_share"};
    const double figures[] = {row->items_per_second, row->bytes_per_second, row->speedup,
                              row->read_share, row->roof_share};
    json_t *json = json_object();
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        if (figures[i] > 0 && seconds > 0)
            json =
                with_members(json, json_pack("{sf}", keys[i], figures[i] * row->seconds / seconds));
    }
    return json;
}

/* "threads" counts Google Benchmark's own, which is always one; OpenMP's are in the name. */
static json_t *benchmark_row(const struct row *row, size_t family, const char *aggregate,
                             struct sample sample, const struct result_form *form)
{
    double units = 1e9 / pow(1000, form->time_unit);
    size_t repetitions = form->rows == ROWS_MEDIANS ? 1 : row->repetitions;
    return json_pack("{ss++ sI si ss ss sI si ss* ss* sI sf sf ss}", "name", row->name,
                     aggregate ? "_" : "", aggregate ? aggregate : "", "family_index",
                     (json_int_t)family, "per_family_instance_index", 0, "run_name", row->name,
                     "run_type", aggregate ? "aggregate" : "iteration", "repetitions",
                     (json_int_t)repetitions, "threads", 1, "aggregate_name", aggregate,
                     "aggregate_unit", aggregate ? "time" : NULL, "iterations",
                     (json_int_t)sample.iterations, "real_time", sample.seconds * units, "cpu_time",
                     sample.cpu_seconds * units, "time_unit", time_units[form->time_unit]);
}

static json_t *repetition_row(const struct row *row, size_t family, size_t index,
                              struct sample sample, const struct result_form *form)
{
    json_t *json = with_members(benchmark_row(row, family, NULL, sample, form),
                                json_pack("{sI}", "repetition_index", (json_int_t)index));
    return with_members(json, counters(row, sample.seconds));
}

static json_t *with_rows_of(json_t *list, const struct row *row, size_t family,
                            const struct result_form *form)
{
    size_t count = row->repetitions;
    for (size_t i = 0; i < count && (count == 1 || form->rows == ROWS_ALL); i++)
        list = with_entry(list, repetition_row(row, family, i, row->samples[i], form));
    if (count == 1)
        return list;
    struct sample_summary wall = samples_summarise(row->samples, count, false);
    struct sample_summary cpu = samples_summarise(row->samples, count, true);
    struct sample mean = {count, wall.mean, cpu.mean}, median = {count, wall.median, cpu.median};
    struct sample deviation = {count, wall.deviation, cpu.deviation};
    if (form->rows == ROWS_MEDIANS)
        return with_entry(list, repetition_row(row, family, 0, median, form));
    list = with_entry(list, benchmark_row(row, family, "mean", mean, form));
    list = with_entry(list, with_members(benchmark_row(row, family, "median", median, form),
                                         counters(row, wall.median)));
    return with_entry(list, benchmark_row(row, family, "stddev", deviation, form));
}

bool results_print(const struct results *results, const struct result_form *form, FILE *stream)
{
    if (results->pool.failed)
        return false;
    json_t *benchmarks = json_array();
    for (size_t i = 0; i < results->row_count; i++)
        benchmarks = with_rows_of(benchmarks, &results->rows[i], i, form);
    json_t *document = json_pack("{so so}", "context", context_to_json(results, form->context),
                                 "benchmarks", benchmarks);
    bool printed = json_dumpf(document, stream, JSON_INDENT(1) | JSON_REAL_PRECISION(8)) == 0;
    json_decref(document);
    return printed && fputc('\n', stream) != EOF;
}

bool results_write(const struct results *results, const char *path, const struct result_form *form,
                   struct error *error)
{
    struct output_file output;
    if (!output_open(&output, path, error))
        return false;
    if (results_print(results, form, output.stream) || ferror(output.stream))
        return output_commit(&output, error);
    output_abandon(&output);
    return FAIL(error, "not enough memory to write %s", path);
}
