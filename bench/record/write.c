#include "write.h"

#include "output_file.h"
#include "schema.h"

#include <math.h>
#include <string.h>

const char *const time_units[] = {"ns", "us", "ms", "s", NULL};

/* As with_entry(), for objects. */
static json_t *with_members(json_t *object, json_t *members)
{
    if (json_object_update_new(object, members) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *placement_to_json(const struct placement_record *placement)
{
    return schema_to_json(placement_schema, placement);
}

json_t *context_to_json(const struct results *results, const char *pairs)
{
    json_t *record = with_members(json_pack("{si}", "format", RESULTS_FORMAT),
                                  schema_to_json(results_schema, results));
    if (!results->placement.policy)
        json_object_del(record, "placement");
    if (!results->score.version)
        json_object_del(record, "score");
    if (!results->soak.threads)
        json_object_del(record, "soak");
    if (!results->wrong_answer_count)
        json_object_del(record, "wrong_answers");
    if (!results->grade.verdict)
        json_object_del(record, "grade");
    const double *load = results->context.load_avg;
    json_t *json = with_members(
        schema_to_json(context_schema, &results->context),
        json_pack("{s[fff] so}", "load_avg", load[0], load[1], load[2], "lode", record));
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
