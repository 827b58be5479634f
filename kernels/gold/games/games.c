/*
 * Gold Mine with a whole game in each lane: the small grids of a batch, or the stretches of a thin
 * grid swept down. simd/games.h transposes the cells, and a step is then the textbook loop.
 *
 * The lanes are twice as wide as the cells, which is always enough: see WIDEST_GAME. Floats have
 * lanes of their own width.
 */
#include "simd/games.h"
#include "gold/stripes.h"

/* A line of up to this many places stays in registers. */
enum { SHORT_LINE = VECTOR_BITS == 512 ? 16 : 12 };

/* Gains in memory. The pitches count vectors. */
struct loaded {
    const lanes *gains;
    size_t steps;
    size_t step_pitch;
    size_t place_pitch;
};

/* Places go in pairs, which share the maximum of the two. */
SPECIALISED void step_pair(lanes *pair, lanes *before, lanes *here, lanes second,
                           const lanes *gains, size_t pitch)
{
    const lanes next = pair[1], shared = lanes_max_ordered(*here, next);
    pair[0] = lanes_sum(lanes_max_ordered(shared, *before), gains[0]);
    pair[1] = lanes_sum(lanes_max_ordered(shared, second), gains[pitch]);
    *before = next, *here = second;
}

static void step_long_line(lanes *restrict line, size_t width, struct loaded loaded)
{
    for (size_t step = 0; step < loaded.steps; step++) {
        const lanes *gains = loaded.gains + step * loaded.step_pitch;
        lanes before = line[0], here = before;
        size_t i = 0;
        for (; i + 2 < width; i += 2, gains += 2 * loaded.place_pitch)
            step_pair(line + i, &before, &here, line[i + 2], gains, loaded.place_pitch);
        if (i + 2 == width)
            step_pair(line + i, &before, &here, here, gains, loaded.place_pitch);
        else
            line[i] = lanes_sum(lanes_max_ordered(before, here), *gains);
    }
}

SPECIALISED void step_short_line(lanes *stored, size_t width, struct loaded loaded)
{
    lanes line[SHORT_LINE + 1];
    UNROLL
    for (size_t i = 0; i < width; i++)
        line[i] = lanes_load_once(stored + i);
    for (size_t step = 0; step < loaded.steps; step++) {
        const lanes *gains = loaded.gains + step * loaded.step_pitch;
        lanes before = line[0], here = before;
        UNROLL
        for (size_t i = 0; i + 1 < width; i += 2) {
            step_pair(line + i, &before, &here, i + 2 < width ? line[i + 2] : here, gains,
                      loaded.place_pitch);
            gains += 2 * loaded.place_pitch;
            OPAQUE(gains);
        }
        if (width % 2 == 1)
            line[width - 1] = lanes_sum(lanes_max_ordered(before, here), *gains);
    }
    UNROLL
    for (size_t i = 0; i < width; i++)
        stored[i] = line[i];
}

static __attribute__((noinline)) void step_line(lanes *line, size_t width, const lanes *gains,
                                                size_t steps, size_t step_pitch, size_t place_pitch)
{
    const struct loaded loaded = {gains, steps, step_pitch, place_pitch};
    if (width > SHORT_LINE)
        step_long_line(line, width, loaded);
    WITH_CONSTANT(length, width, SHORT_LINE, step_short_line(line, length, loaded));
}

static inline bool loaded_cells_fit(const lanes *gains, size_t rows, const struct game_cells *cells)
{
    misfits seen = {0};
    for (size_t row = 0; FLOAT_CELLS && row < rows; row++)
        for (size_t col = 0; col < cells->cols; col++)
            seen |= misfits_of(gains[row * cells->pitch + col], lanes_of(0));
    return cells_fit(seen);
}

bool FOR_CELLS(gold_games)(const struct gold_games *games)
{
    const struct mine *mine = &games->mine;
    const size_t width = mine_width(mine), steps = mine_steps(mine);
    struct stripes stripes;
    stripes.line = games->scratch, stripes.count = stripes.width = width, stripes.share = 1;
    pack(&stripes, mine, games->before, 0);

    struct short_games copy;
    const struct game_cells cells = game_cells_of(&mine->grid, games->cells, games->next, &copy);
    const lanes flip = flip_of(mine->smallest);
    lanes *gains = stripes.line + width + PIECE_CELLS;
    /* Swept right, every step needs every row. */
    const size_t rows = mine->down && steps * cells.pitch > LOADED_CELLS
                            ? LOADED_CELLS / cells.pitch
                            : mine->grid.rows;
    const size_t step_pitch = mine->down ? cells.pitch : 1,
                 place_pitch = mine->down ? 1 : cells.pitch;
    for (size_t step = 0, first = 0, end = 0, epoch_end = EPOCH_STEPS; step < steps;) {
        if (step == epoch_end)
            rebase(&stripes), epoch_end += EPOCH_STEPS;
        if (step == end) {
            load_games(&cells, step, min_size(rows, mine->grid.rows - step), flip, gains);
            if (!loaded_cells_fit(gains, min_size(rows, mine->grid.rows - step), &cells))
                return false;
            first = step, end = mine->down ? min_size(step + rows, steps) : steps;
        }
        const size_t count = min_size(end, epoch_end) - step;
        step_line(stripes.line, width, gains + (step - first) * step_pitch, count, step_pitch,
                  place_pitch);
        step += count;
    }
    scale_step(&stripes.scale, steps);

    if (games->stretches) {
        unpack_games(&stripes, games->after);
        return true;
    }
    lane best[LANES];
    lanes_store(best, highest_of(&stripes));
    int64_t *restrict scores = games->after;
    for (size_t game = 0; game < LANES; game++)
        scores[game] = score_in(scale_of(&stripes, game), best[game]);
    return true;
}
