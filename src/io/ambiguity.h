/*
 * Rows and columns that could be something other than data, when an input's first case is written
 * as plain rows. The reader asks about a first row like that, and the writer avoids one.
 */
#ifndef IO_AMBIGUITY_H
#define IO_AMBIGUITY_H

#include "io.h"

/* Whether the rows also read as a size and its cells, which takes one or two columns. */
bool may_start_with_size(const struct input *input);

/* Whether the first row is 0, 1, 2, ..., as pandas names columns that have no names. */
bool may_start_with_names(const struct input *input);

/* Says so if a table seems to have an index or totals that nothing in it names. They stay data. */
void tell_doubts(const struct input *input, const char *file, const struct read_options *options);

#endif
