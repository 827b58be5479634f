/*
 * Sweeping right, a slab at a time. A few columns are copied so that each lies side by side in the
 * cache, and the loop of the downward rung 3 then runs along them:
 *
 *     grid:   a b c . . .        slab:   a d g j
 *             d e f . . .                b e h k
 *             g h i . . .                c f i l
 *             j k l . . .
 *
 * The includer defines how a slab is filled.
 */
#include "ladder.h"

#include <string.h>

/* One cache line of each row. */
enum { SLAB_COLS = 64 };

/*
 * After each slab the lowest score is taken from all, so that 32 bits do for any number of columns.
 * A path to the best score could have turned aside `rows` steps earlier and reached any other, so
 * no score is then above 255 * rows, nor above 255 * (rows + SLAB_COLS) before the next time.
 */
#define SLAB_MAX_ROWS (RUNG_MAX_ROWS - SLAB_COLS)

/* Sets slab[col * rows + row] for each row and the first `cols` columns. */
static void fill_slab(uint8_t *restrict slab, const uint8_t *restrict cells, size_t stride,
                      size_t rows, size_t cols);

static size_t scratch_bytes(size_t rows, size_t cols, int threads)
{
    (void)cols, (void)threads;
    return 2 * (rows + 2) * sizeof(int32_t) + SLAB_COLS * rows;
}

static int32_t larger(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static void step(int32_t *restrict after, const int32_t *restrict before,
                 const uint8_t *restrict cells, size_t rows)
{
    for (size_t row = 0; row < rows; row++)
        after[row + 1] = cells[row] + larger(larger(before[row + 2], before[row + 1]), before[row]);
}

static int32_t take_lowest(int32_t *scores, size_t rows)
{
    int32_t lowest = INT32_MAX;
    for (size_t row = 0; row < rows; row++)
        lowest = scores[row] < lowest ? scores[row] : lowest;
    for (size_t row = 0; row < rows; row++)
        scores[row] -= lowest;
    return lowest;
}

static int64_t solve(const struct rung_call *call)
{
    size_t rows = call->rows;
    int32_t *before = memset(call->scratch, 0, 2 * (rows + 2) * sizeof *before);
    int32_t *after = before + rows + 2;
    uint8_t *slab = (uint8_t *)(after + rows + 2);
    int64_t taken = 0;
    for (size_t first = 0; first < call->cols; first += SLAB_COLS) {
        size_t cols = call->cols - first < SLAB_COLS ? call->cols - first : SLAB_COLS;
        fill_slab(slab, call->cells + first, call->stride, rows, cols);
        for (size_t col = 0; col < cols; col++) {
            step(after, before, slab + col * rows, rows);
            int32_t *spare = before;
            before = after;
            after = spare;
        }
        taken += take_lowest(before + 1, rows);
    }

    int32_t score = 0;
    for (size_t row = 1; row <= rows; row++)
        score = larger(score, before[row]);
    return taken + score;
}
