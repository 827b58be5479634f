/*
 * Gold Mine, swept down: correct, slow, and yours to speed up.
 *
 *     lode grade gold gold_down.c --sweep down
 *
 * A path starts in any cell of the top row and ends in the bottom row. Each step goes one row down,
 * to the same column or one to the left or right. Return the largest sum of the cells visited.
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
            size_t here = row * cols + col;
            int64_t before = 0;
            if (row > 0) {
                before = best[here - cols];
                if (col > 0 && best[here - cols - 1] > before)
                    before = best[here - cols - 1];
                if (col + 1 < cols && best[here - cols + 1] > before)
                    before = best[here - cols + 1];
            }
            best[here] = before + cells[here];
            if (row + 1 == rows && best[here] > answer)
                answer = best[here];
        }
    }
    free(best);
    return answer;
}
