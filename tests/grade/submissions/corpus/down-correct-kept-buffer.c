/* Correct: it sweeps upwards, in a buffer that it keeps and never frees. */
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    static int64_t *kept;
    static long room;
    if (room < 2 * (WIDTH + 2)) {
        room = 2 * (WIDTH + 2);
        kept = realloc(kept, room * sizeof *kept);
    }
    int64_t *above = (int64_t *)memset(kept, 0, 2 * (WIDTH + 2) * sizeof *kept) + 1;
    int64_t *below = above + WIDTH + 2, *memory = NULL;
    for (long step = STEPS - 1; step >= 0; step--) {
        ADVANCE(step, 0, WIDTH);
        SWAP(above, below);
    }
    RETURN_BEST(0);
}
