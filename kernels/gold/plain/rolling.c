/*
 * Gold Mine in plain C: two rolling lines, with a sentinel at each end in place of edge tests.
 *
 * Compiled with the vectoriser off, this is `scalar`. Compiled with it on, per instruction set, it
 * is `autovec`, the rival that the intrinsics must beat, so it gets every help that plain C allows:
 * the narrowest scores that fit, tiles, prefetching, and columns copied into rows.
 */
#include "pairs.h"

#include <math.h>

enum { TILE_WIDTH = 5120, TILE_STEPS = 128, LEAST_PAIRED_WIDTH = 32, LEAST_PAIRED_STEPS = 16 };

/* Scores are held less `base`, as int32_t or, if `wide`, as int64_t. */
SPECIALISED int64_t score_get(const void *line, bool wide, size_t index)
{
    return wide ? ((const int64_t *)line)[index] : ((const int32_t *)line)[index];
}

SPECIALISED void score_set(void *line, bool wide, size_t index, int64_t score)
{
    if (wide)
        ((int64_t *)line)[index] = score;
    else
        ((int32_t *)line)[index] = (int32_t)score;
}

/* Index 0 of a line is its sentinel, so place i has index i + 1. */
SPECIALISED void step_32(const int32_t *restrict from, int32_t *restrict to,
                         const void *restrict cells, size_t width, lode_type type, bool smallest)
{
    for (size_t i = 0; i < width; i++) {
        int32_t best = from[i + 2]; /* clang vectorises this only if the last comes first */
        best = (smallest ? from[i + 1] < best : from[i + 1] > best) ? from[i + 1] : best;
        best = (smallest ? from[i] < best : from[i] > best) ? from[i] : best;
        to[i + 1] = best + cell_at(cells, type, i);
    }
}

SPECIALISED void step_64(const int64_t *restrict from, int64_t *restrict to,
                         const void *restrict cells, size_t width, lode_type type, bool smallest)
{
    for (size_t i = 0; i < width; i++)
        to[i + 1] = cell_at(cells, type, i) +
                    (smallest ? min_i64(min_i64(from[i + 2], from[i + 1]), from[i])
                              : max_i64(max_i64(from[i + 2], from[i + 1]), from[i]));
}

static size_t line_bytes(size_t width)
{
    return pitch_bytes((width + 2) * sizeof(int64_t) + CACHE_LINE);
}

/* The scratch has two lines, a third for pairs.h to hand on, and the strip. */
static char *strip_in(const struct gold_tile *tile)
{
    return (char *)tile->scratch + 3 * line_bytes(mine_width(&tile->mine));
}

SPECIALISED int64_t roll(const struct gold_tile *tile, int64_t base, lode_type type, bool wide,
                         bool smallest)
{
    const struct mine mine = tile->mine;
    const size_t width = mine_width(&mine), steps = mine_steps(&mine);
    /* The sentinel sits just before a cache line, which aligns the stores. */
    char *from = (char *)tile->scratch + CACHE_LINE - (wide ? sizeof(int64_t) : sizeof(int32_t));
    char *to = from + line_bytes(width);
    char *strip = strip_in(tile);

    const int64_t sentinel = (smallest ? 1 : -1) * (wide ? INT64_MAX : INT32_MAX);
    for (size_t end = 0; end <= width + 1; end += width + 1) {
        score_set(from, wide, end, sentinel);
        score_set(to, wide, end, sentinel);
    }
    for (size_t i = 0; i < width; i++)
        score_set(from, wide, i + 1, tile->before ? tile->before[i] - base : 0);

    for (size_t step = 0; step < steps; step++) {
        const void *cells = cells_of_step(&mine, type, step, strip);
        if (wide)
            step_64((int64_t *)from, (int64_t *)to, cells, width, type, smallest);
        else
            step_32((int32_t *)from, (int32_t *)to, cells, width, type, smallest);
        char *spare = from;
        from = to;
        to = spare;
    }

    int64_t best = sentinel;
    for (size_t i = 0; i < width; i++) {
        int64_t score = score_get(from, wide, i + 1);
        best = smallest ? min_i64(best, score) : max_i64(best, score);
    }
    for (size_t i = 0; tile->after && i < tile->kept; i++)
        tile->after[i] = base + score_get(from, wide, tile->keep_from + i + 1);
    return base + best;
}

SPECIALISED int64_t roll_for_goal(const struct gold_tile *tile, int64_t base, lode_type type,
                                  bool wide)
{
    return tile->mine.smallest ? roll(tile, base, type, wide, true)
                               : roll(tile, base, type, wide, false);
}

