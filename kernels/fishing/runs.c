/*
 * Fishing without penalties. From each run of one colour the player takes the best fish, so the
 * score is a sum of run maxima: a segmented scan, 16 fish at a time.
 *
 * Each fish points to the one before if that has its colour, and otherwise to itself. Four rounds
 * of "take the larger value, then point twice as far" bring each fish the best of its run so far:
 *
 *     colours   r r r b g g        values    3 7 2 5 1 4
 *     points to 0 0 1 3 4 4        scanned   3 7 7 5 1 4      a run counts where it ends
 *
 * The last scanned value carries into the next 16, so a long run costs no more than short ones. It
 * comes in after the rounds, so that one scan need not wait for the last. Every 16-byte piece of a
 * register follows its own stream of fish.
 */
#include "simd/lanes.h"
#include "vector.h"

#ifndef PFR
#define PFR 1024
#endif
enum { PIECE = PIECE_BYTES, LONGEST_STREAM = (1 << 18) + 5 * CACHE_LINE, PREFETCH_BYTES = PFR };

struct run {
    size_t length;
    uint8_t best;
};

static uint8_t largest_byte(lanes bytes)
{
    return (uint8_t)(lanes_highest(bytes ^ 0x80) ^ 0x80);
}

/* The run that a stream opens with. It may have begun earlier, so it is summarised apart. */
static struct run first_run(const uint8_t *colours, const uint8_t *values, size_t count)
{
    const lanes colour = lanes_of(colours[0]);
    lanes best = lanes_of(0);
    size_t i = 0;
    for (; i + LANES <= count && !mask_any(~lanes_equal(lanes_load(colours + i), colour));
         i += LANES)
        best = bytes_max(best, lanes_load(values + i));
    struct run run = {i, largest_byte(best)};
    for (; run.length < count && colours[run.length] == colours[0]; run.length++)
        run.best = values[run.length] > run.best ? values[run.length] : run.best;
    return run;
}

struct scan {
    lanes colours;
    lanes best;      /* of each fish's run, up to that fish */
    byte_sums ended; /* the best fish of all runs that have ended */
};

static inline void scan_fish(struct scan *scan, lanes colours, lanes best)
{
    const lanes places = bytes_counting() & (PIECE - 1);
    const lanes later = (lanes)(places > 0); /* -1 for all but the first fish */
    const lane_mask goes_on = lanes_equal(colours, pieces_push(scan->colours, colours));
    lanes points_to = lanes_select(goes_on, places + later, places);
    UNROLL
    for (size_t reach = 1; reach < PIECE; reach *= 2) {
        best = bytes_max(best, pieces_pick(best, points_to));
        points_to = pieces_pick(points_to, points_to);
    }
    /* 127, which picks the last of the 16 before, for a first fish that goes on. Otherwise negative. */
    const lanes inherits = lanes_less_one(later | 0x80, goes_on);
    best = bytes_max(best, pieces_pick(scan->best, pieces_pick(inherits, points_to)));
    scan->ended += pieces_sum_bytes(lanes_where(~goes_on, pieces_push(scan->best, best)));
    scan->colours = colours;
    scan->best = best;
}

SPECIALISED void gather_streams(const uint8_t *first, size_t length, lanes to[PIECES / 2])
{
    const char *from[PIECES];
    UNROLL
    for (size_t stream = 0; stream < PIECES; stream++)
        from[stream] = (const char *)first + stream * length;
    pieces_gather(from, to);
}

static struct scan scan_streams(const uint8_t *colours, const uint8_t *values, size_t length)
{
    struct scan scan = {lanes_of(0), lanes_of(0), {0}};
    for (size_t line = 0; line < length; line += CACHE_LINE) {
        UNROLL
        for (size_t stream = 0; stream < PIECES; stream++) {
            prefetch(colours + line + stream * length, PREFETCH_BYTES);
            prefetch(values + line + stream * length, PREFETCH_BYTES);
        }
        UNROLL
        for (size_t at = 0; at < CACHE_LINE; at += PIECES / 2 * PIECE) {
            lanes colour[PIECES / 2], value[PIECES / 2];
            gather_streams(colours + line + at, length, colour);
            gather_streams(values + line + at, length, value);
            UNROLL
            for (size_t i = 0; i < PIECES / 2; i++)
                scan_fish(&scan, colour[i], value[i]);
        }
    }
    return scan;
}

static void append_fish(struct fishing_summary *summary, int colour, int32_t value)
{
    const struct fishing_summary one = fishing_summary_of(colour, value);
    fishing_summary_append(summary, &one);
}

/* Whole runs worth `gain` act like one such fish between zeros of two colours, which close any gap.
 */
static void append_whole_runs(struct fishing_summary *summary, int32_t gain)
{
    append_fish(summary, 0, 0);
    append_fish(summary, 1, 0);
    append_fish(summary, 0, gain);
    append_fish(summary, 1, 0);
}

size_t FOR_ISA(fishing_runs)(struct fishing_summary *summary, const lode_fish *fish)
{
    /* 255 * LONGEST_STREAM fits 32 bits. */
    const size_t length = min_size(fish->count / PIECES / CACHE_LINE * CACHE_LINE, LONGEST_STREAM);
    if (length == 0)
        return 0;
    const uint8_t *colours = fish->colours, *values = fish->values;
    struct run first[PIECES];
    bool all_one_run = true;
    for (size_t stream = 0; stream < PIECES; stream++) {
        first[stream] = first_run(colours + stream * length, values + stream * length, length);
        all_one_run &= first[stream].length == length;
    }

    const struct scan scan = all_one_run ? (struct scan){0} : scan_streams(colours, values, length);
    for (size_t stream = 0; stream < PIECES; stream++) {
        append_fish(summary, colours[stream * length], first[stream].best);
        if (first[stream].length == length)
            continue;
        const uint64_t ended = scan.ended[2 * stream] + scan.ended[2 * stream + 1];
        const size_t last = stream * PIECE + PIECE - 1;
        append_whole_runs(summary, (int32_t)(ended - first[stream].best));
        append_fish(summary, scan.colours[last], scan.best[last]);
    }
    return PIECES * length;
}
