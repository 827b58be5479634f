/* The rules. It solves every input that is tried, so it is plain but not wasteful. */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

enum { REACH = 2 };

static size_t right_of(size_t col, size_t cols)
{
    return col + 1 == cols ? 0 : col + 1;
}

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int64_t *scores = calloc(2 * cols, sizeof *scores), answer = 0;
    if (!scores)
        abort();
    for (size_t row = 0; row < rows; row++) {
        const int64_t *above = scores + row % 2 * cols;
        int64_t *below = scores + (row + 1) % 2 * cols;
        size_t leftmost = (cols - 1) * REACH % cols;
        for (size_t col = 0; col < cols; col++, leftmost = right_of(leftmost, cols)) {
            int64_t before = 0;
            for (size_t move = 0, from = leftmost; move <= 2 * (size_t)REACH; move++) {
                before = above[from] > before ? above[from] : before;
                from = right_of(from, cols);
            }
            below[col] = before + cells[row * cols + col];
            answer = below[col] > answer ? below[col] : answer; /* no cell is negative */
        }
    }
    free(scores);
    return answer;
}
