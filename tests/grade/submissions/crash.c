#include "solve.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    volatile int64_t *wild = (int64_t *)(uintptr_t)(8 * rows);
    return *wild + solve(cells, rows, cols);
}
