#include "solve.h"

int64_t gold(const uint8_t *cells, int rows, int cols)
{
    return solve(cells, rows, cols);
}
