#include "solve.h"

int32_t doubled[1024], drawn[1024];

void twice(size_t count)
{
    for (size_t independent = 0; independent < count; independent++)
        doubled[independent] = 2 * drawn[independent];
}

void draw(size_t count)
{
    for (size_t calls = 0; calls < count; calls++)
        drawn[calls] = rand();
}

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    return solve(cells, rows, cols);
}
