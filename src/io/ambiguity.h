/*
 * First rows that could be a header as well as data, when an input's first case is written as plain
 * rows. The reader asks about them, and the writer avoids them.
 */
#ifndef IO_AMBIGUITY_H
#define IO_AMBIGUITY_H

#include "input.h"

/* Whether the rows also read as a size and its cells, which takes one or two columns. */
bool may_start_with_size(const struct input *input);

/* Whether the first row is 0, 1, 2, ..., as pandas names columns that have no names. */
bool may_start_with_names(const struct input *input);

#endif
