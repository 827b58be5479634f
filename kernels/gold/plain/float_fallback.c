/*
 * Gold Mine one cell at a time, for the floats that the fast loops refuse: invalid cells, and those
 * so large that a sum may overflow. An infinite sum plus a wall would be NaN, of which a vector
 * maximum keeps whichever operand comes second.
 */
#include "gold/gold.h"

int64_t gold_fallback_advance(const struct gold_tile *tile)
{
    const struct mine *mine = &tile->mine;
    const size_t width = mine_width(mine);
    int64_t *line = tile->scratch;
    for (size_t i = 0; i < width; i++)
        line[i] = tile->before ? tile->before[i] : 0;
    for (size_t step = 0; step < mine_steps(mine); step++) {
        int64_t behind = line[0];
        for (size_t i = 0; i < width; i++) {
            const int64_t own = line[i], ahead = line[i + (i + 1 < width)];
            line[i] =
                mine_plus(mine, mine_better(mine, mine_better(mine, behind, own), ahead), step, i);
            behind = own;
        }
    }
    int64_t best = line[0];
    for (size_t i = 1; i < width; i++)
        best = mine_better(mine, best, line[i]);
    if (tile->after)
        memmove(tile->after, line + tile->keep_from, tile->kept * sizeof *line);
    return best;
}

void gold_fallback_trace(struct gold_path *path, int64_t *lines, void *scratch)
{
    enum { WINDOW = 2 * FALLBACK_STEPS + 1 };
    const struct mine *mine = &path->mine;
    const size_t width = mine_width(mine), steps = mine_steps(mine);
    const size_t count = divide_up(steps, FALLBACK_STEPS), window = min_size(WINDOW, width);
    int64_t *last = scratch, best = 0;
    for (size_t i = 0; i < count; i++) {
        const size_t top = i * FALLBACK_STEPS;
        for (size_t place = 0; place < width; place++)
            lines[i * width + place] = i > 0 ? last[place] : path->before ? path->before[place] : 0;
        best = gold_fallback_advance(&(struct gold_tile){
            mine_part(mine, top, 0, min_size(FALLBACK_STEPS, steps - top), width),
            lines + i * width, .scratch = last});
    }
    if (path->place == BEST_PLACE) {
        path->score = best;
        for (path->place = 0; last[path->place] != best;)
            path->place++;
    }
    for (size_t i = count; i-- > 0;) {
        const size_t top = i * FALLBACK_STEPS, length = min_size(FALLBACK_STEPS, steps - top);
        const size_t left =
            min_size(path->place - min_size(path->place, FALLBACK_STEPS), width - window);
        int64_t table[(FALLBACK_STEPS + 1) * (WINDOW + 2)];
        struct gold_path part = {mine_part(mine, top, left, length, window),
                                 lines + i * width + left, path->place - left, path->places + top,
                                 0};
        gold_plain_trace(&part, table);
        for (size_t step = 0; step < length; step++)
            part.places[step] += left;
        path->place = part.place + left;
    }
}
