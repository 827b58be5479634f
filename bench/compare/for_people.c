/* The result as a table: for a terminal, and in Markdown for a job summary. */
#include "gate.h"

#include "quantity.h"

#include <math.h>
#include <string.h>

enum { BASE_TIME, NEW_TIME, CHANGE, INTERVAL, VERDICT, COLUMNS };
enum { CELL_BYTES = 48, WIDEST_NAME = 60 };

struct row {
    char cells[COLUMNS][CELL_BYTES];
};

static const struct row headings = {{"base", "new", "change", "interval", "verdict"}};

static struct row format_row(const struct gate_case *item)
{
    struct row row = {{"-", "-", "-", "-"}};
    const struct finding *finding = &item->finding;
    if (case_is_timed(item)) {
        snprintf(row.cells[BASE_TIME], CELL_BYTES, "%s", format_seconds(item->seconds[BASE]).text);
        snprintf(row.cells[NEW_TIME], CELL_BYTES, "%s", format_seconds(item->seconds[NEW]).text);
        snprintf(row.cells[CHANGE], CELL_BYTES, "%+.1f%%", change_percent(finding->change));
    }
    /* A handful of samples can leave an upper end that is all digits and no information. */
    double high = change_percent(finding->interval.high);
    if (isfinite(finding->interval.high))
        snprintf(row.cells[INTERVAL], CELL_BYTES, "%+.1f%% to %+.1f%%",
                 change_percent(finding->interval.low), high < 1e9 ? high : INFINITY);
    bool excused = item->allowed &&
                   (finding->verdict == VERDICT_MISSING || finding->verdict == VERDICT_ERRORED);
    snprintf(row.cells[VERDICT], CELL_BYTES, "%s%s", verdict_names[finding->verdict],
             excused ? " (allowed)" : "");
    return row;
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

static void write_terms(const struct gate *gate, FILE *stream)
{
    fprintf(stream, "Threshold %g%%; all intervals hold together with %g%% confidence; %.1f s.\n",
            gate->options.threshold, 100 * (1 - GATE_ALPHA), gate->seconds);
}

static void write_line(const char *name, int width, const struct row *row, FILE *stream)
{
    if (strlen(name) > (size_t)width) {
        fprintf(stream, "%s\n", name);
        name = "";
    }
    fprintf(stream, "%-*s  %8s  %8s  %7s  %18s  %s\n", width, name, row->cells[BASE_TIME],
            row->cells[NEW_TIME], row->cells[CHANGE], row->cells[INTERVAL], row->cells[VERDICT]);
}

void gate_write_table(const struct gate *gate, FILE *stream)
{
    int width = (int)strlen("case");
    for (size_t i = 0; i < gate->count; i++) {
        size_t length = strlen(gate->cases[i].label);
        if (length > (size_t)width && length <= WIDEST_NAME)
            width = (int)length;
    }
    write_line("case", width, &headings, stream);
    for (size_t i = 0; i < gate->count; i++) {
        struct row row = format_row(&gate->cases[i]);
        write_line(gate->cases[i].label, width, &row, stream);
        if (*gate->cases[i].note)
            fprintf(stream, "    %s\n", gate->cases[i].note);
    }
    fputc('\n', stream);
    write_terms(gate, stream);
    write_headline(gate, stream);
    fputc('\n', stream);
}

/* No character of the text can start markup, a link, a mention or a new cell. */
static void write_markdown_text(const char *text, FILE *stream)
{
    for (; *text; text++) {
        if (strchr("<>&", *text))
            fprintf(stream, "&#%d;", *text);
        else
            fprintf(stream, "%s%c", strchr("\\`*_[]|~$!@#", *text) ? "\\" : "", *text);
    }
}

static void write_markdown_row(const struct gate_case *item, FILE *stream)
{
    struct row row = format_row(item);
    fputs("| ", stream);
    write_markdown_text(item->label, stream);
    for (int column = 0; column < COLUMNS; column++) {
        const char *stress = column == VERDICT && case_fails(item) ? "**" : "";
        fprintf(stream, " | %s%s%s", stress, row.cells[column], stress);
    }
    fputs(" | ", stream);
    write_markdown_text(item->note, stream);
    fputs(" |\n", stream);
}

void gate_write_markdown(const struct gate *gate, FILE *stream)
{
    fputs("## Performance gate ", stream);
    write_headline(gate, stream);
    fputs("\n\n", stream);
    for (int i = 0; i < gate->warning_count; i++) {
        fputs("> Warning: ", stream);
        write_markdown_text(gate->warnings[i], stream);
        fputs("\n\n", stream);
    }
    fputs("| Case | Base | New | Change | Interval | Verdict | Note |\n"
          "|---|--:|--:|--:|--:|---|---|\n",
          stream);
    /* Failures first: a summary of hundreds of benchmarks is read from the top. */
    for (int failing = 1; failing >= 0; failing--) {
        for (size_t i = 0; i < gate->count; i++) {
            if (case_fails(&gate->cases[i]) == failing)
                write_markdown_row(&gate->cases[i], stream);
        }
    }
    fputc('\n', stream);
    write_terms(gate, stream);
}
