#include "solve.h"

/* A submission may keep a main() of its own. */
int main(void)
{
    return 1;
}

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    return solve(cells, rows, cols);
}
