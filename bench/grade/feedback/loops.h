/* The loops of a compiled program, from objdump's listing of its x86-64 code and samples of its
 * time. */
#ifndef GRADE_LOOPS_H
#define GRADE_LOOPS_H

#include "pool.h"

#include <stdint.h>

/* What is said here of a loop leaves out the loops within it. */
struct machine_loop {
    uint64_t first, last; /* the addresses of its instructions lie between these */
    double share;         /* of all the samples */
    size_t instructions;
    size_t branches; /* conditional jumps that choose between two ways round it */
    int vector_bits; /* of the widest vector arithmetic or shuffle; 0 if there is none */
    int lane_bits;   /* of its vector maxima, or failing those its additions; 0 if there are none */
    bool compares;   /* it takes maxima or chooses between values, and so does not merely copy */
    bool stores_bytes;
    bool is_nested, holds_loops;
};

/* The loops that have any samples, the hottest first, in memory from the pool. It changes
 * `listing`. */
size_t loops_find(char *listing, const uint64_t *samples, size_t sample_count,
                  struct machine_loop **loops, struct pool *pool);

#endif
