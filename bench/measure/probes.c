/*
 * Reading and arithmetic with nothing else in the way. These loops use the compiler's own vector
 * types and share no code with the kernels, so a flaw in those cannot lower their roof too.
 */
#include "probes.h"

#include <string.h>

#ifdef LODE_SANITIZED
#define UNROLL
#else
#define UNROLL _Pragma("GCC unroll 16")
#endif

#define INLINE static inline __attribute__((always_inline))
#define VECTOR __attribute__((vector_size(VECTOR_BYTES)))

/* ---- Reading ---- */

enum { MOST_STREAMS = 8, NEAR_BYTES = 512, FAR_BYTES = 2048 };

typedef uint64_t words VECTOR;

INLINE words load(const uint8_t *at)
{
    words loaded;
    memcpy(&loaded, at, sizeof loaded);
    return loaded;
}

INLINE words load_line(const uint8_t *at)
{
    words all = load(at);
    UNROLL
    for (size_t i = VECTOR_BYTES; i < LINE_BYTES; i += VECTOR_BYTES)
        all |= load(at + i);
    return all;
}

/* A prefetch never faults, so it may point past the input. */
INLINE void fetch_ahead(const uint8_t *at, enum prefetch prefetch)
{
    if (prefetch == PREFETCH_NEAR)
        __builtin_prefetch(at + NEAR_BYTES, 0, 3); /* into the first-level cache */
    if (prefetch == PREFETCH_FAR)
        __builtin_prefetch(at + FAR_BYTES, 0, 2); /* into the second */
}

/* Each stream has its own accumulator, so that no load waits for another. */
INLINE words read_lines(const struct streams *streams, int count, enum prefetch prefetch)
{
    words seen[MOST_STREAMS] = {{0}};
    size_t gap = streams->gap;
    const uint8_t *last = streams->start + streams->length - LINE_BYTES;
    for (const uint8_t *at = streams->start; at < last; at += LINE_BYTES) {
        UNROLL
        for (int i = 0; i < count; i++) {
            fetch_ahead(at + i * gap, prefetch);
            seen[i] |= load_line(at + i * gap);
        }
    }
    /* The last line may overlap the one before it. */
    words all = {0};
    UNROLL
    for (int i = 0; i < count; i++)
        all |= seen[i] | load_line(last + i * gap);
    return all;
}

INLINE words read_with_count(const struct streams *streams, int count)
{
    if (streams->prefetch == PREFETCH_NEAR)
        return read_lines(streams, count, PREFETCH_NEAR);
    if (streams->prefetch == PREFETCH_FAR)
        return read_lines(streams, count, PREFETCH_FAR);
    return read_lines(streams, count, PREFETCH_NONE);
}

static uint64_t read_short(const uint8_t *start, size_t length)
{
    uint64_t all = 0, word;
    size_t done = 0;
    for (; done + sizeof word <= length; done += sizeof word) {
        memcpy(&word, start + done, sizeof word);
        all |= word;
    }
    for (; done < length; done++)
        all |= start[done];
    return all;
}

static uint8_t read_streams(const struct streams *streams)
{
    uint64_t all = 0;
    if (streams->length < LINE_BYTES) {
        for (int i = 0; i < streams->count; i++)
            all |= read_short(streams->start + i * streams->gap, streams->length);
    } else {
        words seen = streams->count == 1   ? read_with_count(streams, 1)
                     : streams->count == 4 ? read_with_count(streams, 4)
                                           : read_with_count(streams, MOST_STREAMS);
        for (size_t i = 0; i < VECTOR_BYTES / sizeof all; i++)
            all |= seen[i];
    }
    all |= all >> 32;
    all |= all >> 16;
    return (uint8_t)(all | all >> 8);
}

/* ---- Arithmetic ---- */

/* Enough independent chains to fill every vector unit, and few enough for 16 registers. */
enum { CHAINS = 12 };

typedef uint8_t lanes8 VECTOR; /* unsigned, as SSE2 has no signed maximum of bytes */
typedef int16_t lanes16 VECTOR;
typedef int32_t lanes32 VECTOR;
typedef int64_t lanes64 VECTOR;

/* C has no ?: on vectors. Each compiler turns its form below into the one maximum instruction. */
#ifdef __clang__
#define SET_LARGER(best, a, b) ((best) = ((a) & ((a) > (b))) | ((b) & ~((a) > (b))))
#else
#define SET_LARGER(best, a, b)                                                                     \
    for (size_t i = 0; i < sizeof(best) / sizeof((best)[0]); i++)                                  \
    (best)[i] = (a)[i] > (b)[i] ? (a)[i] : (b)[i]
#endif

union lanes {
    words any;
    lanes8 of8;
    lanes16 of16;
    lanes32 of32;
    lanes64 of64;
};

/* One step of the recurrence: max(score, neighbour) + cell. */
INLINE union lanes step(union lanes score, union lanes neighbour, union lanes cell, int bits)
{
    union lanes best = score;
    if (bits == 8) {
        SET_LARGER(best.of8, score.of8, neighbour.of8);
        best.of8 += cell.of8;
    } else if (bits == 16) {
        SET_LARGER(best.of16, score.of16, neighbour.of16);
        best.of16 += cell.of16;
    } else if (bits == 32) {
        SET_LARGER(best.of32, score.of32, neighbour.of32);
        best.of32 += cell.of32;
    } else {
        SET_LARGER(best.of64, score.of64, neighbour.of64);
        best.of64 += cell.of64;
    }
    return best;
}

/* Every value is zero, so nothing overflows; integer instructions take the same time on any. */
INLINE uint64_t add_and_max(uint64_t rounds, int bits)
{
    volatile words opaque = {0}; /* the compiler may neither foresee it nor drop a store to it */
    union lanes chain[CHAINS], cell = {opaque}, neighbour = {opaque};
    UNROLL
    for (int i = 0; i < CHAINS; i++)
        chain[i].any = opaque;
    for (uint64_t round = 0; round < rounds; round++) {
        UNROLL
        for (int i = 0; i < CHAINS; i++)
            chain[i] = step(chain[i], neighbour, cell, bits);
    }
    UNROLL
    for (int i = 0; i < CHAINS; i++)
        opaque = chain[i].any;
    return rounds * CHAINS * 2 * (VECTOR_BYTES * 8 / bits);
}

static uint64_t compute8(uint64_t rounds)
{
    return add_and_max(rounds, 8);
}

static uint64_t compute16(uint64_t rounds)
{
    return add_and_max(rounds, 16);
}

static uint64_t compute32(uint64_t rounds)
{
    return add_and_max(rounds, 32);
}

static uint64_t compute64(uint64_t rounds)
{
    return add_and_max(rounds, 64);
}

const struct probes PROBES = {read_streams, {compute8, compute16, compute32, compute64}};
