#include "table.h"

#include "json_fields.h"
#include "quantity.h"
#include "results.h"
#include "status_line.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 100 };

#define BOLD "\033[1m"
#define YELLOW "\033[33m"
#define PLAIN "\033[0m"
#define ROW_FORMAT "  %-21.21s %8s %9s %s%7s%s %13s %8s %9s %7s %s\n"

static bool is_terminal(int descriptor)
{
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

void table_start(struct table *table, bool shown, enum colour_choice colour)
{
    const char *no_colour = getenv("NO_COLOR");
    bool welcome = is_terminal(STDOUT_FILENO) && !(no_colour && *no_colour);
    *table = (struct table){
        .shown = shown,
        .colour = colour == COLOUR_IF_TERMINAL ? welcome : colour == COLOUR_ALWAYS,
        .progress = is_terminal(STDERR_FILENO),
    };
}

static const char *style(const struct table *table, const char *code)
{
    return table->colour ? code : "";
}

/* ---- Progress ---- */

static void clear_progress(const struct table *table)
{
    if (table->progress)
        status_line_clear();
}

void table_progress(const struct table *table, const char *format, ...)
{
    if (!table->progress)
        return;
    char line[WIDTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    status_line_show("[%zu/%zu] %s", table->done, table->total, line);
}

/* ---- The table ---- */

static struct quantity format_share(double share)
{
    struct quantity quantity = {"-"};
    if (share >= 0.001)
        snprintf(quantity.text, sizeof quantity.text, "%.*f", share < 0.095 ? 3 : 2, share);
    else if (share > 0)
        quantity = (struct quantity){"<0.001"};
    return quantity;
}

void table_print_head(const struct table *table, const json_t *record)
{
    if (!table->shown)
        return;
    const json_t *machine = json_object_get(record, "machine");
    const json_t *placement = json_object_get(record, "placement");
    printf("%.50s: %.0f cores, L1 %s, L2 %s, L3 %s\n", text_at(machine, "cpu"),
           number_at(machine, "cores"), format_bytes(number_at(machine, "l1_bytes")).text,
           format_bytes(number_at(machine, "l2_bytes")).text,
           format_bytes(number_at(machine, "l3_bytes")).text);
    printf("lode %s, %.30s; pinning: %s; all threads: %.0f\n\n", text_at(machine, "version"),
           text_at(machine, "compiler"), text_at(placement, "policy"),
           number_at(placement, "all_threads"));
    printf(ROW_FORMAT, "kernel", "threads", "time", "", "spread", "", "throughput", "speed-up",
           "read roof", "binding", "roof");
    fflush(stdout);
}

static void print_heading(struct table *table, const struct row *row)
{
    struct name name = workload_name(&row->of.workload);
    if (strcmp(name.text, table->heading.text) == 0)
        return;
    table->heading = name;
    char score[WIDTH / 2] = "", note[2 * WIDTH];
    if (row->score)
        snprintf(score, sizeof score, "score %s, ", row->score);
    snprintf(note, sizeof note, "(%s; %schecked and compared with %s)",
             format_bytes((double)row->bytes).text, score, row->baseline);
    printf("%s%s%s%s%s\n", style(table, BOLD), name.text, style(table, PLAIN),
           strlen(name.text) + 2 + strlen(note) > WIDTH ? "\n  " : "  ", note);
}

/* The count that the solve used, and the one asked for where the two differ. */
static struct quantity format_threads(const struct row *row)
{
    struct quantity threads;
    if (row->of.threads > 0 && row->of.threads != row->threads_used)
        snprintf(threads.text, sizeof threads.text, "%d of %d", row->threads_used, row->of.threads);
    else
        snprintf(threads.text, sizeof threads.text, "%s%d",
                 row->of.threads == THREADS_ALL    ? "all:"
                 : row->of.threads == THREADS_AUTO ? "auto:"
                                                   : "",
                 row->threads_used);
    return threads;
}

void table_print_row(struct table *table, const struct row *row)
{
    if (!table->shown)
        return;
    clear_progress(table);
    print_heading(table, row);
    struct row_figures figures = row_figures(row);
    char kernel[WIDTH], spread[16] = "once";
    bool chosen = strcmp(row->of.kernel, "auto") == 0;
    snprintf(kernel, sizeof kernel, "%s%s%s", chosen ? "auto: " : "", row->kernel_used,
             row->of.path ? ", path" : "");
    if (row->sample_count > 1)
        snprintf(spread, sizeof spread, "%.1f%%", 100 * figures.spread);
    bool noisy = figures.spread > NOISY_SPREAD;
    const char *unit = row->of.workload.problem == LODE_FISHING ? "fish/s" : "cell/s";
    const char *roof = figures.compute_share > figures.read_share ? "compute" : "read";
    printf(ROW_FORMAT, kernel, format_threads(row).text, format_seconds(figures.median).text,
           style(table, noisy ? YELLOW : ""), spread, style(table, noisy ? PLAIN : ""),
           format_rate((double)row->items / figures.median, unit).text,
           figures.speedup > 0 ? format_number(figures.speedup, "", "x").text : "-",
           format_share(figures.read_share).text, format_share(figures.roof_share).text, roof);
    fflush(stdout);
}

/* Roofs are listed in the order measured, so each run of like ones makes a line. */
static void print_roofs(const json_t *roofs)
{
    const json_t *reads = json_object_get(roofs, "read");
    if (json_array_size(reads) == 0)
        return;
    char label[WIDTH], previous[WIDTH] = "";
    const json_t *computes = json_object_get(roofs, "compute");
    for (size_t i = 0; i < json_array_size(reads) + json_array_size(computes); i++) {
        bool reading = i < json_array_size(reads);
        const json_t *roof = reading ? json_array_get(reads, i)
                                     : json_array_get(computes, i - json_array_size(reads));
        double threads = number_at(roof, "threads");
        snprintf(label, sizeof label, "%s %s, %.0f thread%s", reading ? "read" : "add/max",
                 reading ? "GB/s" : text_at(roof, "instruction_set"), threads,
                 threads > 1 ? "s" : "");
        if (strcmp(label, previous) != 0)
            printf("%s  %-30s",
                   i ? "\n" : "\nRoofs (add/max in billions of lane operations a second)\n", label);
        memcpy(previous, label, sizeof label);
        if (reading)
            printf("%9s %7.1f", text_at(roof, "level"), number_at(roof, "bytes_per_second") / 1e9);
        else
            printf("%5.0f-bit %7.1f", number_at(roof, "lane_bits"),
                   number_at(roof, "operations_per_second") / 1e9);
    }
    putchar('\n');
}

/* ---- Messages ---- */

static void print_wrapped(const char *label, const char *text)
{
    int column = fprintf(stderr, "%s", label);
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column + 1 + length > WIDTH)
            column = fprintf(stderr, "\n ") - 1;
        column += fprintf(stderr, " %.*s", length, text);
        text += length + (text[length] == ' ');
    }
    fputc('\n', stderr);
}

void table_print_left_out(const json_t *left_out)
{
    for (size_t i = 0; i < json_array_size(left_out); i++) {
        const json_t *entry = json_array_get(left_out, i);
        char text[512];
        snprintf(text, sizeof text, "%s: %s", text_at(entry, "name"), text_at(entry, "reason"));
        print_wrapped("left out:", text);
    }
}

void table_print_foot(const struct table *table, const json_t *record)
{
    clear_progress(table);
    if (table->shown)
        print_roofs(json_object_get(record, "roofs"));
    fflush(stdout);
    table_print_left_out(json_object_get(record, "left_out"));
    const json_t *warnings = json_object_get(record, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        print_wrapped("warning:", json_string_value(json_array_get(warnings, i)));
}
