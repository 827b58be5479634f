#include "fill.h"

#include "cells.h"
#include "crew.h"
#include "gen.h"

#include <omp.h>
#include <sys/mman.h>

enum { SMALL_PAGE = 4096 };

bool workload_check(const struct workload *workload, struct error *error)
{
    struct gen_spec spec = workload_spec(workload, 0);
    return gen_check(&spec, error);
}

double workload_bytes(const struct workload *workload)
{
    size_t each = workload_item_bytes(workload);
    return (double)each * (double)workload->rows * (double)workload->cols *
           (double)max_size(workload->count, 1);
}

/* Threads that sweep down a wide grid share its columns; all others share rows, fish or grids. */
static bool is_split_by_columns(const struct workload *workload, int threads)
{
    bool down = workload->problem == LODE_STARRY ||
                (workload->problem == LODE_GOLD && workload->sweep == LODE_SWEEP_DOWN);
    return down && threads > 1 && workload->count <= 1 &&
           workload->cols * cell_bytes(workload->type) >= (size_t)threads * SMALL_PAGE;
}

/* Fills part `part` of `parts` of case `index`. */
static void fill_part(const struct workload *workload, const struct input *input, size_t index,
                      bool by_columns, size_t part, size_t parts)
{
    struct gen_spec spec = workload_spec(workload, index);
    size_t size = by_columns ? spec.cols : spec.rows;
    size_t first = share_start(size, parts, part);
    size_t count = share_start(size, parts, part + 1) - first;
    if (spec.problem == LODE_FISHING) {
        const lode_fish *fish = &input->fish[index];
        gen_fill_fish(&spec, first, count, (uint8_t *)fish->colours + first,
                      (char *)fish->values + first * cell_bytes(spec.type));
        return;
    }
    size_t top = by_columns ? 0 : first, left = by_columns ? first : 0;
    lode_grid slab = grid_part(&input->grids[index], top, left, by_columns ? spec.rows : count,
                               by_columns ? count : spec.cols);
    gen_fill_grid(&spec, top, left, slab.rows, slab.cols, (void *)slab.cells, slab.stride);
}

void workload_fill(const struct workload *workload, struct input *input, int threads)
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
