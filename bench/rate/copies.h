/* Which CPU each copy of a rate run takes, and how much memory it needs there. */
#ifndef RATE_COPIES_H
#define RATE_COPIES_H

#include "input.h"
#include "placement.h"
#include "ring.h"

struct copy {
    int cpu;
    size_t like;     /* the first copy that should be as fast: on the same kind of core and cache,
                        shared as much */
    bool opens_core; /* it is the first copy on its core */
    bool knows_caches;
    struct ring rings[FROZEN_CASES]; /* those of the cases that are not run stay zero */

    struct input memory;
    /* Of its latest turn. */
    double solves, seconds, clock_hertz;
    struct error fault; /* or "" */
};

/*
 * Sets up `count` zeroed copies, on the first CPUs of the placement, for the cases whose bits are
 * set. They start again from its first CPU if it has too few. The topology may be NULL.
 */
void copies_plan(struct hwloc_topology *topology, const struct placement *placement, unsigned cases,
                 struct copy *copies, size_t count);

size_t copy_bytes(const struct copy *copy);

#endif
