/* Starry Field with a line of SCORE for each count of stars. PRUNED drops those that cannot win. */
#include "common.h"

static void step(SCORE *restrict plane, SCORE *restrict reach, const SCORE *restrict lower,
                 const char *restrict row, size_t cols, SCORE multiplier)
{
    for (size_t at = 0; at < cols; at++)
        reach[at] = MAX3(plane, at);
    for (size_t at = 0; at < cols; at++) {
        const SCORE starred = lower[at], scored = reach[at] + (row[at] - '0') * multiplier;
        plane[at + 1] = row[at] == '*' ? starred : scored;
    }
}

static SCORE best_of(const SCORE *line, size_t count)
{
    SCORE best = -1;
    for (size_t at = 0; at < count; at++)
        best = MAX(best, line[at]);
    return best;
}

int64_t starry(const char *board, size_t rows, size_t cols)
{
    const size_t pitch = cols + 2, bytes = pitch * sizeof(SCORE);
    SCORE *memory = malloc((rows + 4) * bytes), *planes = memory + 2 * pitch, *reach = memory,
          *lower = memory + pitch;
    memset(planes, 0xC0, (rows + 2) * bytes);
    memset(planes + 1, 0, cols * sizeof(SCORE));
    size_t fewest = 0, most = 0;
    for (size_t row = 0; row < rows; row++) {
        memset(lower, 0xC0, bytes);
        for (size_t stars = fewest; stars <= most + 1; stars++) {
            step(planes + stars * pitch, reach, lower, board + row * cols, cols, stars + 1);
            SWAP(reach, lower);
        }
#ifdef PRUNED
        most += best_of(planes + (most + 1) * pitch, pitch) >= 0;
        if (row % 8 < 7)
            continue;
        size_t needed = most;
        memset(reach, 0xFF, bytes);
        for (size_t stars = most + 1; stars-- > fewest;) {
            int leads = 0;
            for (size_t at = 0; at < pitch; at++)
                leads |= planes[stars * pitch + at] > reach[at],
                    reach[at] = MAX(reach[at], planes[stars * pitch + at]);
            needed = leads ? stars : needed;
        }
        fewest = needed;
#else
        most++;
#endif
    }
    const int64_t best = best_of(planes + fewest * pitch, (most + 1 - fewest) * pitch);
    free(memory);
    return best;
}
