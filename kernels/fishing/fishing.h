/* Fishing. Every kernel but the reference summarises a chunk of fish, or lists its catches. */
#ifndef KERNELS_FISHING_H
#define KERNELS_FISHING_H

#include "cells.h"
#include "summary.h"

static inline lode_fish fish_part(const lode_fish *fish, size_t first, size_t count)
{
    const char *values = (const char *)fish->values + first * cell_bytes(fish->type);
    return (lode_fish){fish->colours + first, values, fish->type, count};
}

int64_t fishing_reference(const lode_fish *fish);

/* A game in progress, with the fish of its best total as a stack of indices. */
struct fishing_trace {
    size_t *caught;
    size_t count;
    int64_t total;
    int64_t gap;
    int colour;
    size_t penalty; /* the runner-up is the stack plus this fish, or if SIZE_MAX less its top */
};

struct fishing_trace fishing_trace_start(size_t *caught);

/* Joins a game after the fish of `before`. The stack starts with one stand-in for their catches. */
#define FISHING_EARLIER_CATCHES SIZE_MAX
struct fishing_trace fishing_trace_after(const struct fishing_summary *before, size_t *caught);

/* Makes the stack that of the runner-up, which the next fish is about to follow. */
static inline void fishing_trace_swap(struct fishing_trace *trace)
{
    if (trace->penalty == SIZE_MAX)
        trace->count--;
    else
        trace->caught[trace->count++] = trace->penalty;
}

/* Plays the fish from `first` up to `end`. `caught` must have room for `end` fish. */
typedef void fishing_trace_fn(struct fishing_trace *trace, const lode_fish *fish, size_t first,
                              size_t end);
fishing_trace_fn fishing_trace_extend;

struct fishing_kernel {
    /* Extends `summary` by these fish. */
    void (*extend)(struct fishing_summary *summary, const lode_fish *fish);
    fishing_trace_fn *trace;
};

extern const struct fishing_kernel fishing_serial_scalar, fishing_serial_generic;

#endif
