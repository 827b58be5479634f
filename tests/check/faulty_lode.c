/* `lode check` with a scalar kernel that has the fault named in the variable FAULT. */
#include "cells.h"
#include "commands.h"
#include "lode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The linker sends calls of lode_NAME to faulty_NAME, and calls of real_NAME to the library. */
#define INTERCEPT(name)                                                                            \
    __typeof__(lode_##name) faulty_##name __asm__("__wrap_lode_" #name),                           \
        real_##name __asm__("__real_lode_" #name)

INTERCEPT(gold);
INTERCEPT(gold_path);
INTERCEPT(gold_final);
INTERCEPT(gold_batch);
INTERCEPT(fishing);
INTERCEPT(starry);

static bool has_fault(const lode_solver *solver, const char *fault)
{
    const char *chosen = getenv("FAULT");
    const char *kernel = lode_last_kernel(solver);
    return chosen && strcmp(chosen, fault) == 0 && kernel && strcmp(kernel, "scalar") == 0;
}

static size_t count_cells(const lode_grid *grid, int32_t least)
{
    size_t count = 0;
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++)
            count += grid_at(grid, row, col) >= least;
    }
    return count;
}

lode_status faulty_gold(lode_solver *solver, const lode_grid *grid, int64_t *score)
{
    lode_status status = real_gold(solver, grid, score);
    volatile char *bytes = (char *)grid->cells;
    size_t size = ((grid->rows - 1) * grid->stride + grid->cols) * cell_bytes(grid->type);
    if (has_fault(solver, "score") && grid->cols > 16 && count_cells(grid, 200) > 0)
        ++*score;
    if (has_fault(solver, "threads") && lode_last_threads(solver) > 1)
        ++*score;
    if (has_fault(solver, "read-after") && grid->cols > 2)
        (void)bytes[size];
    if (has_fault(solver, "read-before"))
        (void)bytes[-1];
    if (has_fault(solver, "write"))
        bytes[0] = bytes[0];
    if (has_fault(solver, "exit"))
        _exit(0);
    while (has_fault(solver, "hang"))
        pause();
    if (has_fault(solver, "stride")) {
        lode_grid packed = *grid;
        packed.stride = grid->cols;
        return real_gold(solver, &packed, score);
    }
    return status;
}

lode_status faulty_gold_path(lode_solver *solver, const lode_grid *grid, int64_t *score,
                             size_t *path)
{
    lode_status status = real_gold_path(solver, grid, score, path);
    if (has_fault(solver, "poor-path") && grid->rows == grid->cols)
        memset(path, 0, grid->rows * sizeof *path);
    if (has_fault(solver, "illegal-path"))
        path[0] = SIZE_MAX;
    return status;
}

lode_status faulty_gold_final(lode_solver *solver, const lode_grid *grid, int64_t *line)
{
    lode_status status = real_gold_final(solver, grid, line);
    if (has_fault(solver, "final") && grid->rows > 1 && grid->cols > 1)
        line[1]--;
    return status;
}

lode_status faulty_gold_batch(lode_solver *solver, const lode_grid *grids, size_t count,
                              int64_t *scores)
{
    lode_status status = real_gold_batch(solver, grids, count, scores);
    if (has_fault(solver, "batch"))
        scores[1] = scores[0];
    return status;
}

lode_status faulty_fishing(lode_solver *solver, const lode_fish *fish, int64_t *score)
{
    lode_status status = real_fishing(solver, fish, score);
    if (has_fault(solver, "overflow"))
        *score = (int32_t)*score;
    return status;
}

lode_status faulty_starry(lode_solver *solver, const lode_grid *board, int64_t *score)
{
    lode_status status = real_starry(solver, board, score);
    if (has_fault(solver, "stars") && count_cells(board, LODE_STAR) > 2)
        ++*score;
    return status;
}

int main(int argc, char **argv)
{
    const struct command *const commands[] = {&check_command, NULL};
    const struct program program = {"lode", "", "", commands};
    struct error error = {""};
    enum exit_status status = program_run(&program, argc, argv, &error);
    fputs(error.text, stderr);
    return (int)status;
}
