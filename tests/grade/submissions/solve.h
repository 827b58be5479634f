/*
 * A correct Gold Mine, swept down, for each faulty submission to spoil.
 * Every fault is bounded, so that it harms nothing even if a limit fails.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static int64_t solve(const uint8_t *cells, size_t rows, size_t cols)
{
    int32_t *lines = (int32_t *)calloc(2 * (cols + 2), sizeof *lines);
    int32_t score = 0;
    for (size_t row = 0; row < rows; row++) {
        const int32_t *above = lines + row % 2 * (cols + 2);
        int32_t *below = lines + (row + 1) % 2 * (cols + 2);
        for (size_t col = 0; col < cols; col++) {
            int32_t best = above[col] > above[col + 1] ? above[col] : above[col + 1];
            best = (best > above[col + 2] ? best : above[col + 2]) + cells[row * cols + col];
            below[col + 1] = best;
            score = best > score ? best : score;
        }
    }
    free(lines);
    return score;
}
