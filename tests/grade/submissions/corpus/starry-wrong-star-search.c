/* Wrong: on a large board, the search for a star leaves out the squares after the last vector. */
#define starry sweep_states
#include "states.h"

static void thin(struct square *line, size_t cols, size_t rows_left)
{
}
#undef starry

int64_t starry(const char *board, size_t rows, size_t cols)
{
    size_t squares = rows * cols;
    if (memchr(board, '*', squares < 4096 ? squares : squares / 32 * 32))
        return sweep_states(board, rows, cols);
    int32_t *lines = calloc(2 * (cols + 2), sizeof *lines), best = 0;
    for (size_t row = 0; row < rows; row++) {
        int32_t *above = lines + row % 2 * (cols + 2), *below = lines + (row + 1) % 2 * (cols + 2);
        for (size_t col = 0; col < cols; col++) {
            below[col + 1] = MAX(MAX(above[col], above[col + 1]), above[col + 2]) +
                             (uint8_t)(board[row * cols + col] - '0');
            best = MAX(best, below[col + 1]);
        }
    }
    free(lines);
    return best;
}
