/*
 * Reading a Gold Mine path back from its end. A path that ends at p stood within n places of p when
 * it had n steps to go, so only that cone is solved.
 *
 *     before    p-n . . . . . . . . p+n
 *                   . . . . . . .
 *                       . . .
 *                         p
 *
 * Scores are negated to find the smallest, and each line of them has a sentinel at both ends.
 */
#include "gold.h"

/* Makes `lines` lines, of which the first is the top of the cone. */
static void open_table(const struct mine *mine, const int64_t *before, size_t tip, int64_t *table,
                       size_t lines)
{
    const size_t steps = mine_steps(mine), width = mine_width(mine), pitch = width + 2;
    const int64_t sign = mine->smallest ? -1 : 1;
    for (size_t line = 0; line < lines; line++)
        table[line * pitch] = table[line * pitch + width + 1] = INT64_MIN;
    for (size_t i = tip - min_size(tip, steps), end = min_size(tip + steps + 1, width); i < end;
         i++)
        table[i + 1] = before ? sign * before[i] : 0;
}

/* Which of three scores is best to come from. A tie goes to the middle one, then to the first. */
static inline size_t best_move(const int64_t *above)
{
    const size_t move = above[0] > above[1] ? 0 : 1;
    return above[2] > above[move] ? 2 : move;
}

void gold_trace(const struct mine *mine, const int64_t *before, size_t *place, size_t *path,
                int64_t *table)
{
    const struct mine window = *mine;
    const size_t steps = mine_steps(&window), width = mine_width(&window), pitch = width + 2;
    const int64_t sign = window.smallest ? -1 : 1;
    open_table(&window, before, *place, table, steps);
    for (size_t line = 1; line < steps; line++) {
        const int64_t *above = table + (line - 1) * pitch;
        int64_t *scores = table + line * pitch + 1;
        const size_t reach = steps - line, end = min_size(*place + reach + 1, width);
        for (size_t i = *place - min_size(*place, reach); i < end; i++)
            scores[i] = max_i64(max_i64(above[i], above[i + 1]), above[i + 2]) +
                        sign * mine_at(&window, line - 1, i);
    }
    for (size_t step = steps; step-- > 0;) {
        path[step] = *place;
        *place += best_move(table + step * pitch + *place) - 1;
    }
}

/* The moves lie tip first: the 2r + 1 of reach r have their middle at r x (r + 1). */
void gold_trace_deep(const struct mine *mine, const int64_t *before, size_t *place, size_t *path,
                     int64_t *table)
{
    const struct mine window = *mine;
    const size_t steps = mine_steps(&window), width = mine_width(&window), pitch = width + 2;
    const int64_t sign = window.smallest ? -1 : 1;
    const size_t tip = *place;
    uint8_t *moves = (uint8_t *)(table + 2 * pitch);
    open_table(&window, before, tip, table, 2);
    for (size_t step = 0; step < steps; step++) {
        const int64_t *above = table + step % 2 * pitch;
        int64_t *scores = table + (step + 1) % 2 * pitch + 1;
        const size_t reach = steps - 1 - step, end = min_size(tip + reach + 1, width);
        for (size_t i = tip - min_size(tip, reach); i < end; i++) {
            const size_t move = best_move(above + i);
            moves[reach * (reach + 1) + i - tip] = (uint8_t)move;
            scores[i] = above[i + move] + sign * mine_at(&window, step, i);
        }
    }
    for (size_t reach = 0; reach < steps; reach++) {
        path[steps - 1 - reach] = *place;
        *place += (size_t)moves[reach * (reach + 1) + *place - tip] - 1;
    }
}
