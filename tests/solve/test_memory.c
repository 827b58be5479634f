/* Every allocation fails in turn, and lode_memory_needed() brackets what a solve really takes. */
#include "generated.h"
#include "tasks.h"
#include "unit.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

struct heap {
    size_t calls;
    size_t failing_call; /* counted from 1 */
    size_t most_bytes;   /* of one block; 0 for no limit */
    size_t refusals;
    size_t bytes;
    size_t peak;
    pthread_t owner;
    bool used_by_another_thread;
};

enum { RUBBISH = 0x7e, CANARY_BYTES = 1024 };

/* A block is preceded by its size, arrives full of rubbish, and is followed by a canary. */
static void *allocate(void *context, size_t bytes)
{
    struct heap *heap = context;
    heap->used_by_another_thread |= !pthread_equal(heap->owner, pthread_self());
    const bool refused =
        ++heap->calls == heap->failing_call || (heap->most_bytes && bytes > heap->most_bytes);
    heap->refusals += refused;
    max_align_t *block = refused ? NULL : malloc(sizeof *block + bytes + CANARY_BYTES);
    if (!block)
        return NULL;
    memcpy(block, &bytes, sizeof bytes);
    heap->bytes += bytes;
    heap->peak = heap->bytes > heap->peak ? heap->bytes : heap->peak;
    return memset(block + 1, RUBBISH, bytes + CANARY_BYTES);
}

static void release(void *context, void *start)
{
    struct heap *heap = context;
    max_align_t *block = (max_align_t *)start - 1;
    size_t bytes;
    memcpy(&bytes, block, sizeof bytes);
    for (size_t i = 0; i < CANARY_BYTES; i++)
        assert_int_equal(((const char *)start)[bytes + i], RUBBISH);
    heap->bytes -= bytes;
    free(block);
}

static const struct setting {
    const char *kernel;
    int threads;
    bool tiny;
} settings[] = {
    {"auto", 1, false}, {"auto", 3, true}, {"autovec", 2, false}, {"reference", 1, false}};

static lode_solver *solver_on(struct heap *heap, const struct setting *setting)
{
    heap->owner = pthread_self();
    lode_solver *solver = lode_solver_new_with_allocator(allocate, release, heap);
    if (solver) {
        lode_set_kernel(solver, setting->kernel);
        lode_set_threads(solver, setting->threads);
        solver_use_tiny_blocks(solver, setting->tiny);
    }
    return solver;
}

/* False once the solve makes fewer allocations than that. */
static bool survives_failure(const struct task *task, const struct setting *setting, size_t call)
{
    struct heap heap = {.failing_call = call};
    lode_solver *solver = solver_on(&heap, setting);
    if (solver) {
        bool right;
        const lode_status status = task_run(solver, task, &right);
        const bool does_without = task->workload.problem == &starry_problem && status == LODE_OK;
        assert_int_equal(status, heap.calls >= call && !does_without ? LODE_ERROR_MEMORY : LODE_OK);
        const size_t calls = heap.calls;
        if (status != LODE_OK) /* the solver is still usable */
            assert_int_equal(task_run(solver, task, &right), LODE_OK);
        assert_true(right);
        lode_solver_free(solver);
        heap.calls = calls;
    }
    assert_int_equal(heap.bytes, 0);
    assert_false(heap.used_by_another_thread);
    return heap.calls >= call;
}

TEST(each_allocation_fails_in_turn)
{
    for (const struct task *task = tasks; task->workload.problem; task++)
        for (size_t i = 0; i < sizeof settings / sizeof settings[0]; i++)
            for (size_t call = 1; survives_failure(task, &settings[i], call);)
                call++;
}

TEST(a_failed_cpu_list_changes_nothing)
{
    struct heap heap = {.failing_call = 2};
    lode_solver *solver = solver_on(&heap, &settings[1]);
    assert_int_equal(lode_set_cpus(solver, (const int[]){1 << 20}, 1), LODE_ERROR_MEMORY);
    bool right;
    assert_int_equal(task_run(solver, tasks, &right), LODE_OK);
    lode_solver_free(solver);
    assert_int_equal(heap.bytes, 0);
}

TEST(the_stated_need_brackets_the_peak)
{
    enum { ALIGNMENT_SLACK = 1024 };
    for (const struct task *task = tasks; task->workload.problem; task++) {
        for (size_t i = 0; task->workload.count == 1 && i < sizeof settings / sizeof settings[0];
             i++) {
            struct heap heap = {0};
            lode_solver *solver = solver_on(&heap, &settings[i]);
            const size_t solver_bytes = heap.bytes;
            size_t least, most;
            bool right;
            assert_int_equal(task_run(solver, task, &right), LODE_OK);
            assert_int_equal(lode_memory_needed(solver, task->workload.problem->id, task->wanted,
                                                task->workload.type, task->workload.rows,
                                                task->workload.cols, &least, &most),
                             LODE_OK);
            assert_in_range(heap.peak - solver_bytes, least, most + ALIGNMENT_SLACK);
            lode_solver_free(solver);
        }
    }
}

