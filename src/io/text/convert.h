/* Converting: the ways to read records against their layout. */
#ifndef IO_TEXT_CONVERT_H
#define IO_TEXT_CONVERT_H

#include "values.h"

bool read_table(struct values *values);
bool read_lists(struct values *values);

/*
 * Stores the plain numbers that come next, each with its separator, and adds them to *count. It
 * stops at the end of the line, at anything that needs read_field(), or soon after `most`.
 */
bool read_plain_numbers(struct values *values, char separator, size_t most, size_t *count);

#endif
