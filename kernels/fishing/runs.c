/*
 * Fishing without penalties. From each run of one colour the player takes the best fish, so the
 * score is a sum of run maxima.
 *
 * A block of 16 vectors is transposed, which gives each lane a stream of 16 successive fish. Every
 * lane plays its stream as if a run began with it, and notes the best fish of the run at each end:
 *
 *     colours   g g r b b | b b r g g | g ...      A run that spans two streams was counted in
 *     values    1 4 2 7 3 | 2 5 6 1 8 | 9 ...      both, so the lesser of the two comes off again.
 *                  tail 7 | head 5
 *
 * A stream that is all one run with the one before it passes that one's tail on.
 */
#include "simd/transpose.h"
#include "vector.h"

enum {
    BLOCK = SIDE * LANES,
    RUN_VECTORS = 128 / LANES,
    FEWEST_FISH = 3 * LANES,
    MOST_FISH = 1 << 23, /* 255 times as many fits 31 bits */
    PREFETCH_BYTES = 3072,
};

/* Memory delivers most when it is asked evenly, so a block is prefetched in sixteenths. */
SPECIALISED void prefetch_part(const uint8_t *colours, const uint8_t *values, size_t first,
                               size_t end)
{
    UNROLL
    for (size_t at = first * VECTOR_BYTES; at < end * VECTOR_BYTES; at += VECTOR_BYTES) {
        if (at % CACHE_LINE == 0) {
            prefetch(colours, at + PREFETCH_BYTES);
            prefetch(values, at + PREFETCH_BYTES);
        }
    }
}

struct colour_run {
    size_t length;
    uint8_t best;
};

/* The run that a chunk opens with. It may have begun earlier, so it is summarised apart. */
static struct colour_run first_run(const uint8_t *colours, const uint8_t *values, size_t count)
{
    const lanes colour = lanes_of(colours[0]);
    lanes best = lanes_of(0);
    size_t i = 0;
    for (; i + RUN_VECTORS * LANES <= count; i += RUN_VECTORS * LANES) {
        lanes others = lanes_of(0), most = best;
        UNROLL
        for (size_t at = i; at < i + RUN_VECTORS * LANES; at += LANES) {
            others |= lanes_load(colours + at) ^ colour;
            most = bytes_max(most, lanes_load(values + at));
        }
        if (mask_any(~lanes_equal(others, lanes_of(0))))
            break;
        prefetch_part(colours + i, values + i, 0, RUN_VECTORS);
        best = most;
    }
    struct colour_run run = {i, i > 0 ? bytes_highest(best) : 0};
    for (; run.length < count && colours[run.length] == colours[0]; run.length++)
        run.best = values[run.length] > run.best ? values[run.length] : run.best;
    return run;
}

/* What the block before has left. Only the last lane of each vector counts. */
struct tally {
    lanes colours;
    lanes tails;
    byte_sums total;
};

/* The streams run through the pieces first, and then through the lanes of a piece. */
static inline lanes streams_before(lanes block_before, lanes streams)
{
    return pieces_after(pieces_push(block_before, streams), streams);
}

SPECIALISED void load_steps(const uint8_t *fish, lanes steps[SIDE])
{
    UNROLL
    for (size_t i = 0; i < SIDE; i++)
        steps[i] = lanes_load(fish + i * VECTOR_BYTES);
    transpose_squares(steps);
}

/* Lets each tail through the unbroken streams that follow it. */
static inline lanes pass_tails_on(lanes block_before, lanes tails, lane_mask unbroken)
{
    if (!mask_any(~unbroken) && block_before[LANES - 1] >= bytes_highest(tails))
        return lanes_of(block_before[LANES - 1]);
    for (lanes known = ~tails; mask_any(~lanes_equal(known, tails));) {
        known = tails;
        tails = bytes_max(tails, lanes_where(unbroken, streams_before(block_before, tails)));
    }
    return tails;
}

