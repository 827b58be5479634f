/*
 * Reading a Gold Mine path back from its end, for either sweep.
 *
 * The sweep has left its line behind every CONE_STEPS steps. A path whose end is known lay within
 * that many places of it at the checkpoint before, and so short a window fits in registers. Only
 * that cone is solved again. Each step notes every place's best move, and the path is read off
 * those.
 *
 *     checkpoint    . . . . . . . . . . . . . . .
 *                       . . . . . . . . . . .
 *                           . . . . . . .
 *                                 p
 *
 * Within the cone the scores are the sweep's own, in the same lanes, so they fit. Outside it they
 * may be anything. A place off the grid never beats the one at the edge, which also wins a tie.
 */
#include "gains.h"
#include "simd/transpose.h"

enum { PLACES = 2 * CONE_STEPS, VECTORS = PLACES / LANES, CONES_AHEAD = 2, TABLE_AHEAD = 8 };

/* The cells of PLACES places for CONE_STEPS steps. The last places may be off the grid. */
struct window {
    const char *cells;
    size_t stride; /* in bytes */
    size_t steps;
    size_t places;
};

/* Whole vectors may jut out of the grid's end, and then come from a copy. */
static inline struct window window_of(const struct mine *mine, size_t top, size_t left, char *copy)
{
    const size_t steps = min_size(mine_steps(mine) - top, CONE_STEPS);
    const size_t places = min_size(mine_width(mine), PLACES), stride = mine->grid.stride * CELL;
    const lode_grid part = mine_part(mine, top, left, steps, places).grid;
    const size_t loaded = (mine->down ? PLACES : CONE_STEPS) * CELL;
    const char *cells = part.cells;
    const char *end = grid_part(&mine->grid, mine->grid.rows - 1, mine->grid.cols, 0, 0).cells;
    if ((part.rows - 1) * stride + loaded <= (size_t)(end - cells))
        return (struct window){cells, stride, steps, places};
    for (size_t row = 0; row < part.rows; row++)
        memcpy(copy + row * loaded, cells + row * stride, part.cols * CELL);
    return (struct window){copy, loaded, steps, places};
}

/* Swept down, a step loads its own gains, while it waits for the scores of the step before. */
static inline void load_down(struct window window, size_t step, lanes flip, lanes gains[VECTORS])
{
    const char *row = window.cells + step * window.stride;
    UNROLL
    for (size_t at = 0; at <= PLACES * CELL; at += min_size(PLACES * CELL, CACHE_LINE))
        prefetch(row, at - CONES_AHEAD * CONE_STEPS * window.stride);
    UNROLL
    for (size_t i = 0; i < VECTORS; i++)
        gains[i] = packed_gains(lanes_widen(row + i * LANES * CELL, CELL), gains_of(flip, 0));
}

static inline void load_right(struct window window, lanes flip, lanes gains[][VECTORS])
{
    enum { PIECE_STEPS = PIECE_BYTES / CELL };
    const char *rows[PLACES];
    for (size_t i = 0; i < PLACES; i++) {
        rows[i] = window.cells + min_size(i, window.places - 1) * window.stride;
        prefetch(rows[i], -(size_t)CACHE_LINE);
    }
    for (size_t top = 0; top < CONE_STEPS; top += PIECE_STEPS) {
        for (size_t i = 0; i < VECTORS; i++) {
            lanes cells[SIDE];
            load_transposed(rows + i * LANES, top * CELL, 1, cells);
            UNROLL
            for (size_t step = 0; step < PIECE_STEPS; step++)
                gains[top + step][i] =
                    gains_of(packed_gains(cells[step / PACKED], flip), step % PACKED);
        }
    }
}

/* Copies `count` scores of a checkpoint, from place `first` on. */
SPECIALISED void read_scores(const lane *line, size_t period, size_t pitch, size_t first,
                             size_t count, lane *restrict scores)
{
    size_t phase = first % period;
    line += first / period;
    for (size_t i = 0; i < count; line++, phase = 0)
        for (const size_t end = min_size(i + period - phase, count); i < end; i++)
            scores[i] = line[phase++ * pitch];
}

