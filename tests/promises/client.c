/*
 * A user's program, compiled against each release's own lode.h and run with today's library. It
 * calls every function. Put those of a later release under a test of LODE_VERSION_MINOR.
 */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <lode.h>

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)
#define OK(call) CHECK((call) == LODE_OK)

static void check(int holds, const char *condition, int line)
{
    if (holds)
        return;
    fprintf(stderr, "client.c:%d: %s\n", line, condition);
    exit(1);
}

/* Three columns of each row count. The fourth is padding. */
static const uint8_t bytes[] = {1, 3, 3, 99, 2, 1, 4, 99, 0, 6, 5};
static const int16_t shorts[] = {-300, 2, 5, -400};
static const int32_t words[] = {2000000000, 2000000000, 2000000000};
static const lode_grid mine = {bytes, LODE_U8, 3, 3, 4};

static void gold(lode_solver *solver)
{
    int64_t score = 0;
    int64_t three[3];
    size_t path[3];
    OK(lode_gold(solver, &mine, &score));
    CHECK(score == 13);
    OK(lode_gold_final(solver, &mine, three));
    CHECK(three[0] == 8 && three[1] == 12 && three[2] == 13);
    OK(lode_gold_path(solver, &mine, &score, path));
    CHECK(score == 13 && path[0] == 1 && path[1] == 2 && path[2] == 2);

    const lode_grid batch[] = {mine, {shorts, LODE_I16, 2, 2, 2}, {words, LODE_I32, 1, 3, 3}};
    OK(lode_gold_batch(solver, batch, 3, three));
    CHECK(three[0] == 13 && three[1] == 7 && three[2] == 6000000000);

    OK(lode_set_sweep(solver, LODE_SWEEP_DOWN));
    OK(lode_set_goal(solver, LODE_MIN));
    OK(lode_gold_path(solver, &mine, &score, path));
    CHECK(score == 2 && path[0] == 0 && path[1] == 1 && path[2] == 0);
    OK(lode_set_sweep(solver, LODE_SWEEP_RIGHT));
    OK(lode_set_goal(solver, LODE_MAX));
}

#if LODE_VERSION_MINOR >= 2
static void floats(lode_solver *solver)
{
    const float singles[] = {0.5F, -INFINITY, 0.25F, 1.5F};
    const double doubles[] = {0.1, 0.2};
    const lode_grid batch[] = {{singles, LODE_F32, 2, 2, 2}, {doubles, LODE_F64, 1, 2, 2}};
    double scores[2];
    size_t path[2];
    OK(lode_gold_float(solver, batch, scores));
    CHECK(scores[0] == 2);
    OK(lode_gold_float_final(solver, batch, scores));
    CHECK(scores[0] == -INFINITY && scores[1] == 2);
    OK(lode_gold_float_path(solver, batch, scores, path));
    CHECK(scores[0] == 2 && path[0] == 0 && path[1] == 1);
    OK(lode_gold_float_batch(solver, batch, 2, scores));
    CHECK(scores[0] == 2 && scores[1] == 0.1 + 0.2);
    CHECK(lode_gold_float(solver, &(lode_grid){&(float){NAN}, LODE_F32, 1, 1, 1}, scores) ==
          LODE_ERROR_VALUE);
}
#endif

static void fishing(lode_solver *solver)
{
    const uint8_t colours[] = {0, 0, 255, 0};
    const uint8_t small[] = {3, 5, 1, 4};
    const int32_t large[] = {3, 500, -1, 400};
    int64_t score = 0;
    size_t caught[4];
    size_t count = 0;
    OK(lode_fishing(solver, &(lode_fish){colours, small, LODE_U8, 4}, &score));
    CHECK(score == 10);
    OK(lode_fishing_path(solver, &(lode_fish){colours, large, LODE_I32, 4}, &score, caught,
                         &count));
    CHECK(score == 899 && count == 3 && caught[0] == 1 && caught[1] == 2 && caught[2] == 3);
    OK(lode_fishing(solver, &(lode_fish){NULL, NULL, LODE_U8, 0}, &score));
    CHECK(score == 0);
}

static void starry(lode_solver *solver)
{
    const uint8_t squares[] = {LODE_STAR, 4, 1, 2, 9, 3};
    const lode_grid boards[] = {{squares, LODE_U8, 3, 2, 2}, mine};
    int64_t scores[2];
    size_t path[3];
    OK(lode_starry(solver, boards, scores));
    CHECK(scores[0] == 22);
    OK(lode_starry_path(solver, boards, &scores[1], path));
    CHECK(scores[1] == 22 && path[0] == 0 && path[1] == 1 && path[2] == 0);
    OK(lode_starry_batch(solver, boards, 2, scores));
    CHECK(scores[0] == 22 && scores[1] == 13);
}

