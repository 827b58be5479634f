/* The result as a table: for a terminal, and in Markdown for a job summary. */
#include "output.h"

#include "quantity.h"
#include "table.h"
#include "wall_times.h"

#include <math.h>
#include <string.h>

enum { WIDEST_NAME = 60 };

static struct quantity format_value(const struct gate *gate, double value)
{
    if (value <= 0)
        return (struct quantity){"-"};
    if (metric_is_time(gate->options.metric))
        return format_seconds(value);
    struct quantity count;
    snprintf(count.text, sizeof count.text, "%.4g", value < 2 * COUNTER_ZERO ? 0 : value);
    return count;
}

/* The cells that both tables have. */
static void write_cells(struct table *table, const struct gate *gate, const struct gate_case *item)
{
    const struct finding *finding = &item->finding;
    table_cell(table, "%s", item->label);
    for (int side = BASE; side < SIDES; side++)
        table_cell(table, "%s", format_value(gate, item->values[side]).text);
    table_cell(table, isfinite(finding->change) ? "%+.1f%%" : "-", shown_percent(finding->change));
    table_cell(table, isfinite(finding->interval.high) ? "%+.1f%% to %+.1f%%" : "-",
               shown_percent(finding->interval.low), shown_percent(finding->interval.high));
    bool excused = item->allowed && (finding->verdict == VERDICT_MISSING ||
                                     finding->verdict == VERDICT_ERRORED || item->only_base_fails);
    table->style = case_fails(item) ? CELL_WARNING : CELL_PLAIN;
    table_cell(table, "%s%s", verdict_names[finding->verdict], excused ? " (allowed)" : "");
}

/* Such as "FAIL: 9 unchanged, 1 slower". */
static void write_headline(const struct gate *gate, FILE *stream)
{
    static const char *const outcomes[] = {"PASS", "FAIL", "INCONCLUSIVE"};
    fputs(outcomes[gate_outcome(gate)], stream);
    const char *separator = ": ";
    for (int verdict = 0; verdict < VERDICT_COUNT; verdict++) {
        size_t count = gate_count(gate, (enum verdict)verdict);
        if (count) {
            fprintf(stream, "%s%zu %s", separator, count, verdict_names[verdict]);
            separator = ", ";
        }
    }
}

static void write_terms(const struct gate *gate, FILE *stream, bool markdown)
{
    size_t count = 0;
    struct finding geomean = gate_geomean(gate, &count);
    if (strcmp(gate->options.metric, "real_time") != 0 || gate->options.more_is_better) {
        fputs("The metric is ", stream);
        if (markdown)
            markdown_write(gate->metric_label, stream);
        else
            fputs(gate->metric_label, stream);
        fprintf(stream, ", and %s is better.\n", gate->options.more_is_better ? "more" : "less");
    }
    if (count) {
        fprintf(stream, "Geometric mean of %zu change%s: %+.1f%%", count, count == 1 ? "" : "s",
                shown_percent(geomean.change));
        fprintf(stream, isfinite(geomean.interval.high) ? " (%+.1f%% to %+.1f%%).\n" : ".\n",
                shown_percent(geomean.interval.low), shown_percent(geomean.interval.high));
    }
    fprintf(stream, "Threshold %g%%; each interval holds with %g%% confidence; %.1f s.\n",
            gate->options.threshold, 100 * (1 - GATE_ALPHA), gate->seconds);
}

void gate_write_table(const struct gate *gate, FILE *stream)
{
    int width = (int)strlen("case");
    for (size_t i = 0; i < gate->count; i++) {
        size_t length = strlen(gate->cases[i].label);
        if (length > (size_t)width && length <= WIDEST_NAME)
            width = (int)length;
    }
    const struct column columns[] = {{"case", -width}, {"base", 8},     {"new", 8}, {"change", 7},
                                     {"interval", 18}, {"verdict", -1}, {0}};
    struct table table = {stream, TABLE_TEXT, columns, .gap = 1};
    table_head(&table);
    for (size_t i = 0; i < gate->count; i++) {
        write_cells(&table, gate, &gate->cases[i]);
        if (*gate->cases[i].note)
            fprintf(stream, "    %s\n", gate->cases[i].note);
    }
    fputc('\n', stream);
    write_terms(gate, stream, false);
    write_headline(gate, stream);
    fputc('\n', stream);
}

void gate_write_markdown(const struct gate *gate, FILE *stream)
{
    fputs("## Performance gate ", stream);
    write_headline(gate, stream);
    fputs("\n\n", stream);
    for (size_t i = 0; i < gate->warning_count; i++) {
        fputs("> Warning: ", stream);
        markdown_write(gate->warnings[i], stream);
        fputs("\n\n", stream);
    }
    static const struct column columns[] = {
        {"Case", -1},    {"Base", 1},     {"New", 1},   {"Change", 1},
        {"Interval", 1}, {"Verdict", -1}, {"Note", -1}, {0}};
    struct table table = {stream, TABLE_MARKDOWN, .columns = columns};
    table_head(&table);
    /* Failures first: a summary of hundreds of benchmarks is read from the top. */
    for (int failing = 1; failing >= 0; failing--) {
        for (size_t i = 0; i < gate->count; i++) {
            if (case_fails(&gate->cases[i]) != failing)
                continue;
            write_cells(&table, gate, &gate->cases[i]);
            table_cell(&table, "%s", gate->cases[i].note);
        }
    }
    fputc('\n', stream);
    write_terms(gate, stream, true);
}
