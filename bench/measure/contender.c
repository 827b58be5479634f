#include "contender.h"

#include "cells.h"
#include "rescore.h"
#include "shim.h"

#include <inttypes.h>
#include <stdlib.h>

/* ---- Scratch memory, counted. Linux grants more than it has and kills later, so this refuses. */

union block_header {
    size_t bytes;
    max_align_t alignment;
};

static void *allocate(void *context, size_t bytes)
{
    struct contender *contender = context;
    bool fits = bytes <= *contender->memory_left;
    union block_header *header = fits ? malloc(sizeof *header + bytes) : NULL;
    if (!header)
        return NULL;
    header->bytes = bytes;
    *contender->memory_left -= bytes;
    contender->scratch_bytes += bytes;
    contender->peak_scratch_bytes =
        max_size(contender->peak_scratch_bytes, contender->scratch_bytes);
    return header + 1;
}

static void release(void *context, void *block)
{
    if (!block)
        return;
    struct contender *contender = context;
    union block_header *header = (union block_header *)block - 1;
    *contender->memory_left += header->bytes;
    contender->scratch_bytes -= header->bytes;
    free(header);
}

/* ---- Solving ---- */

static bool succeeded(struct contender *contender, lode_status status)
{
    contender->status = status;
    return status == LODE_OK;
}

static bool allocate_answers(struct contender *contender, size_t most_samples)
{
    const struct workload *workload = &contender->of.workload;
    contender->scores = calloc(contender->input->count, sizeof *contender->scores);
    contender->samples = calloc(most_samples, sizeof *contender->samples);
    if (contender->of.path) {
        size_t bytes = max_size(workload->rows, workload->cols) * sizeof *contender->path;
        contender->path = allocate(contender, bytes);
        contender->scratch_bytes = contender->peak_scratch_bytes = 0; /* it is the caller's */
    }
    return contender->scores && contender->samples && (contender->path || !contender->of.path);
}

bool contender_start(struct contender *contender, int threads, const int *cpus, size_t cpu_count,
                     size_t most_samples)
{
    if (allocate_answers(contender, most_samples))
        contender->solver = lode_solver_new_with_allocator(allocate, release, contender);
    lode_solver *solver = contender->solver;
    return succeeded(contender, solver ? LODE_OK : LODE_ERROR_MEMORY) &&
           succeeded(contender, lode_set_kernel(solver, contender->of.kernel)) &&
           succeeded(contender, lode_set_threads(solver, threads)) &&
           succeeded(contender, lode_set_cpus(solver, cpus, cpu_count)) &&
           succeeded(contender, lode_set_sweep(solver, contender->of.workload.sweep)) &&
           succeeded(contender, lode_set_goal(solver, contender->of.workload.goal));
}

static bool solve_scores(void *context)
{
    struct contender *contender = context;
    return succeeded(contender,
                     input_solve(contender->solver, contender->input, contender->scores));
}

static bool solve_path(void *context)
{
    struct contender *contender = context;
    const struct input *input = contender->input;
    lode_solver *solver = contender->solver;
    int64_t *score = contender->scores;
    if (input->problem == LODE_GOLD)
        return succeeded(contender, lode_gold_path(solver, input->grids, score, contender->path));
    if (input->problem == LODE_STARRY)
        return succeeded(contender, lode_starry_path(solver, input->grids, score, contender->path));
    return succeeded(contender, lode_fishing_path(solver, input->fish, score, contender->path,
                                                  &contender->caught));
}

bool contender_time(struct contender *contender, uint64_t iterations, double seconds,
                    struct sample *sample)
{
    struct shim_timing timing;
    shim_work_fn *solve = contender->of.path ? solve_path : solve_scores;
    if (!shim_time(solve, contender, iterations, seconds, &timing))
        return contender->status == LODE_OK && succeeded(contender, LODE_ERROR_MEMORY);
    *sample = (struct sample){timing.iterations, timing.seconds, timing.cpu_seconds};
    return true;
}

static bool rescore(const struct contender *contender, int64_t *score)
{
    const struct input *input = contender->input;
    if (input->problem == LODE_GOLD)
        return rescore_gold(input->grids, contender->of.workload.sweep, contender->path, score);
    if (input->problem == LODE_STARRY)
        return rescore_starry(input->grids, contender->path, score);
    return rescore_fishing(input->fish, contender->path, contender->caught, score);
}

bool contender_is_right(const struct contender *contender, const int64_t *expected,
                        struct error *error)
{
    for (size_t i = 0; i < contender->input->count; i++) {
        if (contender->scores[i] != expected[i])
            return FAIL(error, "wrong answer: %" PRId64 " in place of %" PRId64,
                        contender->scores[i], expected[i]);
    }
    int64_t walked;
    if (contender->of.path && (!rescore(contender, &walked) || walked != expected[0]))
        return FAIL(error, "wrong answer: its path does not score %" PRId64, expected[0]);
    return true;
}

void contender_retire(struct contender *contender)
{
    lode_solver_free(contender->solver);
    contender->solver = NULL;
}

void contender_free(struct contender *contender)
{
    contender_retire(contender);
    release(contender, contender->path);
    free(contender->scores);
    free(contender->samples);
}
