/* What the reader of one format is given, and what it makes. */
#ifndef FORMATS_ENTRY_H
#define FORMATS_ENTRY_H

#include "wall_times.h"

struct result_entry {
    const json_t *members;
    const json_t *previous; /* the entry before it, or NULL */
    const char *metric;
    json_t *rows; /* so far */
    int place;    /* which tells it from other entries of its name, or -1 */
};

struct result_format {
    const char *key; /* a member that marks its entries */
    bool (*add_rows)(const struct result_entry *entry, struct error *error);
    bool has_namesakes; /* entries of one name are different benchmarks, and not repetitions */
};

/* Adds a repetition, and returns its row. A time is in seconds, and NAN is no figure. */
json_t *entry_add_row(const struct result_entry *entry, const char *name, double figure);

/* NAN if the value is no number. Scripts often write one as text. */
double number_or_nan(const json_t *value);

#endif
