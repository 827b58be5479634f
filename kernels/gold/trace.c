/* Reading a short Gold Mine path out of a table that holds only the cone above its end. */
#include "gold.h"

void gold_trace(const struct mine *mine, const int64_t *before, size_t *place, size_t *path,
                int64_t *table)
{
    const struct mine window = *mine;
    const size_t steps = mine_steps(&window), width = mine_width(&window), pitch = width + 2;
    const int64_t sign = window.smallest ? -1 : 1;

    /* Line 0 is `before`, and each line has a sentinel at both ends. */
    for (size_t line = 0; line < steps; line++)
        table[line * pitch] = table[line * pitch + width + 1] = INT64_MIN;
    for (size_t i = 0; i < width; i++)
        table[i + 1] = before ? sign * before[i] : 0;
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
        const int64_t *above = table + step * pitch + *place;
        const size_t move = above[0] > above[1] ? 0 : 1;
        *place += (above[2] > above[move] ? 2 : move) - 1;
    }
}
