/* What a person sees of a run: a table within 100 columns, and a line of progress on a terminal. */
#ifndef MEASURE_CONSOLE_H
#define MEASURE_CONSOLE_H

#include "results.h"
#include "table.h"

enum colour_choice { COLOUR_IF_TERMINAL, COLOUR_ALWAYS, COLOUR_NEVER };

struct console {
    bool shown;          /* false when standard output carries a file */
    int time_unit;       /* an index of time_units, or -1 for the one that suits each time */
    const char *context; /* the user's "key=value,...", or NULL */
    struct table table;
    size_t pass, passes; /* for the line of progress */
    const char *heading; /* the workload of the latest row */
};

void console_start(struct console *console, bool shown, enum colour_choice choice);

/* Such as "timing", and the name of a case. */
void console_progress(const struct console *console, const char *doing, const char *name);

/* The foot has the roofs, any score or findings and, on standard error, what was left out and the
 * warnings. */
void console_print_head(struct console *console, const struct results *results);
void console_print_row(struct console *console, const struct bench_case *of, const struct row *row);
void console_print_soak_point(const struct console *console, struct soak_point point,
                              bool is_first);
void console_print_foot(const struct console *console, const struct results *results);

void console_print_left_out(const struct left_out *left_out, size_t count);

#endif
