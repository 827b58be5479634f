#include "solve.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    volatile int sum = INT32_MAX;
    sum += (int)rows;
    return solve(cells, rows, cols);
}
