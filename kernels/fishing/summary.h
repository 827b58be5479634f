/*
 * What a chunk of fish does to the game, whatever came before it.
 *
 * The game needs three numbers: the best total, the colour of its last catch, and the `gap` by
 * which the best total that ends in any other colour trails it. A fish of value v changes them so:
 *
 *     the same colour           total += max(v - gap, 0)   gap = max(gap, v)
 *     another colour, v > 0     total += v                 gap = v, and the colour changes
 *     another colour, v <= 0                               gap = min(gap, -v)
 *
 * So the colour is always that of the last positive fish, and the gap is only ever clamped. Clamps
 * compose, which makes a summary of any length the same few numbers.
 */
#ifndef KERNELS_FISHING_SUMMARY_H
#define KERNELS_FISHING_SUMMARY_H

#include <stdbool.h>
#include <stdint.h>

/* No gap exceeds the largest value, so clamping to this changes none. */
#define FISHING_WIDEST_GAP INT32_MAX

/*
 * The effect of some fish when the colour before them is known: a gap g becomes g clamped to
 * [low, high], and the total rises by max(gain, gain + bonus - g).
 */
struct fishing_effect {
    int64_t low;
    int64_t high;
    int64_t gain;
    int64_t bonus;
};

/* Plain data, so it may travel between processes of one build as bytes. */
struct fishing_summary {
    /* Up to the first positive fish: the mildest penalty, and the mildest of another colour. */
    int64_t penalty;
    int64_t other_penalty;
    int32_t penalty_colour;
    /* The first positive fish; a value of 0 means that there is none, and nothing below counts. */
    int32_t first_colour;
    int32_t first_value;
    /* Everything after it. */
    int32_t last_colour;
    struct fishing_effect rest;
};

/* The summary of no fish. */
struct fishing_summary fishing_summary_empty(void);

/* The summary of one fish. */
struct fishing_summary fishing_summary_of(int colour, int32_t value);

/*
 * Extends a summary that has a positive fish by two games over the same further fish, one started
 * with a gap of 0 and one with the widest. Each game gives its final gap and what it gained.
 */
struct fishing_outcome {
    int64_t gap;
    int64_t gain;
};
void fishing_summary_play(struct fishing_summary *summary, int last_colour,
                          struct fishing_outcome narrowest, struct fishing_outcome widest);

/* What becomes of any game over the fish that gave these two outcomes. */
struct fishing_outcome fishing_outcome_after(struct fishing_outcome game,
                                             struct fishing_outcome narrowest,
                                             struct fishing_outcome widest);

/* Extends `summary` by the chunk that follows it. Associative, but not commutative. */
void fishing_summary_append(struct fishing_summary *summary, const struct fishing_summary *next);

/* How a game that consists of these fish ends. What it gains is its score. */
struct fishing_outcome fishing_summary_outcome(const struct fishing_summary *summary);

static inline int64_t fishing_summary_score(const struct fishing_summary *summary)
{
    return fishing_summary_outcome(summary).gain;
}

#endif
