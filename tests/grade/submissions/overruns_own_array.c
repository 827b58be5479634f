#include "solve.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    volatile char *line = malloc(cols);
    line[cols] = 0;
    free((void *)line);
    return solve(cells, rows, cols);
}
