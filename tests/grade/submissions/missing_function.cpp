#include "solve.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    return solve(cells, rows, cols);
}
