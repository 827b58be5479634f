#include "shared_input.h"

#include "cells.h"

#include <sys/mman.h>

static size_t value_bytes(const struct workload *workload)
{
    return workload->rows * workload->cols * cell_bytes(workload->type);
}

size_t shared_input_bytes(const struct shared_input *shared)
{
    const struct workload *workload = &shared->workload;
    return value_bytes(workload) + (workload->problem->has_colours ? workload->rows : 0);
}

bool shared_input_map(struct shared_input *shared, int file, int protection)
{
    const struct workload *workload = &shared->workload;
    uint8_t *cells = mmap(NULL, shared_input_bytes(shared), protection, MAP_SHARED | MAP_POPULATE,
                          file, (off_t)shared->offset);
    if (cells == MAP_FAILED)
        return false;
    shared->grid =
        (lode_grid){cells, workload->type, workload->rows, workload->cols, workload->cols};
    shared->colours = workload->problem->has_colours ? cells + value_bytes(workload) : NULL;
    return true;
}

void shared_input_unmap(struct shared_input *shared)
{
    if (shared->grid.cells)
        munmap((void *)shared->grid.cells, shared_input_bytes(shared));
    shared->grid.cells = NULL;
}
