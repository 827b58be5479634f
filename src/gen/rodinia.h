/* The digits of Rodinia's pathfinder grid: glibc's rand() % 10 after srand(9), on any C library. */
#ifndef GEN_RODINIA_H
#define GEN_RODINIA_H

#include <stddef.h>
#include <stdint.h>

enum { RODINIA_LAG = 31 };

/* All zero is a sequence that has not been read yet. */
struct rodinia {
    uint32_t terms[RODINIA_LAG]; /* a ring of the latest terms */
    unsigned oldest;             /* its start */
    uint64_t next;               /* the index of the digit that comes next */
};

/* Writes `count` digits from index `first` on. It is fastest when it goes on from the last call. */
void rodinia_digits(struct rodinia *sequence, uint64_t first, size_t count, int32_t *digits);

#endif
