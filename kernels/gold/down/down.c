/*
 * A Gold Mine tile swept down. The line stays in lanes from the first step to the last, and only
 * its base moves between epochs. short_line.h, step.h and skew.h do the stepping.
 */
#include "short_line.h"
#include "skew.h"
#include "step.h"

/* A tile of these sizes is taken to be in the second cache level, or the third. */
enum { CACHED_BYTES = 1 << 20, LAST_CACHE_BYTES = 16 << 20 };

/* Some rows, and how they are stepped. The line starts at their first block. */
struct epoch {
    struct line line;
    struct rows rows;
    struct span wanted;
    bool smallest;
    struct leads leads;
    enum method { REGISTERS, SHUFFLES, LOADS, SKEWED } method;
};

/*
 * skew.h keeps up with memory, at the price of shuffles and of edges. Where shuffles are costly, it
 * repays them only on cells that are not cached, and with AVX2 only on a long line or from memory.
 */
static enum method method_for(struct line line, size_t blocks, size_t tile_bytes,
                              struct cpu_traits cpu)
{
    enum { FEWEST_SKEWED_BLOCKS = 32, MOST_SHUFFLED_BLOCKS = 12 };
    if (PHASES == 2 && blocks <= MOST_SHORT_BLOCKS)
        return REGISTERS;
    if (line.moves > 0)
        return SHUFFLES;
    const bool cheap = cpu.wide_core && (PIECES > 2 || (PACKED == 2 && LANE_BITS < 64));
    const bool costly = PIECES == 2 && tile_bytes <= LAST_CACHE_BYTES;
    if (cheap ? blocks * BLOCK_BYTES >= 2000
              : tile_bytes > CACHED_BYTES && blocks >= (costly ? 8 : 1) * FEWEST_SKEWED_BLOCKS)
        return SKEWED;
    if (cheap && (PIECES > 2 || LANE_BITS == 16))
        return SHUFFLES;
    return blocks <= (cheap ? 2 : 1) * (size_t)MOST_SHUFFLED_BLOCKS ? SHUFFLES : LOADS;
}

SPECIALISED misfits step_by_method(const struct epoch *epoch, struct span steps, lanes flip)
{
    switch (epoch->method) {
    case SHUFFLES:
        return PHASES == 2 && epoch->line.moves > 0
                   ? step_row_by_row(epoch->line, epoch->rows, steps, flip, true)
                   : step_row_by_row((struct line){epoch->line.first, epoch->line.pitch, 0},
                                     epoch->rows, steps, flip, true);
    case LOADS:
        return step_row_by_row(epoch->line, epoch->rows, steps, flip, false);
    default: /* twice, so that the loops need not ask */
        return epoch->leads.near > 0
                   ? step_skewed(epoch->line, epoch->rows, steps, epoch->wanted, flip, epoch->leads)
                   : step_skewed(epoch->line, epoch->rows, steps, epoch->wanted, flip,
                                 (struct leads){epoch->leads.far, 0});
    }
}

/*
 * These take some of an epoch's steps, and return whether the cells fitted. As functions of their
 * own they keep their loops' values in registers.
 */
static __attribute__((noinline)) bool step_short_line(const struct epoch *epoch, struct span steps)
{
    return cells_fit(
        CHECKS_CELLS && !epoch->smallest
            ? step_in_registers(epoch->line, epoch->rows, steps, lanes_of(0))
            : step_in_registers(epoch->line, epoch->rows, steps, flip_of(epoch->smallest)));
}

static __attribute__((noinline)) bool step_long_line(const struct epoch *epoch, struct span steps)
{
    return cells_fit(!FLIPS_FOR_LARGEST && !epoch->smallest
                         ? step_by_method(epoch, steps, lanes_of(0))
                         : step_by_method(epoch, steps, flip_of(epoch->smallest)));
}

/* The places that still matter after `step` steps: the kept ones, and all that can reach them. */
static inline struct span places_at(const struct gold_tile *tile, size_t step)
{
    const size_t reach = tile->mine.grid.rows - step;
    return (struct span){tile->keep_from - min_size(tile->keep_from, reach),
                         min_size(tile->keep_from + tile->kept + reach, tile->mine.grid.cols)};
}

static inline struct span drifted(struct span places, size_t drift)
{
    return (struct span){places.first + drift, places.end + drift};
}

static inline struct epoch epoch_at(const struct gold_tile *tile, size_t step, struct line line)
{
    const lode_grid *grid = &tile->mine.grid;
    const struct span blocks = blocks_of(places_at(tile, step));
    const size_t steps = min_size(EPOCH_STEPS, grid->rows - step), pitch = grid->stride * CELL;
    const size_t skipped = blocks.first * BLOCK_BYTES, row_bytes = grid->cols * CELL;
    return (struct epoch){
        .line = line_from(line, skipped / CELL),
        .rows = {.first = (const char *)grid->cells + step * pitch + skipped,
                 .count = steps,
                 .bytes = min_size(blocks.end * BLOCK_BYTES, row_bytes) - skipped,
                 .pitch = pitch,
                 .readable = (grid->rows - 1 - step) * pitch + row_bytes - skipped,
                 .next = tile->next},
        .wanted = drifted(places_at(tile, step + steps), -(skipped / CELL)),
        .smallest = tile->mine.smallest,
        .leads = leads_for(tile->mine.cpu),
        .method = method_for(line, blocks.end - blocks.first, grid->rows * pitch, tile->mine.cpu),
    };
}

/*
 * Puts the lowest lane back on the floor and undoes a drift of whole blocks, unless `steps` more
 * would not fit even then.
 */
