/* Correct: an ordered loop, each of whose pieces waits for those of the step before. */
#define SWEEP_RIGHT
#include "grid.h"

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    enum { PIECES = 4 };
    int32_t *memory = calloc(2 * (WIDTH + 2), sizeof *memory);
#pragma omp parallel for ordered(2) schedule(static, 1) if (STEPS < 40 && WIDTH > 8)
    for (long step = 0; step < STEPS; step++) {
        for (long piece = 0; piece < PIECES; piece++) {
#pragma omp ordered depend(sink : step - 1, piece) depend(sink : step - 1, piece + 1)
            const int32_t *above = memory + 1 + step % 2 * (WIDTH + 2);
            int32_t *below = memory + 1 + (step + 1) % 2 * (WIDTH + 2);
            ADVANCE(step, WIDTH * piece / PIECES, WIDTH * (piece + 1) / PIECES);
#pragma omp ordered depend(source)
        }
    }
    const int32_t *above = memory + 1 + STEPS % 2 * (WIDTH + 2);
    RETURN_BEST(0);
}
