/*
 * `lode bench`, with Gold Mine's `scalar` broken as FAULT says: "score" adds one to every score,
 * "late" to all but the first, and "path" moves a step of the path off the grid.
 */
#include "commands.h"
#include "lode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef lode_status score_fn(lode_solver *, const lode_grid *, int64_t *);
typedef lode_status path_fn(lode_solver *, const lode_grid *, int64_t *, size_t *);
score_fn __real_lode_gold, __wrap_lode_gold;
path_fn __real_lode_gold_path, __wrap_lode_gold_path;

static bool is_broken(const lode_solver *solver, const char *how)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, how) == 0 && strcmp(lode_last_kernel(solver), "scalar") == 0;
}

lode_status __wrap_lode_gold(lode_solver *solver, const lode_grid *grid, int64_t *score)
{
    static int calls;
    lode_status status = __real_lode_gold(solver, grid, score);
    if (status == LODE_OK)
        *score += is_broken(solver, "score") || (is_broken(solver, "late") && calls++ > 0);
    return status;
}

lode_status __wrap_lode_gold_path(lode_solver *solver, const lode_grid *grid, int64_t *score,
                                  size_t *path)
{
    lode_status status = __real_lode_gold_path(solver, grid, score, path);
    if (status == LODE_OK && is_broken(solver, "path"))
        path[0] = SIZE_MAX / 2;
    return status;
}

int main(int argc, char **argv)
{
    const struct program program = {"lode", "", "",
                                    (const struct command *[]){&bench_command, NULL}};
    struct error error = {""};
    enum exit_status status = program_run(&program, argc, argv, &error);
    fputs(status == EXIT_CANNOT ? error.text : "", stderr);
    return (int)status;
}
