#include "export.h"

#include "output_file.h"
#include "quantity.h"
#include "schema.h"
#include "table.h"
#include "write.h"

#include <string.h>

/* The headings are the keys of a row in the result file. */
static bool write_csv(const struct results *results, FILE *stream)
{
    /* clang-format off */
    static const struct column columns[] = {
        {"name", 0}, {"problem", 0}, {"sweep", 0}, {"goal", 0}, {"cells", 0}, {"pattern", 0},
        {"rows", 0}, {"cols", 0}, {"count", 0}, {"task", 0}, {"kernel", 0}, {"kernel_used", 0},
        {"threads", 0}, {"repetitions", 0}, {"seconds", 0}, {"spread", 0}, {"items_per_second", 0},
        {"bytes_per_second", 0}, {"baseline", 0}, {"speedup", 0}, {"read_share", 0}, {"roof", 0},
        {"roof_share", 0}, {"scratch_bytes", 0}, {0}};
    /* clang-format on */
    struct table table = {stream, TABLE_CSV, .columns = columns};
    table_head(&table);
    for (size_t i = 0; i < results->row_count; i++) {
        json_t *row = schema_to_json(row_schema, &results->rows[i]);
        if (!row)
            return false;
        for (const struct column *column = columns; column->heading; column++) {
            const json_t *value = json_object_get(row, column->heading);
            if (json_is_number(value))
                table_cell(&table, json_is_real(value) ? "%.6g" : "%.0f", json_number_value(value));
            else
                table_cell(&table, "%s", value ? json_string_value(value) : "");
        }
        json_decref(row);
    }
    return true;
}

static bool write_markdown(const struct results *results, FILE *stream)
{
    static const struct column columns[] = {
        {"Case", -1},    {"Threads", 1}, {"Time", 1},      {"Spread", 1},        {"Gitem/s", 1},
        {"Speed-up", 1}, {"Over", -1},   {"Read roof", 1}, {"Binding roof", -1}, {0}};
    struct table table = {stream, TABLE_MARKDOWN, .columns = columns};
    table_head(&table);
    for (size_t i = 0; i < results->row_count; i++) {
        const struct row *row = &results->rows[i];
        table.style = CELL_CODE; /* a name holds only letters, digits and "/:._-" */
        table_cell(&table, "%s", row->name);
        table_cell(&table, "%zu", row->threads);
        table_cell(&table, "%s", format_seconds(row->seconds).text);
        table_cell(&table, row->repetitions > 1 ? "%.1f%%" : "once", 100 * row->spread);
        table_cell(&table, "%.3g", row->items_per_second / 1e9);
        table_cell(&table, "%.2fx", row->speedup);
        table_cell(&table, "%s", row->baseline);
        table_cell(&table, "%.3f", row->read_share);
        table_cell(&table, "%.3f %s", row->roof_share, row->roof ? row->roof : "");
    }
    if (results->partial)
        fputs("\nPartial: the run ended early.\n", stream);
    return true;
}

static bool write_dashboard(const struct results *results, FILE *stream)
{
    return results_print(results, &(struct result_form){.rows = ROWS_MEDIANS}, stream);
}

/* A dashboard's file is a result file without repetitions, and must not replace one with them. */
static const struct export_form {
    const char *ending;
    bool (*write)(const struct results *results, FILE *stream);
    struct file_kind kind;
} forms[] = {
    {".csv",
     write_csv,
     {"an exported CSV", .start = "^name,problem,sweep,[a-z_,]*,scratch_bytes\n"}},
    {".md",
     write_markdown,
     {"an exported table", .start = "^[|] Case [|] Threads [|] Time ", .partial = "\nPartial: "}},
    {".json", write_dashboard,
     RESULT_FILES("lode bench", .name = "an exported JSON file", .lacks = "\"aggregate_name\"")}};

static const struct export_form *form_of(const char *path, struct error *error)
{
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < sizeof forms / sizeof *forms; i++) {
        if (strcmp(ending, forms[i].ending) == 0)
            return &forms[i];
    }
    error_set(error, "--export takes a name that ends in .csv, .md or .json, not '%s'", path);
    return NULL;
}

const struct file_kind *export_kind(const char *name, struct error *error)
{
    const struct export_form *form = form_of(name, error);
    return form ? &form->kind : NULL;
}

bool export_write(const struct results *results, const char *name, const char *path,
                  struct error *error)
{
    const struct export_form *form = form_of(name, error);
    struct output_file output;
    if (!form || !output_open(&output, path, error))
        return false;
    if ((!results->pool.failed && form->write(results, output.stream)) || ferror(output.stream))
        return output_commit(&output, error);
    output_abandon(&output);
    return FAIL(error, "not enough memory to write %s", path);
}
