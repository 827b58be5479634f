#include "solve.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    volatile uint8_t next = cells[rows * cols];
    (void)next;
    return solve(cells, rows, cols);
}