static bool rebase(struct line line, struct span places, size_t drift, struct scale *scale,
                   size_t steps)
{
    const struct line from = line_from(line, drift);
    if (drift > 0)
        pad_blocks(from, places);
    if (FLOAT_CELLS) {
        copy_blocks(line, from, drift > 0 ? blocks_of(places) : (struct span){0, 0}, 0);
        return true;
    }
    const struct extremes seen = measure(from, blocks_of(places));
    const int64_t lowest = lanes_lowest(seen.lowest), rise = lowest - ORDERED_FLOOR;
    if (!fits((uint64_t)(lanes_highest(seen.highest) - lowest), steps))
        return false;
    scale->offset += rise;
    copy_blocks(line, from, blocks_of(places), rise);
    return true;
}

/* Makes *tile the part that is left after `step` steps, and returns false. */
static bool hand_on(struct gold_tile *tile, size_t step, struct line line, struct scale scale)
{
    const struct span places = places_at(tile, step);
    unpack(line, scale, places, tile->scratch);
    tile->mine = mine_part(&tile->mine, step, places.first, tile->mine.grid.rows - step,
                           places.end - places.first);
    tile->before = tile->scratch;
    tile->keep_from -= places.first;
    return false;
}

/* The line of `width` places, stored without gaps. */
static inline struct line packed_line(void *memory, size_t width)
{
    return (struct line){memory, divide_up(width, BLOCK_PLACES) * LANES, 0};
}

/* Where the line before `step` is saved: among a path's checkpoints, or else after the line. */
static inline struct line saved_line(const struct gold_tile *tile, struct line line, size_t step)
{
    return packed_line(tile->checkpoints ? checkpoint_before(tile->checkpoints, step, sizeof(lane))
                                         : line.first + PHASES * line.pitch,
                       tile->mine.grid.cols);
}

/* Advances *line to the tile's last step, where it has drifted by *drift, or else hands the tile
 * on. */
static inline bool run_epochs(struct gold_tile *tile, struct line *line, size_t *drift,
                              struct scale *scale)
{
    /* A cell that does not fit is noticed only afterwards, so then a saved line is handed on.
     * Floats start again. */
    const bool saves = line->moves == 0 && ((CHECKS_CELLS && !FLOAT_CELLS) || tile->checkpoints);
    for (size_t top = 0; top < tile->mine.grid.rows; top += EPOCH_STEPS) {
        const struct epoch epoch = epoch_at(tile, top, *line);
        const struct span places = places_at(tile, top);
        if (top > 0 && !rebase(*line, places, *drift, scale, epoch.rows.count))
            return hand_on(tile, top, line_from(*line, *drift), *scale);
        *drift = 0;
        for (struct span part = {0, 0}; part.end < epoch.rows.count; part.first = part.end) {
            part.end = min_size(part.first + (saves ? CONE_STEPS : EPOCH_STEPS), epoch.rows.count);
            const struct line saved = saves ? saved_line(tile, *line, top + part.first) : *line;
            if (saves)
                copy_blocks(saved, line_from(*line, *drift), blocks_of(places), 0);
            if (!(PHASES == 2 && epoch.method == REGISTERS ? step_short_line(&epoch, part)
                                                           : step_long_line(&epoch, part)))
                return !FLOAT_CELLS && hand_on(tile, top + part.first, saved, *scale);
            scale_step(scale, part.end - part.first);
            *drift = epoch.method == SKEWED ? part.end : 0;
        }
        line->first += epoch.rows.count * line->moves;
    }
    return true;
}

/* The first of these places with this score. Their blocks have no other with it. */
static size_t place_of(struct line line, struct span places, lane score)
{
    size_t place = places.first / BLOCK_PLACES * BLOCK_PLACES;
    for (lane_mask found = {0}; !mask_any(found); place += BLOCK_PLACES)
        for (size_t phase = 0; phase < PHASES; phase++)
            found |= lanes_equal(lanes_load(lane_of(line, place + phase)), lanes_of(score));
    for (place = max_size(place - BLOCK_PLACES, places.first); *lane_of(line, place) != score;)
        place++;
    return place;
}

enum lanes_result FOR_CELLS(gold_down)(struct gold_tile *tile, void *memory, int64_t *best)
{
    const size_t width = tile->mine.grid.cols, steps = tile->mine.grid.rows;
    struct scale scale;
    if (!scale_for(&tile->mine, tile->before, min_size(EPOCH_STEPS, steps), &scale))
        return LANES_TOO_NARROW;
    struct line line = line_in(memory, width);
    struct gold_checkpoints *checkpoints = tile->checkpoints;
    if (checkpoints) {
        const struct line first = packed_line(checkpoints->lines, width);
        checkpoints->period = PHASES, checkpoints->pitch = first.pitch;
        checkpoints->every_step =
            PHASES == 2 && keeps_table(steps, PHASES * first.pitch * sizeof(lane), LANES);
        if (checkpoints->every_step)
            line = first, line.moves = PHASES * line.pitch;
    }
    pack(tile->before, width, scale, line);
    size_t drift = 0;
    if (!run_epochs(tile, &line, &drift, &scale))
        return LANES_TOO_NARROW;

    const struct span kept = drifted(places_at(tile, steps), drift);
    if (drift > 0 || tile->kept < width)
        pad_blocks(line, kept);
    const lane highest = lanes_highest_ordered(measure(line, blocks_of(kept)).highest);
    *best = score_in(scale, highest);
    if (tile->after)
        unpack(line, scale, kept, tile->after);
    if (checkpoints)
        checkpoints->end = place_of(line, kept, highest) - drift;
    return LANES_FINISHED;
}