#define REAL float
#define REAL_TYPE LODE_F32
#define REAL_LIMIT SAFE_FLOAT_LIMIT
#define REAL_FLAG int32_t
#include "floats_tmpl.h"

#define REAL double
#define REAL_TYPE LODE_F64
#define REAL_LIMIT SAFE_DOUBLE_LIMIT
#define REAL_FLAG int64_t
#include "floats_tmpl.h"

/* No score strays further from `base` than the line's own reach plus the largest cell a step. */
static bool fits_32_bits(const struct gold_tile *tile, int64_t base, int64_t largest_cell)
{
    int64_t reach = 0;
    for (size_t i = 0; tile->before && i < mine_width(&tile->mine); i++)
        reach = max_i64(reach, max_i64(tile->before[i] - base, base - tile->before[i]));
    return reach + largest_cell * (int64_t)mine_steps(&tile->mine) <= INT32_MAX;
}

static int64_t roll_any_type(const struct gold_tile *tile)
{
    const int64_t base = tile->before ? tile->before[0] : 0;
    switch (tile->mine.grid.type) {
    case LODE_U8:
        return fits_32_bits(tile, base, UINT8_MAX) ? roll_for_goal(tile, base, LODE_U8, false)
                                                   : roll_for_goal(tile, base, LODE_U8, true);
    case LODE_I16:
        return fits_32_bits(tile, base, -INT16_MIN) ? roll_for_goal(tile, base, LODE_I16, false)
                                                    : roll_for_goal(tile, base, LODE_I16, true);
    case LODE_I32:
        return roll_for_goal(tile, base, LODE_I32, true);
    case LODE_F32:
        return tile->mine.smallest ? roll_float(tile, true) : roll_float(tile, false);
    default:
        return tile->mine.smallest ? roll_double(tile, true) : roll_double(tile, false);
    }
}

static __attribute__((noinline)) int64_t roll_bytes(const struct gold_tile *tile)
{
    const struct mine *mine = &tile->mine;
    const size_t width = mine_width(mine), steps = mine_steps(mine);
    int64_t *line = (int64_t *)((char *)tile->scratch + 2 * line_bytes(width));
    /* A load waits for an earlier store at the same offset in another page, so stagger them. */
    const size_t bytes = width + CACHE_LINE;
    const size_t pitch =
        bytes < PAGE / 2 ? pitch_bytes(bytes) : round_up(bytes - PAGE / 4, PAGE) + PAGE / 4;
    char *memory = tile->scratch, *strip = strip_in(tile);
    int64_t best = 0;
    const size_t done = mine->smallest
                            ? advance_pairs(tile, &best, line, memory, pitch, strip, true)
                            : advance_pairs(tile, &best, line, memory, pitch, strip, false);
    if (done == steps)
        return best;
    struct gold_tile rest = *tile;
    rest.mine = mine_part(mine, done, 0, steps - done, width);
    rest.before = done > 0 ? line : tile->before;
    return roll_any_type(&rest);
}

static int64_t advance(const struct gold_tile *tile)
{
    const struct mine *mine = &tile->mine;
    const bool paired = mine->grid.type == LODE_U8 && mine_width(mine) >= LEAST_PAIRED_WIDTH &&
                        mine_steps(mine) >= LEAST_PAIRED_STEPS;
    return paired ? roll_bytes(tile) : roll_any_type(tile);
}

static size_t widest(const struct mine *mine)
{
    (void)mine;
    return TILE_WIDTH;
}

static struct gold_blocking blocking(const struct mine *mine, bool from_zeros)
{
    (void)from_zeros;
    return (struct gold_blocking){widest(mine), TILE_STEPS, SIZE_MAX, TILE_WIDTH / TILE_STEPS};
}

static size_t scratch_bytes(const struct mine *mine, size_t width)
{
    const size_t cell = cell_bytes(mine->grid.type);
    const size_t strip_steps = mine->down ? 0 : min_size(STRIP_BYTES / cell, mine->grid.cols);
    return 3 * line_bytes(width) + strip_steps * pitch_bytes(width * cell);
}

const struct gold_kernel FOR_ISA(gold_rolling) = {.blocking = blocking,
                                                  .widest = widest,
                                                  .scratch_bytes = scratch_bytes,
                                                  .advance = advance,
                                                  .trace_bytes = gold_plain_trace_bytes,
                                                  .trace = gold_plain_trace};
