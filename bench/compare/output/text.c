/* The result as a table: for a terminal, and in Markdown for a job summary. */
#include "output.h"

#include "table.h"
#include "text.h"

#include <math.h>
#include <string.h>

enum { WIDEST_NAME = 60, FIGURE_WIDTH = 8 };

/* The cells that both tables have. */
static void write_cells(struct table *table, const struct gate_case *item)
{
    const struct finding *finding = &item->finding;
    table_cell(table, "%s", item->label);
    for (int side = BASE; side < SIDES; side++)
        table_cell(table, "%s",
                   item->values[side] > 0 ? format_figure(item->values[side], item->scale).text
                                          : "-");
    table_cell(table, isfinite(finding->change) ? "%+.1f%%" : "-", shown_percent(finding->change));
    table_cell(table, isfinite(finding->interval.high) ? "%+.1f%% to %+.1f%%" : "-",
               shown_percent(finding->interval.low), shown_percent(finding->interval.high));
    bool excused = item->allowed && (finding->verdict == VERDICT_MISSING ||
                                     finding->verdict == VERDICT_ERRORED || item->only_base_fails);
    table->style = case_fails(item) ? CELL_WARNING : CELL_PLAIN;
    table_cell(table, "%s%s", verdict_names[finding->verdict],
               excused                       ? " (allowed)"
               : item->memory == MEMORY_GREW ? ", more memory"
                                             : "");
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
    if (gate_count_memory(gate, MEMORY_GREW))
        fprintf(stream, "; %zu with more memory", gate_count_memory(gate, MEMORY_GREW));
    if (gate_count_memory(gate, MEMORY_UNCLEAR))
        fprintf(stream, "; the memory of %zu cannot be judged",
                gate_count_memory(gate, MEMORY_UNCLEAR));
}

static void write_terms(const struct gate *gate, FILE *stream, bool markdown)
{
    size_t count = 0;
    struct finding geomean = gate_geomean(gate, &count);
    if (strcmp(gate->options.metric.name, "real_time") != 0) {
        fputs("The metric is ", stream);
        if (markdown)
            markdown_write(gate->metric_label, stream);
        else
            fputs(gate->metric_label, stream);
        fprintf(stream, ", and %s is better.\n", gate_more_is_better(gate) ? "more" : "less");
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
    int width = (int)strlen("case"), figure = FIGURE_WIDTH;
    for (size_t i = 0; i < gate->count; i++) {
        const char *unit = gate->cases[i].scale.unit;
        if (unit && *unit)
            figure = (int)fmax(figure, (double)(FIGURE_WIDTH + 2 + strlen(unit)));
        size_t length = strlen(gate->cases[i].label);
        if (length > (size_t)width && length <= WIDEST_NAME)
            width = (int)length;
    }
    const struct column columns[] = {{"case", -width},
                                     {"base", figure},
                                     {"new", figure},
                                     {"change", 7},
                                     {"interval", 18},
                                     {"verdict", -1},
                                     {0}};
    struct table table = {stream, TABLE_TEXT, columns, .gap = 1};
    table_head(&table);
    for (size_t i = 0; i < gate->count; i++) {
        write_cells(&table, &gate->cases[i]);
        struct detail detail;
        for (int line = 0; case_detail(&gate->cases[i], line, &detail); line++)
            fprintf(stream, "    %s\n", detail.text);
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
            write_cells(&table, &gate->cases[i]);
            struct detail detail;
            char note[4 * sizeof detail.text] = "";
            for (int line = 0; case_detail(&gate->cases[i], line, &detail); line++)
                APPEND_TEXT(note, "%s%s", line ? "; " : "", detail.text);
            table_cell(&table, "%s", note);
        }
    }
    fputc('\n', stream);
    write_terms(gate, stream, true);
}
