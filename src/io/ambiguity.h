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

/* Whether a line at an edge of the grid holds years or serial numbers. */
enum grid_edge { FIRST_ROW, FIRST_COLUMN, LAST_COLUMN };
bool may_have_labels(const struct input *input, enum grid_edge edge);

/* Whether the first column counts the rows. `named_apart` if it has a name of its own. */
bool may_start_with_index(const struct input *input, bool named_apart);

/* Whether the last row, or else the last column, is the sum of the others. */
bool may_end_with_totals(const struct input *input, bool last_row, bool named);

/* Whether any of those three holds for rows without names. */
bool raises_doubt(const struct input *input);

/* Fails for a batch that has the shape of an image with 1, 3 or 4 channels. */
bool check_not_image(const struct problem *problem, size_t count, size_t rows, size_t cols,
                     struct error *error);

#endif
