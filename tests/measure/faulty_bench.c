/*
 * `lode bench`, with Gold Mine's `scalar` broken as FAULT says: "score" adds one to every score,
 * "late" to all but the first, and "path" moves a step of the path off the grid.
 * In a rate run on the CPU that FAULTY_CPU names, "flip" flips one bit of one answer, away from its
 * best score; "slow" halves the speed; and "heat" halves every CPU's speed and clock after a
 * second. "order" prints each Gold Mine solve's kernel and size, and "software" swaps the hardware
 * counters for events that every kernel has.
 */
#include "clock.h"
#include "commands.h"
#include "core_clock.h"
#include "counters.h"
#include "lode.h"
#include "ring.h"

#include <linux/perf_event.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef lode_status score_fn(lode_solver *, const lode_grid *, int64_t *);
typedef lode_status path_fn(lode_solver *, const lode_grid *, int64_t *, size_t *);
score_fn __real_lode_gold, __wrap_lode_gold;
path_fn __real_lode_gold_path, __wrap_lode_gold_path;

__typeof__(counters_open) __real_counters_open, __wrap_counters_open;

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

__typeof__(ring_solve) __real_ring_solve, __wrap_ring_solve;
__typeof__(core_clock_hertz) __real_core_clock_hertz, __wrap_core_clock_hertz;

static double started;
static _Thread_local const struct frozen_kernel *sound;

static bool is_hot(void)
{
    return is_asked("heat") && clock_seconds() > started + 1;
}

/* The sound kernel compares its answer with the expected one, in which the bit is flipped
 * meanwhile. */
static bool solve_with_flipped_bit(const struct frozen_input *input, void *answer,
                                   const void *expected)
{
    enum { BYTE = 200 };
    ((char *)expected)[BYTE] ^= 1;
    const bool same = sound->solve(input, answer, expected);
    ((char *)expected)[BYTE] ^= 1, ((char *)answer)[BYTE] ^= 1;
    return same;
}

bool __wrap_ring_solve(struct ring *ring, enum isa isa, size_t count)
{
    const char *cpu = getenv("FAULTY_CPU");
    const bool is_faulty = cpu && strtol(cpu, NULL, 10) == sched_getcpu();
    if (is_hot() || (is_faulty && is_asked("slow")))
        __real_ring_solve(ring, isa, count);
    if (!is_faulty || !is_asked("flip") || ring->of->level != LEVEL_L3)
        return __real_ring_solve(ring, isa, count);
    struct frozen_case faulty = *ring->of;
    struct frozen_kernel kernel = *(sound = faulty.kernels[isa]);
    struct ring copy = *ring;
    kernel.solve = solve_with_flipped_bit, faulty.kernels[isa] = &kernel, copy.of = &faulty;
    return __real_ring_solve(&copy, isa, 1);
}

double __wrap_core_clock_hertz(void)
{
    return __real_core_clock_hertz() / (is_hot() ? 2 : 1);
}

int main(int argc, char **argv)
{
    const struct program program = {"lode", "", "",
                                    (const struct command *[]){&bench_command, NULL}};
    started = clock_seconds();
    struct error error = {""};
    enum exit_status status = program_run(&program, argc, argv, &error);
    fputs(status == EXIT_CANNOT ? error.text : "", stderr);
    return (int)status;
}
