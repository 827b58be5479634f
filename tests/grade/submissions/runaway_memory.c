#include "solve.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    static char *volatile blocks[400];
    for (size_t i = 0; i < 400 && !blocks[i]; i++)
        blocks[i] = memset(malloc(1 << 20), 1, 1 << 20);
    return solve(cells, rows, cols);
}
