/*
 * Seeded inputs, the same on every machine. A cell is a function of the seed and its place alone
 * (`rodinia` ignores the seed), so any thread or rank can make any slab by itself.
 */
#ifndef GEN_GEN_H
#define GEN_GEN_H

#include "input.h"

/* The seed of an input that names none. */
enum { GEN_DEFAULT_SEED = 1 };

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

/* LODE_U8, or LODE_I32 for a pattern that always has negative values. */
lode_type gen_narrowest_type(const char *pattern);

/* The range of a cell type, which the hostile patterns use to the full. */
static inline int32_t gen_lowest(lode_type type)
{
    return type == LODE_U8 ? 0 : type == LODE_I16 ? INT16_MIN : INT32_MIN;
}

static inline int32_t gen_highest(lode_type type)
{
    return type == LODE_U8 ? UINT8_MAX : type == LODE_I16 ? INT16_MAX : INT32_MAX;
}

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
