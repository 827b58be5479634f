/*
 * The fish caught, in vectors. It lists the same ones as trace.c, a block at a time.
 *
 * A fish is an `event` if it changes the game: it is taken, or it is a penalty that narrows the
 * gap. A `swap` is a taken fish of the leading colour, which must follow the runner-up. That drops
 * the event just before it if that was taken, and catches it if it was a penalty. Nothing else is
 * ever undone, so
 *
 *     caught = taken XOR (the next event is a swap)
 *
 * streams.h first gives each stream its true colour and gap. The lanes then play again and note
 * three bits a fish, the earliest highest. An addition carries each swap up to the event before it.
 */
#include "streams.h"

enum {
    WORD = 32,  /* fish */
    WORDS = 33, /* a stream; odd, to keep the streams out of one another's cache sets */
    FEWEST_WORDS = 2,
};

struct notes {
    lanes events;
    lanes taken;
    lanes same;
};

/* The bits come out negated, which saves an operation. */
static inline lanes push_bit(lanes bits, lane_mask bit)
{
    return lanes_less_one(bits + bits, bit);
}

SPECIALISED void note_group(const struct block *block, size_t first, lode_type type,
                            lanes *last_colour, lanes *gap, struct notes *notes)
{
    const struct group group = load_group(block, first, type);
    UNROLL
    for (size_t index = 0; index < 4; index++) {
        lanes values[4];
        load_values(block, &group, first, index, type, values);
        UNROLL
        for (size_t i = 0; i < 4; i++) {
            const lane_mask same =
                follow_colour(last_colour, byte_of(group.colours[index], i), values[i]);
            const lanes gap_before = *gap;
            const lane_mask taken = lanes_greater(play(gap, values[i], same), lanes_of(0));
            notes->events = push_bit(notes->events, lanes_greater(gap_before, *gap));
            notes->taken = push_bit(notes->taken, taken);
            notes->same = push_bit(notes->same, same);
        }
    }
}

/*
 * Takes the trace's total, gap and colour to the end of a block, and notes its fish. Meanwhile it
 * prefetches room for the `expected` catches.
 */
SPECIALISED void note_block(struct fishing_trace *trace, struct block block, lode_type type,
                            size_t expected, struct notes notes[WORDS])
{
    struct streams streams;
    play_streams(block, type, trace->colour, &streams);
    struct fishing_outcome game = {trace->gap, trace->total};
    lane gaps[LANES];
    for (size_t stream = 0; stream < LANES; stream++) {
        gaps[stream] = (lane)game.gap;
        game = fishing_outcome_after(game, streams.narrowest[stream], streams.widest[stream]);
    }
    trace->gap = game.gap, trace->total = game.gain, trace->colour = streams.colours[LANES];

    lanes colour = lanes_load(streams.colours), gap = lanes_load(gaps);
    struct notes word = {0};
    const size_t share = expected * sizeof(size_t) / (block.length / GROUP);
    const size_t *room = trace->caught + trace->count;
    for (size_t first = 0; first < block.length; first += GROUP) {
        for (size_t at = 0; at + CACHE_LINE <= share; at += CACHE_LINE)
            prefetch_far(room, first / GROUP * share + at);
        note_group(&block, first, type, &colour, &gap, &word);
        notes[first / WORD] = (struct notes){-word.events | -word.taken, -word.taken, -word.same};
    }
}

/* Fills `caught` with a bit a fish. Returns whether the block's first event is a swap. */
static bool choose_catches(const struct notes *notes, size_t words, uint32_t *caught)
{
    uint64_t swap_follows = 0;
    for (size_t stream = LANES; stream-- > 0;) {
        for (size_t i = words; i-- > 0;) {
            const uint32_t events = notes[i].events[stream], taken = notes[i].taken[stream];
            const uint64_t swaps = taken & notes[i].same[stream];
            const uint64_t carried = (swaps << 1) + swap_follows + (uint32_t)~events;
            caught[stream * words + i] = taken ^ ((uint32_t)carried & events);
            swap_follows = carried >> WORD;
        }
    }
    return swap_follows;
}

/* The penalty that the runner-up ends with after a block whose first fish is `first`. */
static size_t last_penalty(const struct notes *notes, size_t words, size_t first, size_t before)
{
    for (size_t at = LANES * words; at-- > 0;) {
        const struct notes *word = &notes[at % words];
        const uint32_t events = word->events[at / words];
        if (events == 0)
            continue;
        const size_t bit = (size_t)__builtin_ctz(events);
        return word->taken[at / words] >> bit & 1 ? SIZE_MAX : first + at * WORD + (WORD - 1 - bit);
    }
    return before;
}

static void catch_block(struct fishing_trace *trace, const lode_fish *fish, size_t first,
                        size_t words, size_t expected)
{
    const lode_fish part = fish_part(fish, first, LANES * words * WORD);
    const struct block block = {part.colours, part.values, words * WORD, part.count};
    struct notes notes[WORDS];
    if (fish->type == LODE_U8)
        note_block(trace, block, LODE_U8, expected, notes);
    else
        note_block(trace, block, LODE_I32, expected, notes);

    uint32_t caught[LANES * WORDS];
    if (choose_catches(notes, words, caught))
        fishing_trace_swap(trace);
    trace->penalty = last_penalty(notes, words, first, trace->penalty);
    trace->count +=
        FOR_ISA(fishing_indices)(caught, LANES * words, first, trace->caught + trace->count);
}

void FOR_ISA(fishing_catches)(struct fishing_trace *trace, const lode_fish *fish, size_t first,
                              size_t end)
{
    size_t expected = 1;
    for (size_t words; (words = min_size((end - first) / LANES / WORD, WORDS)) >= FEWEST_WORDS;) {
        const size_t count = LANES * words * WORD, caught_before = trace->count;
        if (expected == 0) /* where so little happens, branches are foreseen, and win */
            fishing_trace_extend(trace, fish, first, first + count);
        else
            catch_block(trace, fish, first, words, expected);
        expected = trace->count - min_size(caught_before, trace->count);
        first += count;
    }
    fishing_trace_extend(trace, fish, first, end);
}
