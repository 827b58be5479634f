/* An input in the file that the gate and its workers share, laid out as worker.h says. */
#ifndef COMPARE_SHARED_INPUT_H
#define COMPARE_SHARED_INPUT_H

#include "cells.h"
#include "workload.h"

struct shared_input {
    struct workload workload;
    size_t offset;
    lode_grid grid; /* this and the colours are there while it is mapped */
    const uint8_t *colours;
};

size_t shared_input_bytes(const struct shared_input *shared);

/* `protection` is that of mmap(). False with errno set. */
bool shared_input_map(struct shared_input *shared, int file, int protection);

/* Harmless on one that is not mapped. */
void shared_input_unmap(struct shared_input *shared);

static inline struct input shared_input_borrow(struct shared_input *shared)
{
    return input_borrow(shared->workload.problem, &shared->grid, &shared->colours);
}

/* One of `count` grids of equal height. */
static inline lode_grid shared_input_part(const struct shared_input *shared, size_t index,
                                          size_t count)
{
    const size_t rows = shared->grid.rows / count;
    return grid_part(&shared->grid, index * rows, 0, rows, shared->grid.cols);
}

#endif
