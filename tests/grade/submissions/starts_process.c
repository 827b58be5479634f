#include "solve.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    static pid_t child = -1;
    if (child < 0 && (child = fork()) == 0)
        _exit(0);
    return solve(cells, rows, cols);
}
