/*
 * The report's texts and lists. They all last until phrases_free(). Running out of memory ends the
 * program with status 2, which loses nothing, since a report is worked out before it is written.
 */
#ifndef REPORT_PHRASES_H
#define REPORT_PHRASES_H

#include "measured.h"

#include <stddef.h>

/* Zeroed. */
void *report_allocate(size_t count, size_t bytes);

/* Adds an item to a list that starts as NULL and 0. */
#define APPEND(items, count, ...)                                                                  \
    ((items) = report_grow((items), (count), sizeof(__typeof__(*(items)))),                        \
     (items)[count] = (__VA_ARGS__), (count)++)
void *report_grow(void *items, size_t count, size_t item_bytes);

void phrases_free(void);

__attribute__((format(printf, 1, 2))) const char *phrase(const char *format, ...);

static inline const char *or_empty(const char *text)
{
    return text ? text : "";
}

/* NULL counts as empty. */
bool same_text(const char *a, const char *b);

struct phrases {
    const char **all;
    size_t count;
};

/* Passes over an empty one. */
void add_phrase(struct phrases *phrases, const char *text);

const char *joined(struct phrases phrases, const char *separator);

/* "a, b and c" */
const char *listed(struct phrases phrases);

/* Three significant digits, or every whole one, as in "12,345". */
const char *figure(double value);

/* "1.25", and "1.25×" */
const char *ratio_figure(double ratio);
const char *as_multiple(double ratio);

/* "1.28 to 1.40", or "" without an interval. */
const char *span(struct measured measured);

/* "1 core", "2 cores" */
const char *counted(size_t count, const char *noun);

#endif
