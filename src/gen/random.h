/* Random numbers by counter: word i of a stream costs the same whatever came before it. */
#ifndef GEN_RANDOM_H
#define GEN_RANDOM_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* SplitMix64 (Steele, Lea and Flood): a Weyl sequence through a mixing function. */
static inline uint64_t random_word(uint64_t stream, uint64_t index)
{
    uint64_t word = stream + (index + 1) * 0x9e3779b97f4a7c15U;
    word = (word ^ word >> 30) * 0xbf58476d1ce4e5b9U;
    word = (word ^ word >> 27) * 0x94d049bb133111ebU;
    return word ^ word >> 31;
}

/* A stream that is read in order, for a sequence of small choices. */
struct random {
    uint64_t stream;
    uint64_t drawn;
};

static inline size_t random_below(struct random *random, size_t bound)
{
    return random_word(random->stream, random->drawn++) % bound;
}

/* From `least` to `most`, with every power of two between them equally likely. */
static inline size_t random_size(struct random *random, double least, double most)
{
    enum { LEVELS = 1 << 16 };
    const double level = (double)random_below(random, LEVELS + 1) / LEVELS;
    return (size_t)llround(least * pow(most / least, level));
}

#endif
