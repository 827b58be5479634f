/*
 * Every text here is a case name or a kernel name. Those start with a letter and hold only letters,
 * digits and "/:._-", so no spreadsheet takes one for a formula and none needs quoting.
 */
#include "export.h"

#include "json_fields.h"
#include "output_file.h"
#include "quantity.h"

#include <string.h>

static bool write_csv(const struct results *results, FILE *stream)
{
    static const char *const columns[] = {"name",
                                          "problem",
                                          "sweep",
                                          "goal",
                                          "cells",
                                          "pattern",
                                          "rows",
                                          "cols",
                                          "count",
                                          "task",
                                          "kernel",
                                          "kernel_used",
                                          "threads",
                                          "repetitions",
                                          "seconds",
                                          "spread",
                                          "items_per_second",
                                          "bytes_per_second",
                                          "baseline",
                                          "speedup",
                                          "read_share",
                                          "roof",
                                          "roof_share",
                                          "scratch_bytes",
                                          NULL};
    for (const char *const *column = columns; *column; column++)
        fprintf(stream, "%s%c", *column, column[1] ? ',' : '\n');
    const json_t *cases = json_object_get(results->record, "cases");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *entry = json_array_get(cases, i);
        for (const char *const *column = columns; *column; column++) {
            const json_t *value = json_object_get(entry, *column);
            if (json_is_number(value))
                fprintf(stream, json_is_real(value) ? "%.6g" : "%.0f", json_number_value(value));
            fprintf(stream, "%s%c", text_at(entry, *column), column[1] ? ',' : '\n');
        }
    }
    return true;
}

static bool write_markdown(const struct results *results, FILE *stream)
{
    fputs("| Case | Threads | Time | Spread | Gitem/s | Speed-up | Over | Read roof | Binding roof "
          "|\n"
          "|---|--:|--:|--:|--:|--:|---|--:|---|\n",
          stream);
    const json_t *cases = json_object_get(results->record, "cases");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *entry = json_array_get(cases, i);
        char spread[32] = "once";
        if (json_object_get(entry, "spread"))
            snprintf(spread, sizeof spread, "%.1f%%", 100 * number_at(entry, "spread"));
        fprintf(stream, "| `%s` | %.0f | %s | %s | %.3g | %.2fx | %s | %.3f | %.3f %s |\n",
                text_at(entry, "name"), number_at(entry, "threads"),
                format_seconds(number_at(entry, "seconds")).text, spread,
                number_at(entry, "items_per_second") / 1e9, number_at(entry, "speedup"),
                text_at(entry, "baseline"), number_at(entry, "read_share"),
                number_at(entry, "roof_share"), text_at(entry, "roof"));
    }
    if (json_is_true(json_object_get(results->record, "partial")))
        fputs("\nPartial: the run ended early.\n", stream);
    return true;
}

static bool is_median_row(const json_t *row)
{
    return strcmp(text_at(row, "aggregate_name"), "median") == 0 ||
           number_at(row, "repetitions") == 1;
}

/* Dashboards judge every row that they are given, so each case gets one, dressed as a plain run. */
static bool write_dashboard(const struct results *results, FILE *stream)
{
    json_t *medians = json_array();
    const json_t *rows = json_object_get(results->document, "benchmarks");
    bool whole = true;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        if (!is_median_row(json_array_get(rows, i)))
            continue;
        json_t *row = json_copy(json_array_get(rows, i));
        json_object_del(row, "aggregate_name");
        json_object_del(row, "aggregate_unit");
        json_object_update_new(
            row, json_pack("{sO ss si si}", "name", json_object_get(row, "run_name"), "run_type",
                           "iteration", "repetitions", 1, "repetition_index", 0));
        whole &= json_array_append_new(medians, row) == 0;
    }
    json_t *document = json_pack(
        "{sO so}", "context", json_object_get(results->document, "context"), "benchmarks", medians);
    whole &= json_dumpf(document, stream, JSON_INDENT(1) | JSON_REAL_PRECISION(8)) == 0;
    fputc('\n', stream);
    json_decref(document);
    return whole;
}

static const struct form {
    const char *ending;
    bool (*write)(const struct results *results, FILE *stream);
} forms[] = {{".csv", write_csv}, {".md", write_markdown}, {".json", write_dashboard}};

static const struct form *form_of(const char *path, struct error *error)
{
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < sizeof forms / sizeof *forms; i++) {
        if (strcmp(ending, forms[i].ending) == 0)
            return &forms[i];
    }
    error_set(error, "--export takes a name that ends in .csv, .md or .json, not '%s'", path);
    return NULL;
}

bool export_check(const char *path, struct error *error)
{
    return form_of(path, error) && output_check(path, error);
}

bool export_write(const struct results *results, const char *path, struct error *error)
{
    const struct form *form = form_of(path, error);
    struct output_file output;
    if (!form || !output_open(&output, path, error))
        return false;
    if (form->write(results, output.stream) || ferror(output.stream))
        return output_commit(&output, error);
    output_abandon(&output);
    return FAIL(error, "not enough memory to write %s", path);
}
