/* Gold Mine under the rule that a rubric's flags define. A step moves up to LEFT or RIGHT places.
 */
#include <stdint.h>
#include <stdlib.h>

#ifdef SWEEP_RIGHT
#define STEPS ((long)cols)
#define WIDTH ((long)rows)
#define CELL(step, place) cells[(place)*cols + (step)]
#else
#define STEPS ((long)rows)
#define WIDTH ((long)cols)
#define CELL(step, place) cells[(step)*cols + (place)]
#endif

/* Scores are negated for the smallest sum. */
enum { SIGN = SMALLEST ? -1 : 1, OFF_GRID = -(1 << 30) };

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    int *memory = calloc(2 * (WIDTH + RIGHT + LEFT), sizeof *memory), best = OFF_GRID;
    int *above = memory + RIGHT, *below = above + WIDTH + LEFT + RIGHT;
    for (long step = 0; step < STEPS; step++) {
        for (long at = -RIGHT; at < 0; at++)
            above[at] = WRAPS ? above[(at + RIGHT * WIDTH) % WIDTH] : OFF_GRID;
        for (long at = WIDTH; at < WIDTH + LEFT; at++)
            above[at] = WRAPS ? above[at % WIDTH] : OFF_GRID;
        for (long at = 0; at < WIDTH; at++) {
            int before = OFF_GRID;
            for (int move = -LEFT; move <= RIGHT; move++) {
                int score = above[at - move] - TOLL * abs(move);
                before = score > before ? score : before;
            }
            below[at] = before + SIGN * CELL(step, at);
        }
        int *spare = above;
        above = below, below = spare;
    }
    for (long at = 0; at < WIDTH; at++)
        best = above[at] > best ? above[at] : best;
    free(memory);
    return SIGN * best;
}
