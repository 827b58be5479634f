#include "oracle.h"

#include "cells.h"

#include <stdlib.h>

lode_grid batch_member(const lode_grid *grid, size_t kind)
{
    if (kind == BATCH_KINDS - 1)
        return *grid;
    size_t spare_rows = grid->rows > 1;
    size_t spare_cols = grid->cols > 1;
    return grid_part(grid, kind / 2 * spare_rows, kind % 2 * spare_cols, grid->rows - spare_rows,
                     grid->cols - spare_cols);
}

static lode_status ask_gold(struct oracle *oracle)
{
    const struct question *question = oracle->question;
    const lode_grid *grid = question->input.grids;
    oracle->width = question->sweep == LODE_SWEEP_DOWN ? grid->cols : grid->rows;
    free(oracle->line);
    oracle->line = malloc(oracle->width * sizeof *oracle->line);
    if (!oracle->line)
        return LODE_ERROR_MEMORY;
    lode_status status = lode_gold_final(oracle->solver, grid, oracle->line);
    if (status != LODE_OK)
        return status;
    oracle->score = oracle->line[0];
    for (size_t i = 1; i < oracle->width; i++)
        oracle->score = question->goal == LODE_MAX ? max_i64(oracle->score, oracle->line[i])
                                                   : min_i64(oracle->score, oracle->line[i]);
    return LODE_OK;
}

lode_status oracle_ask(struct oracle *oracle, const struct question *question)
{
    if (!oracle->solver)
        oracle->solver = lode_solver_new();
    if (!oracle->solver)
        return LODE_ERROR_MEMORY;
    oracle->question = question;
    oracle->knows_batch = false;
    lode_set_kernel(oracle->solver, "reference");
    lode_set_threads(oracle->solver, 1);
    lode_set_sweep(oracle->solver, question->sweep);
    lode_set_goal(oracle->solver, question->goal);
    if (question->input.problem == LODE_GOLD)
        return ask_gold(oracle);
    return input_solve(oracle->solver, &question->input, &oracle->score);
}

lode_status oracle_ask_batch(struct oracle *oracle)
{
    const struct input *input = &oracle->question->input;
    lode_status status = LODE_OK;
    oracle->batch[BATCH_KINDS - 1] = oracle->score;
    for (size_t kind = 0; kind < BATCH_KINDS - 1 && !oracle->knows_batch && status == LODE_OK;
         kind++) {
        lode_grid member = batch_member(input->grids, kind);
        struct input one = {.problem = input->problem, .count = 1, .grids = &member};
        status = input_solve(oracle->solver, &one, &oracle->batch[kind]);
    }
    oracle->knows_batch = status == LODE_OK;
    return status;
}

void oracle_free(struct oracle *oracle)
{
    lode_solver_free(oracle->solver);
    free(oracle->line);
    *oracle = (struct oracle){0};
}
