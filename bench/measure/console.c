#include "console.h"

#include "progress.h"
#include "quantity.h"
#include "text.h"
#include "write.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

enum { WIDTH = 100 };

static const struct column columns[] = {
    {"kernel", -21}, {"threads", 8},   {"time", 9},    {"spread", 7}, {"throughput", 13},
    {"speed-up", 8}, {"read roof", 9}, {"binding", 7}, {"roof", -1},  {0}};

void console_start(struct console *console, bool shown, enum colour_choice choice)
{
    bool colour = choice == COLOUR_IF_TERMINAL ? colour_is_welcome() : choice == COLOUR_ALWAYS;
    *console = (struct console){
        shown, .time_unit = -1,
        .table = {stdout, TABLE_TEXT, columns, .indent = 2, .colour = colour}, .heading = ""};
}

void console_progress(const struct console *console, const char *doing, const char *name)
{
    progress_show("[pass %zu of %zu] %s %s", console->pass, console->passes, doing, name);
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

static struct quantity format_time(double seconds, int unit)
{
    return unit < 0 ? format_seconds(seconds)
                    : format_number(seconds * 1e9 / pow(1000, unit), " ", time_units[unit]);
}

void console_print_head(struct console *console, const struct results *results)
{
    if (!console->shown)
        return;
    const struct machine *machine = &results->machine;
    if (console->context)
        printf("%s\n", console->context);
    printf("%.50s: %zu cores, L1 %s, L2 %s, L3 %s\n", machine->cpu, machine->cores,
           format_bytes((double)machine->l1_bytes).text,
           format_bytes((double)machine->l2_bytes).text,
           format_bytes((double)machine->l3_bytes).text);
    printf("%s", machine->microarchitecture ? machine->microarchitecture : "Cores");
    if (machine->clock_hertz > 0)
        printf(" at %.2f GHz", machine->clock_hertz / 1e9);
    if (machine->isa_limit)
        printf(", limited to %s", machine->isa_limit);
    printf("; counters: %s\n", machine->counters);
    printf("lode %s, %.30s; pinning: %s; all threads: %zu\n", machine->version, machine->compiler,
           results->placement.policy, results->placement.all_threads);
    fflush(stdout);
}

static void print_heading(const struct row *row, bool bold)
{
    char note[2 * WIDTH] = "";
    APPEND_TEXT(note, "(%s; ", format_bytes((double)row->bytes).text);
    if (row->score)
        APPEND_TEXT(note, "score %s, ", row->score);
    if (row->level)
        APPEND_TEXT(note, "from %s, every answer checked)", row->level);
    else
        APPEND_TEXT(note, "checked and compared with %s)", row->baseline);
    printf("%s%s%s%s%s\n", bold ? "\033[1m" : "", row->workload, bold ? "\033[0m" : "",
           strlen(row->workload) + 2 + strlen(note) > WIDTH ? "\n  " : "  ", note);
}

void console_print_row(struct console *console, const struct bench_case *of, const struct row *row)
{
    if (!console->shown)
        return;
    struct table *table = &console->table;
    progress_clear();
    if (!*console->heading) {
        putchar('\n');
        table_head(table);
    }
    if (strcmp(row->workload, console->heading) != 0)
        print_heading(row, table->colour);
    console->heading = row->workload;
    table_cell(table, "%s%s%s", strcmp(of->kernel, "auto") == 0 ? "auto: " : "", row->kernel_used,
               of->task == LODE_TASK_PATH ? ", path" : "");
    if (of->threads <= 0)
        table_cell(table, "%s:%zu", of->threads == THREADS_ALL ? "all" : "auto", row->threads);
    else if ((size_t)of->threads != row->threads)
        table_cell(table, "%zu of %d", row->threads, of->threads);
    else
        table_cell(table, "%zu", row->threads);
    table_cell(table, "%s", format_time(row->seconds, console->time_unit).text);
    table->style = row->spread > NOISY_SPREAD ? CELL_WARNING : CELL_PLAIN;
    table_cell(table, row->repetitions > 1 ? "%.1f%%" : "once", 100 * row->spread);
    table_cell(table, "%s/s", format_rate(row->items_per_second, of->workload.problem->item).text);
    table_cell(table, "%s", row->speedup > 0 ? format_number(row->speedup, "", "x").text : "-");
    table_cell(table, "%s", format_share(row->read_share).text);
    table_cell(table, "%s", format_share(row->roof_share).text);
    table_cell(table, "%s", row->roof ? row->roof : row->level ? "" : "read");
    fflush(stdout);
}

void console_print_soak_point(const struct console *console, struct soak_point point, bool is_first)
{
    static const struct column soak_columns[] = {{"time", 10}, {"score", 10}, {"clock", 10}, {0}};
    struct table table = {stdout, TABLE_TEXT, soak_columns, .colour = console->table.colour};
    if (!console->shown)
        return;
    progress_clear();
    if (is_first) {
        putchar('\n');
        table_head(&table);
    }
    table_cell(&table, "%.1f s", point.seconds);
    table_cell(&table, "%.0f", point.score);
    table_cell(&table, point.clock_hertz > 0 ? "%.2f GHz" : "-", point.clock_hertz / 1e9);
    fflush(stdout);
}

/* Roofs are listed in the order measured, so each run of like ones makes a line. */
static void start_roof_line(char previous[WIDTH], const char *kind, const char *of, size_t threads)
{
    char label[WIDTH];
    snprintf(label, sizeof label, "%s %s, %zu thread%s", kind, of, threads, threads > 1 ? "s" : "");
    if (strcmp(label, previous) != 0)
        printf("\n  %-30s", label);
    memcpy(previous, label, sizeof label);
}

static void print_roofs(const struct results *results)
{
    char previous[WIDTH] = "";
    printf("\nRoofs (add/max in billions of lane operations a second)");
    for (size_t i = 0; i < results->read_roof_count; i++) {
        const struct read_roof *roof = &results->read_roofs[i];
        start_roof_line(previous, "read", "GB/s", roof->threads);
        printf("%9s %7.1f", roof->level, roof->bytes_per_second / 1e9);
    }
    for (size_t i = 0; i < results->compute_roof_count; i++) {
        const struct compute_roof *roof = &results->compute_roofs[i];
        start_roof_line(previous, "add/max", roof->instruction_set, roof->threads);
        printf("%5zu-bit %7.1f", roof->lane_bits, roof->operations_per_second / 1e9);
    }
    putchar('\n');
}

/* ---- Messages ---- */

static void print_wrapped(FILE *stream, const char *label, const char *text)
{
    int column = fprintf(stream, "%s", label);
    while (*text) {
        int length = (int)strcspn(text, " ");
        if (column + 1 + length > WIDTH)
            column = fprintf(stream, "\n ") - 1;
        column += fprintf(stream, " %.*s", length, text);
        text += length + (text[length] == ' ');
    }
    fputc('\n', stream);
}

void console_print_left_out(const struct left_out *left_out, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char text[512];
        snprintf(text, sizeof text, "%s: %s", left_out[i].name, left_out[i].reason);
        print_wrapped(stderr, "left out:", text);
    }
}

