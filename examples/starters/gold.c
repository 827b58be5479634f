/*
 * Gold Mine, swept right: correct, slow, and yours to speed up.
 *
 *     lode grade gold gold.c
 *
 * A path starts in any cell of the first column and ends in the last. Each step goes one column
 * right, to the same row or one row up or down. Return the largest sum of the cells visited.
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
    for (size_t col = 0; col < cols; col++) {
        for (size_t row = 0; row < rows; row++) {
            size_t here = row * cols + col;
            int64_t before = 0;
            if (col > 0) {
                before = best[here - 1];
                if (row > 0 && best[here - 1 - cols] > before)
                    before = best[here - 1 - cols];
                if (row + 1 < rows && best[here - 1 + cols] > before)
                    before = best[here - 1 + cols];
            }
            best[here] = before + cells[here];
            if (col + 1 == cols && best[here] > answer)
                answer = best[here];
        }
    }
    free(best);
    return answer;
}