/* Gives the window's scores, with one more on each side. */
static inline void read_checkpoint(const struct gold_checkpoints *checkpoints, size_t top,
                                   size_t left, size_t width, lane scores[PLACES + 2])
{
    const lane *line = checkpoint_before(checkpoints, top, sizeof(lane));
    const size_t period = checkpoints->period, pitch = checkpoints->pitch;
    const size_t first = left - (left > 0), count = min_size(left + PLACES + 1, width) - first;
    if (period == 2 && count == PLACES + 2) {
        const lane *even = line + first % 2 * pitch + first / 2;
        const lane *odd = line + left % 2 * pitch + left / 2;
        prefetch(even, -(CONES_AHEAD * 2 * pitch * sizeof(lane)));
        prefetch(odd, -(CONES_AHEAD * 2 * pitch * sizeof(lane)));
        for (size_t i = 0; i < PLACES / 2 + 1; i++)
            scores[2 * i] = even[i], scores[2 * i + 1] = odd[i];
        return;
    }
    for (size_t i = 0; i < PLACES + 2; i++)
        scores[i] = ORDERED_FLOOR;
    read_scores(line, period, pitch, first, count, scores + (left == 0));
}

/* Some places: the score of the best path to each, and where in the window that path began. */
struct ends {
    lanes scores;
    lanes origins;
};

/* Returns the best of three, and notes where it lies: -1, 0 or 1. */
static inline struct ends choose(struct ends before, struct ends here, struct ends after,
                                 lane *moves)
{
    const lanes first = lanes_max_ordered(before.scores, here.scores);
    const lane_mask left = lanes_greater_ordered(before.scores, here.scores);
    const lane_mask right = lanes_greater_ordered(after.scores, first);
    lanes_store(moves, lanes_select(right, lanes_of(1), lanes_less_one(lanes_of(0), left)));
    return (struct ends){
        lanes_max_ordered(first, after.scores),
        lanes_select(right, after.origins, lanes_select(left, before.origins, here.origins))};
}

SPECIALISED void solve_cone(const lane *start, struct window window, bool down, lanes flip,
                            lane moves[][PLACES], lane origins[PLACES])
{
    lanes gains[CONE_STEPS][VECTORS], on_grid[VECTORS];
    if (!down)
        load_right(window, flip, gains);
    const struct ends outside = {lanes_of(ORDERED_FLOOR), lanes_of(0)};
    struct ends line[VECTORS];
    UNROLL
    for (size_t i = 0; i < VECTORS; i++) {
        const lane *at = start + i * LANES;
        const lanes places = lanes_counting() + (unsigned_lane)(i * LANES);
        on_grid[i] =
            lanes_where(lanes_greater(lanes_of((int64_t)window.places), places), lanes_of(-1));
        line[i] = choose((struct ends){lanes_load(at), places - 1},
                         (struct ends){lanes_load(at + 1), places},
                         (struct ends){lanes_load(at + 2), places + 1}, moves[0] + i * LANES);
    }
    for (size_t step = 1; step < window.steps; step++) {
        lanes *own = gains[down ? 0 : step - 1];
        if (down)
            load_down(window, step - 1, flip, own);
        UNROLL
        for (size_t i = 0; i < VECTORS; i++)
            line[i].scores = lanes_sum(line[i].scores, gains_within(own[i], on_grid[i]));
        struct ends behind = outside;
        UNROLL
        for (size_t i = 0; i < VECTORS; i++) {
            const struct ends here = line[i], next = i + 1 < VECTORS ? line[i + 1] : outside;
            line[i] = choose((struct ends){lanes_up(behind.scores, here.scores),
                                           lanes_up(behind.origins, here.origins)},
                             here,
                             (struct ends){lanes_down(here.scores, next.scores),
                                           lanes_down(here.origins, next.origins)},
                             moves[step] + i * LANES);
            behind = here;
        }
    }
    UNROLL
    for (size_t i = 0; VECTORS <= 2 && i < VECTORS; i++)
        lanes_store(origins + i * LANES, line[i].origins);
}

