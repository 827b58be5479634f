/*
 * Seeded inputs, the same on every machine. A cell is a function of the seed and its place alone
 * (`rodinia` aside), so any thread or rank can make any slab by itself.
 */
#ifndef GEN_GEN_H
#define GEN_GEN_H

#include "input.h"

struct gen_spec {
    lode_problem problem;
    const char *pattern;
    lode_type type;
    size_t rows; /* for Fishing, the number of fish */
    size_t cols; /* for Fishing, 1 */
    uint64_t seed;
};

/* The names of a problem's patterns, "uniform" first, ended by NULL. */
const char *const *gen_patterns(lode_problem problem);

/* Whether the pattern exists for this problem and type. The fills need a spec that passed. */
bool gen_check(const struct gen_spec *spec, struct error *error);

/* Writes the rows x cols part of the grid that starts at (top, left). `stride` is in cells. */
void gen_fill_grid(const struct gen_spec *spec, size_t top, size_t left, size_t rows, size_t cols,
                   void *cells, size_t stride);

/* Writes `count` fish from index `first` on. */
void gen_fill_fish(const struct gen_spec *spec, size_t first, size_t count, uint8_t *colours,
                   void *values);

/* Checks, allocates and fills `count` cases on the calling thread. Case i has seed + i. */
bool gen_input(const struct gen_spec *spec, size_t count, struct input *input, struct error *error);

#endif