static void refusals(lode_solver *solver)
{
    int64_t score = 0;
    size_t least = 0;
    size_t most = 0;
    CHECK(lode_gold(solver, NULL, &score) == LODE_ERROR_ARGUMENT);
    CHECK(lode_gold(solver, &(lode_grid){bytes, LODE_U8, 3, 3, 2}, &score) == LODE_ERROR_ARGUMENT);
    CHECK(lode_set_kernel(solver, "absent") == LODE_ERROR_UNKNOWN_KERNEL);
    OK(lode_set_threads(solver, LODE_MAX_THREADS));
    OK(lode_set_threads(solver, 1));
    OK(lode_memory_needed(solver, LODE_GOLD, LODE_TASK_FINAL, LODE_I16, LODE_MAX_GRID_SIDE, 1,
                          &least, &most));
    OK(lode_memory_needed(solver, LODE_FISHING, LODE_TASK_SCORE, LODE_U8, LODE_MAX_FISH, 0, &least,
                          &most));
    OK(lode_memory_needed(solver, LODE_FISHING, LODE_TASK_SCORE, LODE_I32, LODE_MAX_I32_FISH, 0,
                          &least, &most));
    OK(lode_memory_needed(solver, LODE_STARRY, LODE_TASK_PATH, LODE_U8, LODE_MAX_BOARD_ROWS, 1,
                          &least, &most));
    CHECK(least > 0 && least <= most);
    CHECK(lode_memory_needed(solver, LODE_GOLD, LODE_TASK_SCORE, LODE_U8, SIZE_MAX / 2, 1, &least,
                             &most) == LODE_ERROR_TOO_LARGE);
    OK(lode_set_kernel(solver, "rung-table"));
    CHECK(lode_starry(solver, &mine, &score) == LODE_ERROR_UNSUPPORTED);
    for (int status = LODE_OK; status < LODE_CANCELLED; status++)
        CHECK(strcmp(lode_status_text(status), lode_status_text(status + 1)) != 0);
}

struct heap {
    int blocks;
    int is_full;
};

static void *allocate(void *context, size_t size)
{
    struct heap *heap = context;
    heap->blocks += !heap->is_full;
    return heap->is_full ? NULL : malloc(size);
}

static void release(void *context, void *block)
{
    ((struct heap *)context)->blocks -= block != NULL;
    free(block);
}

static int cancel(void *context, double fraction)
{
    *(double *)context = fraction;
    return 1;
}

/* On a grid that is large enough for scratch memory, threads and progress. */
static void hooks_and_threads(void)
{
    enum { SIDE = 16384 };
    static uint8_t cells[SIDE][SIDE];
    cells[9][9] = 7;
    const lode_grid grid = {cells, LODE_U8, SIDE, SIDE, SIDE};
    struct heap heap = {0};
    lode_solver *solver = lode_solver_new_with_allocator(allocate, release, &heap);
    CHECK(solver && heap.blocks > 0);
    OK(lode_set_threads(solver, 1));

    int64_t score = 0;
    heap.is_full = 1;
    CHECK(lode_gold(solver, &grid, &score) == LODE_ERROR_MEMORY);
    heap.is_full = 0;

    double fraction = -1;
    OK(lode_set_progress(solver, cancel, &fraction));
    CHECK(lode_gold(solver, &grid, &score) == LODE_CANCELLED && fraction >= 0 && fraction <= 1);
    OK(lode_set_progress(solver, NULL, NULL));

    OK(lode_set_threads(solver, 2));
    OK(lode_set_cpus(solver, (int[]){sched_getcpu()}, 1));
    OK(lode_gold(solver, &(lode_grid){cells, LODE_U8, SIDE / 4, 256, SIDE}, &score));
    CHECK(score == 7 && lode_last_threads(solver) >= 1 && lode_last_threads(solver) <= 2);
    lode_solver_free(solver);
    CHECK(heap.blocks == 0);
}

int main(void)
{
    char *rest = NULL;
    CHECK(strtol(lode_version(), &rest, 10) >= LODE_VERSION_MAJOR && *rest == '.');
    lode_solver *solver = lode_solver_new();
    CHECK(solver && !lode_last_kernel(solver) && lode_last_threads(solver) == 0);

    const char *const kernels[] = {"auto", "reference", "scalar", "autovec", "avx2", "avx512"};
    for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++) {
        lode_status status = lode_set_kernel(solver, kernels[i]);
        if (status == LODE_ERROR_CPU && strncmp(kernels[i], "avx", 3) == 0)
            continue;
        OK(status);
#if LODE_VERSION_MINOR >= 2
        floats(solver);
#endif
        gold(solver);
        fishing(solver);
        starry(solver);
        CHECK(i == 0 || strncmp(lode_last_kernel(solver), kernels[i], strlen(kernels[i])) == 0);
    }
    refusals(solver);
    lode_solver_free(solver);
    lode_solver_free(NULL);
    hooks_and_threads();
    puts("ok");
    return 0;
}