static void trace_cones(struct gold_path *path, const struct gold_checkpoints *checkpoints)
{
    const struct mine mine = path->mine;
    const size_t width = mine_width(&mine), last_left = width - min_size(width, PLACES);
    const lanes flip = flip_of(mine.smallest);
    size_t place = path->place;
    for (size_t top = round_up(mine_steps(&mine), CONE_STEPS); top > 0;) {
        top -= CONE_STEPS;
        const size_t left = min_size(place - min_size(place, CONE_STEPS - 1), last_left);
        char copy[CONE_STEPS * PLACES * CELL];
        _Alignas(lanes) lane start[PLACES + 2], moves[CONE_STEPS][PLACES], origins[PLACES];
        const struct window window = window_of(&mine, top, left, copy);
        read_checkpoint(checkpoints, top, left, width, start);
        if (mine.down)
            solve_cone(start, window, true, flip, moves, origins);
        else
            solve_cone(start, window, false, flip, moves, origins);

        size_t at = place - left;
        for (size_t step = window.steps; step-- > 0; at += (size_t)moves[step][at])
            path->places[top + step] = left + at;
        place = left + (VECTORS <= 2 ? (size_t)origins[place - left] : at);
    }
    path->place = place;
}

/* All ones if a > b. Whole numbers in lanes differ by less than 2^63. */
static inline uint64_t mask_if_greater(lane a, lane b)
{
#if FLOAT_CELLS
    float_lane first, second; /* not an array, which gcc would pass through the stack */
    memcpy(&first, &a, sizeof first);
    memcpy(&second, &b, sizeof second);
    return -(uint64_t)(first > second);
#else
    return -((uint64_t)((int64_t)b - a) >> 63);
#endif
}

/*
 * A table needs no cones. With even and odd places apart, a place's two neighbours lie side by side
 * in the other array. So a move only swaps the indices of a place and the next, which share a word,
 * and adds to one of them. No branch could foresee the moves.
 */
static void trace_table(struct gold_path *path, const struct gold_checkpoints *table)
{
    const uint64_t pitch = table->pitch, last = mine_width(&path->mine) - 1;
    uint64_t place = path->place;
    uint64_t both = (place % 2 * pitch + place / 2) | ((place + 1) % 2 * pitch + (place + 1) / 2)
                                                          << 32;
    size_t *places = path->places;
    for (size_t step = mine_steps(&path->mine); step-- > 0;) {
        const lane *line = (const lane *)table->lines + step * 2 * pitch;
        const lane *own = line + (uint32_t)both, *next = line + (both >> 32);
        prefetch(own, -(TABLE_AHEAD * 2 * pitch * sizeof(lane)));
        prefetch(next, -(TABLE_AHEAD * 2 * pitch * sizeof(lane)));
        places[step] = place;
        const uint64_t swapped = both << 32 | both >> 32;
        const uint64_t left = mask_if_greater(next[-1], *own) & -(uint64_t)(place > 0);
        const uint64_t right = mask_if_greater(*next, *own) & -(uint64_t)(place < last) &
                               (mask_if_greater(*next, next[-1]) | -(uint64_t)(place == 0));
        both ^= (both ^ (swapped - 1)) & left;
        both ^= (both ^ (swapped + ((uint64_t)1 << 32))) & right;
        place = (uint32_t)both + (both >> 32) - pitch;
    }
    path->place = place;
}

void FOR_CELLS(gold_cones)(struct gold_path *path, const struct gold_checkpoints *checkpoints)
{
    if (PACKED <= 2 && checkpoints->every_step)
        trace_table(path, checkpoints);
    else
        trace_cones(path, checkpoints);
}
