/* Wrong: a square keeps the 128 states with the highest scores. */
#include "states.h"

static void thin(struct square *line, size_t cols, size_t rows_left)
{
    for (size_t col = 0; col < cols; col++)
        keep_range(&line[col], MAX(line[col].count - 128, 0), MIN(line[col].count, 128));
}