static void play_blocks(struct tally *kept, const uint8_t *colours, const uint8_t *values,
                        size_t blocks)
{
    struct tally tally = *kept;
    for (size_t at = 0; at < blocks * BLOCK; at += BLOCK) {
        lanes steps[SIDE];
        lane_mask goes_on[SIDE];
        prefetch_part(colours + at, values + at, 0, 4);
        load_steps(colours + at, steps);
        UNROLL
        for (size_t i = 1; i < SIDE; i++)
            goes_on[i] = lanes_equal(steps[i], steps[i - 1]);
        lane_mask unbroken = lanes_equal(steps[0], streams_before(tally.colours, steps[SIDE - 1]));
        tally.colours = steps[SIDE - 1];

        prefetch_part(colours + at, values + at, 4, 8);
        load_steps(values + at, steps);
        lanes tails = steps[0], heads = lanes_where(unbroken, tails);
        UNROLL
        for (size_t i = 1; i < SIDE; i++) {
            tally.total += pieces_sum_bytes(lanes_where(~goes_on[i], tails));
            tails = bytes_max(steps[i], lanes_where(goes_on[i], tails));
            unbroken &= goes_on[i];
            heads = bytes_max(heads, lanes_where(unbroken, tails));
            IN_REGISTER(tally.total);
            IN_REGISTER(heads);
            if (i % 2 == 1)
                prefetch_part(colours + at, values + at, 8 + i / 2, 9 + i / 2);
        }
        tally.total += pieces_sum_bytes(tails);

        if (mask_any(unbroken))
            tails = pass_tails_on(tally.tails, tails, unbroken);
        tally.total -= pieces_sum_bytes(bytes_min(heads, streams_before(tally.tails, tails)));
        tally.tails = tails;
    }
    *kept = tally;
}

/* Zeros of the last colour fill the block up, and change nothing. */
static void play_last_fish(struct tally *tally, const uint8_t *colours, const uint8_t *values,
                           size_t count)
{
    uint8_t more_colours[BLOCK], more_values[BLOCK];
    for (size_t i = 0; i < BLOCK; i += LANES) {
        const bool whole = i + LANES <= count;
        lanes_store(more_colours + i,
                    whole ? lanes_load(colours + i) : lanes_of(colours[count - 1]));
        lanes_store(more_values + i, whole ? lanes_load(values + i) : lanes_of(0));
    }
    const size_t done = count / LANES * LANES;
    memcpy(more_colours + done, colours + done, count - done);
    memcpy(more_values + done, values + done, count - done);
    play_blocks(tally, more_colours, more_values, 1);
}

static void append_fish(struct fishing_summary *summary, int colour, int32_t value)
{
    const struct fishing_summary one = fishing_summary_of(colour, value);
    fishing_summary_append(summary, &one);
}

/* Whole runs worth `gain` act as one such fish between gap-closing zeros of two colours. */
static void append_whole_runs(struct fishing_summary *summary, int32_t gain)
{
    append_fish(summary, 0, 0);
    append_fish(summary, 1, 0);
    append_fish(summary, 0, gain);
    append_fish(summary, 1, 0);
}

size_t FOR_ISA(fishing_runs)(struct fishing_summary *summary, const lode_fish *fish)
{
    if (fish->count < FEWEST_FISH)
        return 0;
    const uint8_t *colours = fish->colours, *values = fish->values;
    const size_t count = min_size(fish->count, MOST_FISH), whole = count / BLOCK * BLOCK;
    const struct colour_run first = first_run(colours, values, count);
    append_fish(summary, colours[0], first.best);
    if (first.length >= min_size(count, BLOCK))
        return first.length;

    struct tally tally = {0};
    play_blocks(&tally, colours, values, whole / BLOCK);
    if (whole < count)
        play_last_fish(&tally, colours + whole, values + whole, count - whole);
    uint64_t total = 0;
    for (size_t i = 0; i < VECTOR_BYTES / sizeof total; i++)
        total += tally.total[i];
    const uint8_t last_best = tally.tails[LANES - 1];
    append_whole_runs(summary, (int32_t)(total - first.best - last_best));
    append_fish(summary, colours[count - 1], last_best);
    return count;
}
