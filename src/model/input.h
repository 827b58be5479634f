/* An input in memory, read from a file or generated: one or more cases of one problem. */
#ifndef MODEL_INPUT_H
#define MODEL_INPUT_H

#include "problem.h"

/* Every case is a grid. That of Fishing has a row for each fish and one column, of their values. */
struct input {
    const struct problem *problem;
    size_t count;            /* of cases */
    lode_grid *grids;        /* `count` entries from malloc */
    const uint8_t **colours; /* likewise, if the problem has colours: one for each row of a case */
    int decimals;            /* the values are the user's times 10^decimals */
    void *mapping;           /* holds the cells of every case; from mmap, or NULL if borrowed */
    size_t mapping_bytes;
    struct mapped_file *file; /* holds the cells instead, if they are used where they lie */
    uint64_t rounded_to;      /* 0, or the scale to whose multiples some value was rounded */
};

/*
 * Makes `count` packed cases of one shape, back to back, on huge pages where the system has them.
 * The cells are zero and untouched, so the thread that fills a page decides its NUMA node.
 */
bool input_allocate(struct input *input, const struct problem *problem, lode_type type, size_t rows,
                    size_t cols, size_t count, struct error *error);

/* Frees an input and zeroes it. A zeroed input may be freed. */
void input_free(struct input *input);

/* The cells or fish in all cases, and the bytes that hold them. */
size_t input_items(const struct input *input);
size_t input_bytes(const struct input *input);

/* Sets a cell of an input's first case, which is packed and its own. */
void input_set(struct input *input, size_t index, double value);

/* The bytes of one cell or fish. */
size_t item_bytes(const struct problem *problem, lode_type type);

/* The next two borrow their memory, and are not to be freed. */

/* One case that lies elsewhere. Without colours in the problem, `colours` is ignored. */
static inline struct input input_borrow(const struct problem *problem, lode_grid *grid,
                                        const uint8_t **colours)
{
    return (struct input){problem, 1, grid, .colours = problem->has_colours ? colours : NULL};
}

static inline struct input input_case(const struct input *input, size_t index)
{
    return (struct input){input->problem,
                          1,
                          &input->grids[index],
                          input->colours ? &input->colours[index] : NULL,
                          .decimals = input->decimals,
                          .file = input->file,
                          .rounded_to = input->rounded_to};
}

/* NULL if the problem has none. */
static inline const uint8_t *input_colours(const struct input *input, size_t index)
{
    return input->colours ? input->colours[index] : NULL;
}

/* A case with colours, as liblode takes it. */
static inline lode_fish input_fish(const struct input *input, size_t index)
{
    const lode_grid *values = &input->grids[index];
    return (lode_fish){input->colours[index], values->cells, values->type, values->rows};
}

#endif
