/* Tiles under the rubric's rule. HALO(reach) places are enough if that is reach * DEPTH. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef SWEEP_RIGHT
#define STEPS ((long)cols)
#define WIDTH ((long)rows)
#define CELL(step, place) cells[(place)*cols + (step)]
#else
#define STEPS ((long)rows)
#define WIDTH ((long)cols)
#define CELL(step, place) cells[(step)*cols + (place)]
#endif
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

enum { SIGN = SMALLEST ? -1 : 1, LOST = -(1 << 30), PAD = 4 };

static void step_run(int *restrict below, const int *restrict above, const uint8_t *cells,
                     size_t cols, long step, long place, long count)
{
    for (long at = 0; at < count; at++) {
        int before = LOST;
        for (int move = -LEFT; move <= RIGHT; move++)
            before = MAX(before, above[at - move] - TOLL * abs(move));
        below[at] = before + SIGN * CELL(step, place + at);
    }
}

static void advance_tile(const uint8_t *cells, size_t rows, size_t cols, long top, long first,
                         long end, const int *from, int *to)
{
    /* A grid of one tile gets its whole halo, as most kernels have other code for that. */
    long left = first - (WIDTH <= TILE ? RIGHT * DEPTH : HALO(RIGHT));
    long right = end + (WIDTH <= TILE ? LEFT * DEPTH : HALO(LEFT));
    left = WRAPS ? left : MAX(left, 0), right = WRAPS ? right : MIN(right, WIDTH);
    const long width = right - left, start = (left % WIDTH + WIDTH) % WIDTH;
    int lines[2][TILE + 2 * (3 * DEPTH + PAD)], *above = lines[0] + PAD, *below = lines[1] + PAD;
    for (long at = 1; at <= PAD; at++)
        above[-at] = below[-at] = above[width - 1 + at] = below[width - 1 + at] = LOST;
    for (long at = 0; at < width; at++)
        above[at] = from[(start + at) % WIDTH];
    for (long step = top; step < MIN(top + DEPTH, STEPS); step++) {
        for (long at = 0, place = start; at < width; at += WIDTH - place, place = 0)
            step_run(below + at, above + at, cells, cols, step, place,
                     MIN(width - at, WIDTH - place));
        int *spare = above;
        above = below, below = spare;
    }
    memcpy(to + first, above + first - left, (end - first) * sizeof *to);
}

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int *memory = calloc(2 * WIDTH, sizeof *memory), *from = memory, *to = memory + WIDTH,
        best = LOST;
    for (long top = 0; top < STEPS; top += DEPTH) {
        for (long first = 0; first < WIDTH; first += TILE)
            advance_tile(cells, rows, cols, top, first, MIN(first + TILE, WIDTH), from, to);
        int *spare = from;
        from = to, to = spare;
    }
    for (long at = 0; at < WIDTH; at++)
        best = MAX(best, from[at]);
    free(memory);
    return SIGN * best;
}
