/*
 * Gold Mine on a cylinder: correct, slow, and yours to speed up.
 *
 * A path starts in any cell of the top row and ends in the bottom row. Each step goes one row down,
 * and up to two columns to the left or right. The first column lies next to the last. Return the
 * largest sum of the cells visited.
 *
 * The grid is row-major and at least 1 x 1. Cells run from 0 to 255. The pointer may have any
 * alignment, and the bytes before and after the grid are not yours to read.
 */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    /* best[row * cols + col] is the best sum of a path that ends in that cell. */
    int64_t *best = malloc(rows * cols * sizeof *best);
    if (!best)
        abort();

    int64_t answer = 0;
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col++) {
            int64_t before = 0;
            for (size_t move = 0; move < 5 && row > 0; move++) {
                size_t from = (col + move + 2 * cols - 2) % cols;
                if (best[(row - 1) * cols + from] > before)
                    before = best[(row - 1) * cols + from];
            }
            best[row * cols + col] = before + cells[row * cols + col];
            if (row + 1 == rows && best[row * cols + col] > answer)
                answer = best[row * cols + col];
        }
    }
    free(best);
    return answer;
}
