#include "fill.h"

#include "cells.h"
#include "pinning.h"
#include "resources.h"

#include <omp.h>
#include <sys/mman.h>

enum { SMALL_PAGE = 4096 };

size_t memory_budget(void)
{
    return memory_available("") / 10 * 8;
}

bool allocate_input(const struct workload *workload, size_t most_bytes, struct input *input)
{
    struct error ignored;
    return workload_bytes(workload) <= (double)most_bytes &&
           input_allocate(input, workload->problem, workload->type, workload->rows, workload->cols,
                          workload->count, &ignored);
}

/* Threads that sweep down a wide grid share its columns; all others share rows, fish or grids. */
static bool is_split_by_columns(const struct workload *workload, int threads)
{
    return workload_goes_down(workload) && threads > 1 && workload->count == 1 &&
           workload->cols * cell_bytes(workload->type) >= (size_t)threads * SMALL_PAGE;
}

/* Fills part `part` of `parts` of case `index`. */
static void fill_part(const struct workload *workload, const struct input *input, size_t index,
                      bool by_columns, size_t part, size_t parts)
{
    size_t size = by_columns ? workload->cols : workload->rows;
    size_t first = share_start(size, parts, part);
    size_t count = share_start(size, parts, part + 1) - first;
    size_t top = by_columns ? 0 : first, left = by_columns ? first : 0;
    lode_grid slab = grid_part(&input->grids[index], top, left, by_columns ? workload->rows : count,
                               by_columns ? count : workload->cols);
    workload_fill(workload, index, top, left, &slab,
                  input->colours ? input->colours[index] + top : NULL);
}

void fill_input(const struct workload *workload, struct input *input, int threads)
{
    bool by_columns = machine_is_numa() && is_split_by_columns(workload, threads);
    if (machine_is_numa()) {
        /* A huge page holds many whole rows, so it could not follow a split by columns. */
        madvise(input->mapping, input->mapping_bytes, MADV_DONTNEED);
        madvise(input->mapping, input->mapping_bytes, by_columns ? MADV_NOHUGEPAGE : MADV_HUGEPAGE);
    }
#pragma omp parallel num_threads(threads)
    {
        size_t me = (size_t)omp_get_thread_num(), team = (size_t)omp_get_num_threads();
        if (input->count == 1) {
            fill_part(workload, input, 0, by_columns, me, team);
        } else {
            size_t end = share_start(input->count, team, me + 1);
            for (size_t i = share_start(input->count, team, me); i < end; i++)
                fill_part(workload, input, i, false, 0, 1);
        }
    }
}