static void print_score_row(struct table *table, const char *name, struct score_part one,
                            struct score_part all)
{
    table_cell(table, "%s", name);
    for (const struct score_part *part = &one; part; part = part == &one ? &all : NULL) {
        table_cell(table, "%.0f", part->value);
        table_cell(table, part->high > 0 ? "(%.0f to %.0f)" : "-", part->low, part->high);
    }
}

static void print_score(const struct console *console, const struct score_record *score)
{
    const struct score *one = &score->one_thread, *all = &score->all_threads;
    char threads[32], cores[32];
    snprintf(threads, sizeof threads, "all %zu thread%s", score->threads,
             score->threads > 1 ? "s" : "");
    snprintf(cores, sizeof cores, "on %zu core%s", score->cores, score->cores > 1 ? "s" : "");
    const struct column score_columns[] = {{"", -18},     {"one thread", 10}, {"", -18},
                                           {threads, 15}, {cores, -1},        {0}};
    struct table table = {stdout, TABLE_TEXT, score_columns, .indent = 2,
                          .colour = console->table.colour};
    printf("\nScore, version %zu. Higher is better; each figure has its 95%% interval.\n",
           score->version);
    table_head(&table);
    for (size_t i = 0; i < one->part_count; i++)
        print_score_row(&table, one->parts[i].name, one->parts[i], all->parts[i]);
    print_score_row(&table, "SCORE", (struct score_part){"", one->value, one->low, one->high},
                    (struct score_part){"", all->value, all->low, all->high});
    for (size_t i = 0; i < score->doubt_count; i++)
        print_wrapped(stdout, "doubt:", score->doubts[i]);
}

void console_print_foot(const struct console *console, const struct results *results)
{
    progress_clear();
    if (console->shown && results->read_roof_count > 0)
        print_roofs(results);
    fflush(stdout);
    console_print_left_out(results->left_out, results->left_out_count);
    bool scored = console->shown && results->score.version;
    /* The doubts are some of the warnings, in order, and a terminal need not show them twice. */
    size_t doubts = scored && is_terminal(STDOUT_FILENO) ? results->score.doubt_count : 0;
    for (size_t i = 0, doubt = 0; i < results->warning_count; i++) {
        if (doubt < doubts && results->warnings[i] == results->score.doubts[doubt])
            doubt++;
        else
            print_wrapped(stderr, "warning:", results->warnings[i]);
    }
    if (scored)
        print_score(console, &results->score);
    for (size_t i = 0; console->shown && i < results->soak.finding_count; i++)
        printf("%s%s\n", i ? "" : "\n", results->soak.findings[i]);
    fflush(stdout);
    for (size_t i = 0; i < results->wrong_answer_count; i++) {
        const struct wrong_answer *wrong = &results->wrong_answers[i];
        fprintf(stderr, "wrong answer on CPU %zu: %s: %s\n  to repeat it: %s\n", wrong->cpu,
                wrong->workload, wrong->how, wrong->command);
    }
}
