/*
 * The results of harnesses other than Google Benchmark. Each is a list of entries, which become
 * rows as Google Benchmark would write them, one for each repetition.
 *
 * To add a format, write a file that defines a `struct result_format`, and list it in formats.c.
 */
#ifndef FORMATS_FORMATS_H
#define FORMATS_FORMATS_H

#include "error.h"
#include "wall_times.h"

#include <jansson.h>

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

/* Appends to `rows` those of a file in any of the formats. Lack of memory shows only in Jansson. */
bool formats_read(const json_t *root, const char *metric, json_t *rows, struct error *error);

/* Adds a repetition, and returns its row. A time is in seconds, and NAN is no figure. */
json_t *entry_add_row(const struct result_entry *entry, const char *name, double figure);

/* NAN if the value is no number. Scripts often write one as text. */
double number_or_nan(const json_t *value);

#endif
