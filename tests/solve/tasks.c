#include "tasks.h"

#include "rescore.h"
#include "unit.h"

#include <stdlib.h>

#define TASK(problem, pattern, type, rows, cols, cases, task, way)                                 \
    {                                                                                              \
        .spec = {LODE_##problem, pattern, LODE_##type, rows, cols, 1}, .count = (cases),           \
        .wanted = LODE_TASK_##task, .sweep = LODE_SWEEP_##way                                      \
    }

struct task tasks[] = {
    TASK(GOLD, "uniform", U8, 90, 400, 1, SCORE, DOWN),
    TASK(GOLD, "extremes", I16, 400, 90, 1, FINAL, RIGHT),
    TASK(GOLD, "uniform", U8, 2000, 9, 1, FINAL, DOWN),
    TASK(GOLD, "edges", U8, 40, 1500, 1, SCORE, RIGHT),
    TASK(GOLD, "uniform", I32, 60, 70, 1, PATH, RIGHT),
    TASK(GOLD, "uniform", I16, 1, 8262, 1, PATH, RIGHT),
    TASK(GOLD, "bytes", U8, 10, 30, 600, SCORE, DOWN),
    TASK(GOLD, "bytes", U8, 40, 200, 3, SCORE, DOWN),
    TASK(FISHING, "uniform", U8, 30000, 1, 1, SCORE, RIGHT),
    TASK(FISHING, "uniform", I32, 30000, 1, 1, SCORE, RIGHT),
    TASK(FISHING, "uniform", I32, 5000, 1, 1, PATH, RIGHT),
    TASK(STARRY, "uniform", U8, 130, 140, 1, SCORE, RIGHT),
    TASK(STARRY, "gradient", U8, 150, 70, 1, PATH, RIGHT),
    TASK(STARRY, "starless", U8, 50, 200, 1, PATH, RIGHT),
    TASK(STARRY, "dense", U8, 20, 20, 30, SCORE, RIGHT),
    {.count = 0},
};

static lode_status run_path(lode_solver *solver, const struct task *task, int64_t *score,
                            size_t *path, bool *path_holds)
{
    const struct input *input = &task->input;
    lode_status status;
    size_t caught;
    int64_t worth = 0;
    if (input->problem == LODE_GOLD) {
        status = lode_gold_path(solver, input->grids, score, path);
        *path_holds = status == LODE_OK && rescore_gold(input->grids, task->sweep, path, &worth);
    } else if (input->problem == LODE_FISHING) {
        status = lode_fishing_path(solver, input->fish, score, path, &caught);
        *path_holds = status == LODE_OK && rescore_fishing(input->fish, path, caught, &worth);
    } else {
        status = lode_starry_path(solver, input->grids, score, path);
        *path_holds = status == LODE_OK && rescore_starry(input->grids, path, &worth);
    }
    *path_holds &= worth == *score;
    return status;
}

static lode_status digest_of(lode_solver *solver, const struct task *task, int64_t *digest,
                             bool *path_holds)
{
    const size_t room = task->spec.rows + task->spec.cols + task->count;
    int64_t *scores = calloc(room, sizeof *scores);
    size_t *path = calloc(room, sizeof *path);
    if (!scores || !path)
        abort();
    lode_set_sweep(solver, task->sweep);
    *path_holds = true;
    lode_status status;
    if (task->wanted == LODE_TASK_PATH)
        status = run_path(solver, task, scores, path, path_holds);
    else if (task->wanted == LODE_TASK_FINAL)
        status = lode_gold_final(solver, task->input.grids, scores);
    else
        status = input_solve(solver, &task->input, scores);

    uint64_t mixed = 0;
    for (size_t i = 0; i < room; i++)
        mixed = mixed * 1000003 + (uint64_t)scores[i];
    *digest = (int64_t)mixed;
    free(scores);
    free(path);
    return status;
}

lode_status task_run(lode_solver *solver, const struct task *task, bool *right)
{
    int64_t digest;
    const lode_status status = digest_of(solver, task, &digest, right);
    *right &= digest == task->expected;
    return status;
}

void task_open(struct task *task)
{
    struct error error;
    bool path_holds;
    lode_solver *solver = lode_solver_new();
    assert_true(gen_input(&task->spec, task->count, &task->input, &error));
    lode_set_kernel(solver, "scalar");
    lode_set_threads(solver, 1);
    assert_int_equal(digest_of(solver, task, &task->expected, &path_holds), LODE_OK);
    assert_true(path_holds);
    lode_solver_free(solver);
}

int tasks_open(void **state)
{
    (void)state;
    for (struct task *task = tasks; task->count > 0; task++)
        task_open(task);
    return 0;
}

int tasks_close(void **state)
{
    (void)state;
    for (struct task *task = tasks; task->count > 0; task++)
        input_free(&task->input);
    return 0;
}
