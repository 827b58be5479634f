/* An input in memory, read from a file or generated: one or more cases of one problem. */
#ifndef MODEL_INPUT_H
#define MODEL_INPUT_H

#include "error.h"
#include "lode.h"

struct input {
    lode_problem problem;
    size_t count;     /* of cases */
    lode_grid *grids; /* Gold Mine and Starry Field: `count` entries from malloc */
    lode_fish *fish;  /* Fishing: likewise */
    int decimals;     /* the values are the user's times 10^decimals */
    void *mapping;    /* holds the cells of every case; from mmap, or NULL if borrowed */
    size_t mapping_bytes;
};

/*
 * Makes `count` packed cases of one shape, back to back, on huge pages where the system has them.
 * The cells are zero and untouched, so the thread that fills a page decides its NUMA node.
 * Fishing has `rows` fish a case, and ignores `cols`.
 */
bool input_allocate(struct input *input, lode_problem problem, lode_type type, size_t rows,
                    size_t cols, size_t count, struct error *error);

/* Frees an input and zeroes it. A zeroed input may be freed. */
void input_free(struct input *input);

/* The cells or fish in all cases, and the bytes that hold them. */
size_t input_items(const struct input *input);
size_t input_bytes(const struct input *input);

/* One score a case through lode.h, by the batch call when there are several grids. */
lode_status input_solve(lode_solver *solver, const struct input *input, int64_t *scores);

#endif
