/*
 * A Gold Mine path in plain C: fill a table of lines, and read it backwards. A path that ends at p
 * stood within n places of p when it had n steps to go, so where p is known only that cone is
 * filled.
 *
 *     before    p-n . . . . . . . . p+n
 *                   . . . . . . .
 *                       . . .
 *                         p
 *
 * Scores are negated to find the smallest, and each line of them has a sentinel at both ends.
 */
#include "gold/gold.h"

size_t gold_plain_trace_bytes(const struct mine *mine)
{
    const size_t steps = mine_steps(mine), width = mine_width(mine);
    return steps <= GOLD_ANY_TRACE && width <= 2 * GOLD_ANY_TRACE + 1
               ? (steps + 1) * (width + 2) * sizeof(int64_t)
               : SIZE_MAX;
}

/* Which of three scores is best to come from. */
static inline size_t best_move(const int64_t *above)
{
    const size_t move = above[0] > above[1] ? 0 : 1;
    return above[2] > above[move] ? 2 : move;
}

void gold_plain_trace(struct gold_path *path, void *scratch)
{
    const struct mine mine = path->mine;
    const size_t steps = mine_steps(&mine), width = mine_width(&mine), pitch = width + 2;
    const bool known = path->place != BEST_PLACE;
    const size_t first_end = known ? path->place : 0, last_end = known ? path->place : width - 1;
    const int64_t sign = mine.smallest ? -1 : 1;
    int64_t *table = scratch, *scores = table + 1;
    for (size_t line = 0; line <= steps; line++)
        table[line * pitch] = table[line * pitch + width + 1] = INT64_MIN;
    for (size_t i = 0; i < width; i++)
        scores[i] = path->before ? sign * path->before[i] : 0;
    for (size_t step = 0; step < steps; step++) {
        const int64_t *above = table + step * pitch;
        const size_t reach = steps - 1 - step, end = min_size(last_end + reach + 1, width);
        scores += pitch;
        for (size_t i = first_end - min_size(first_end, reach); i < end; i++)
            scores[i] =
                sign * mine_plus(&mine,
                                 sign * max_i64(max_i64(above[i], above[i + 1]), above[i + 2]),
                                 step, i);
    }

    size_t place = first_end;
    for (size_t i = first_end; i <= last_end; i++)
        place = scores[i] > scores[place] ? i : place;
    path->score = sign * scores[place];
    for (size_t step = steps; step-- > 0;) {
        path->places[step] = place;
        place += best_move(table + step * pitch + place) - 1;
    }
    path->place = place;
}
