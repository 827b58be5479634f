/*
 * `lode bench`, with Gold Mine's `scalar` broken as FAULT says: "score" adds one to every score,
 * "late" to all but the first, and "path" moves a step of the path off the grid.
 * "pass" breaks every Gold Mine kernel, but only in the score's fresh processes.
 * "order" prints each Gold Mine solve's kernel and size, and "software" swaps the hardware counters
 * for events that every kernel has.
 */
#include "commands.h"
#include "counters.h"
#include "lode.h"

#include <linux/perf_event.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef lode_status score_fn(lode_solver *, const lode_grid *, int64_t *);
typedef lode_status path_fn(lode_solver *, const lode_grid *, int64_t *, size_t *);
score_fn __real_lode_gold, __wrap_lode_gold;
path_fn __real_lode_gold_path, __wrap_lode_gold_path;

__typeof__(counters_open) __real_counters_open, __wrap_counters_open;

static bool is_pass;

static bool is_asked(const char *how)
{
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, how) == 0;
}

static bool is_broken(const lode_solver *solver, const char *how)
{
    return is_asked(how) && strcmp(lode_last_kernel(solver), "scalar") == 0;
}

void __wrap_counters_open(struct counters *counters,
                          const struct counter_event events[COUNTER_COUNT])
{
    static const struct counter_event software[COUNTER_COUNT] = {
        {"cycles", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK},
        {"instructions", PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK},
        {"cache_misses", PERF_TYPE_SOFTWARE, UINT32_MAX}};
    __real_counters_open(counters, is_asked("software") ? software : events);
}

lode_status __wrap_lode_gold(lode_solver *solver, const lode_grid *grid, int64_t *score)
{
    static int calls;
    lode_status status = __real_lode_gold(solver, grid, score);
    if (is_asked("order"))
        fprintf(stderr, "solve %s %zu\n", lode_last_kernel(solver), grid->rows * grid->cols);
    if (status == LODE_OK)
        *score += is_broken(solver, "score") || (is_broken(solver, "late") && calls++ > 0) ||
                  (is_pass && is_asked("pass"));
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
    is_pass = strcmp(argv[argc - 1], "--pass") == 0;
    struct error error = {""};
    enum exit_status status = program_run(&program, argc, argv, &error);
    fputs(status == EXIT_CANNOT ? error.text : "", stderr);
    return (int)status;
}
