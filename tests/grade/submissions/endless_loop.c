#include "solve.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    for (time_t start = time(NULL); time(NULL) < start + 20;)
        continue;
    return solve(cells, rows, cols);
}
