/* What a person sees of a run: a table within 100 columns, and a line of progress on a terminal. */
#ifndef MEASURE_TABLE_H
#define MEASURE_TABLE_H

#include "row.h"

#include <jansson.h>

enum colour_choice { COLOUR_IF_TERMINAL, COLOUR_ALWAYS, COLOUR_NEVER };

struct table {
    bool shown; /* false when standard output carries a file */
    bool colour;
    bool progress;
    size_t done; /* cases, for the line of progress */
    size_t total;
    struct name heading; /* the workload of the latest row */
};

void table_start(struct table *table, bool shown, enum colour_choice colour);

/* Replaces the line of progress on standard error. */
__attribute__((format(printf, 2, 3))) void table_progress(const struct table *table,
                                                          const char *format, ...);

/* `record` is the results' own. The foot has the roofs and, on standard error, the warnings. */
void table_print_head(const struct table *table, const json_t *record);
void table_print_row(struct table *table, const struct row *row);
void table_print_foot(const struct table *table, const json_t *record);

/* Tells on standard error of the cases in a "left_out" list. */
void table_print_left_out(const json_t *left_out);

#endif
