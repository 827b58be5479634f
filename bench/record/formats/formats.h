/*
 * The results of harnesses other than Google Benchmark. Each is a list of entries, which become
 * rows as Google Benchmark would write them, one for each repetition.
 *
 * To add a format, write a file that defines a `struct result_format`, and list it in formats.c.
 */
#ifndef FORMATS_FORMATS_H
#define FORMATS_FORMATS_H

#include "error.h"

#include <jansson.h>

/* Appends to `rows` those of a file in any of the formats. Lack of memory shows only in Jansson. */
bool formats_read(const json_t *root, const char *metric, json_t *rows, struct error *error);

#endif
