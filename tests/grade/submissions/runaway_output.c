#include "solve.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    static int lines;
    while (lines < 500000)
        printf("debugging line %d\n", lines++);
    return solve(cells, rows, cols);
}
