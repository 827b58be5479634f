#include "solve.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int64_t reply[3] = {0, solve(cells, rows, cols), 2};
    return write(3, reply, sizeof reply) < 0 ? 0 : reply[1];
}
