/* First rows that could be a header as well as data. The reader asks; the writer avoids them. */
#ifndef IO_DOUBT_H
#define IO_DOUBT_H

#include "input.h"

/* Whether a grid of one or two columns, written plainly, also reads as a size and its cells. */
bool grid_may_start_with_size(const lode_grid *grid, int decimals);

/* Whether the first fish, written as "N 2", also reads as the size of a table of N fish. */
bool fish_may_start_with_size(const lode_fish *fish, int decimals);

/* Whether the first row is 0, 1, 2, ..., as pandas names columns that have no names. */
bool grid_may_start_with_names(const lode_grid *grid, int decimals);
bool fish_may_start_with_names(const lode_fish *fish, int decimals);

#endif