/* Solves a board on one thread, and returns the score. */
static int64_t solve_on(struct heap *heap, const char *pattern, size_t rows, size_t cols,
                        bool with_path)
{
    struct input input = generate(&starry_problem, pattern, LODE_U8, rows, cols, 1);
    lode_solver *solver = solver_on(heap, &settings[0]);
    size_t *path = malloc(rows * sizeof *path);
    int64_t score, worth;
    assert_int_equal(with_path ? lode_starry_path(solver, input.grids, &score, path)
                               : lode_starry(solver, input.grids, &score),
                     LODE_OK);
    assert_true(!with_path ||
                (rescore_grid(&starry_problem, *input.grids, LODE_SWEEP_DOWN, path, &worth) &&
                 worth == score));
    free(path);
    lode_solver_free(solver);
    input_free(&input);
    return score;
}

TEST(starry_adds_at_most_two_bytes_a_square)
{
    static const size_t shapes[][2] = {{2048, 2048}, {8192, 256}, {1, 4000000}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        struct heap heap = {0};
        solve_on(&heap, "uniform", shapes[i][0], shapes[i][1], true);
        assert_in_range(heap.peak, 1, 2 * shapes[i][0] * shapes[i][1]);
    }
}

TEST(starry_does_without_bounds_that_do_not_fit)
{
    struct heap unlimited = {0}, limited = {.most_bytes = 512 << 10};
    assert_int_equal(solve_on(&limited, "uniform", 4096, 256, true),
                     solve_on(&unlimited, "uniform", 4096, 256, false));
    assert_true(limited.refusals > 0);
}

static size_t need_of(lode_problem problem, lode_task task, lode_sweep sweep, size_t rows,
                      size_t cols)
{
    lode_solver *solver = lode_solver_new();
    size_t least, most;
    lode_set_sweep(solver, sweep);
    lode_set_threads(solver, 2);
    assert_int_equal(lode_memory_needed(solver, problem, task, LODE_U8, rows, cols, &least, &most),
                     LODE_OK);
    lode_solver_free(solver);
    return most;
}

TEST(memory_follows_the_line_and_not_the_grid)
{
    assert_true(need_of(LODE_GOLD, LODE_TASK_SCORE, LODE_SWEEP_DOWN, 1 << 24, 1 << 14) < 8 << 20);
    assert_true(need_of(LODE_GOLD, LODE_TASK_SCORE, LODE_SWEEP_RIGHT, 1 << 14, 1 << 24) < 8 << 20);
    assert_true(need_of(LODE_GOLD, LODE_TASK_PATH, LODE_SWEEP_RIGHT, 1 << 14, 1 << 14) < 64 << 20);
    assert_true(need_of(LODE_GOLD, LODE_TASK_PATH, LODE_SWEEP_DOWN, 1 << 20, 1 << 14) < 64 << 20);
    assert_true(need_of(LODE_FISHING, LODE_TASK_SCORE, LODE_SWEEP_DOWN, (size_t)1 << 40, 1) < 8192);
}

/* Lines are padded according to their width and the stride, and 64-bit lanes leave no slack. */
TEST(a_path_stays_within_its_scratch_at_every_width)
{
    enum { WIDEST = 200, STEPS = 400 };
    static const char *const kernels[] = {"avx2", "avx512"};
    static const size_t strides[] = {400, 416, 448, 512, 656};
    double *cells = calloc((size_t)STEPS * 656, sizeof *cells), score;
    size_t path[STEPS];
    assert_non_null(cells);
    for (size_t i = 0; i < (size_t)WIDEST * 5 * 2 * 2; i++) {
        const size_t width = 1 + i / 20, stride = strides[i / 4 % 5];
        const bool down = i % 2;
        const lode_grid grid = {cells, LODE_F64, down ? STEPS : width, down ? width : STEPS,
                                stride};
        struct heap heap = {0};
        lode_solver *solver = solver_on(&heap, &(struct setting){kernels[i / 2 % 2], 1, false});
        lode_set_sweep(solver, down ? LODE_SWEEP_DOWN : LODE_SWEEP_RIGHT);
        assert_int_equal(lode_gold_float_path(solver, &grid, &score, path), LODE_OK);
        assert_true(score == 0);
        lode_solver_free(solver);
    }
    free(cells);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_fails_in_turn),
        cmocka_unit_test(a_failed_cpu_list_changes_nothing),
        cmocka_unit_test(the_stated_need_brackets_the_peak),
        cmocka_unit_test(starry_adds_at_most_two_bytes_a_square),
        cmocka_unit_test(starry_does_without_bounds_that_do_not_fit),
        cmocka_unit_test(a_path_stays_within_its_scratch_at_every_width),
        cmocka_unit_test(memory_follows_the_line_and_not_the_grid),
    };
    return cmocka_run_group_tests(tests, tasks_open, tasks_close);
}
