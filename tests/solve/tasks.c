#include "tasks.h"

#include "unit.h"

#include <stdlib.h>

#define TASK(name, pattern, type, rows, cols, cases, task, way)                                    \
    {                                                                                              \
        {&name##_problem,          pattern, LODE_##type, rows, cols, cases, DEFAULT_SEED,          \
         .sweep = LODE_SWEEP_##way},                                                               \
            .wanted = LODE_TASK_##task                                                             \
    }

struct task tasks[] = {
    TASK(gold, "uniform", U8, 90, 400, 1, SCORE, DOWN),
    TASK(gold, "extremes", I16, 400, 90, 1, FINAL, RIGHT),
    TASK(gold, "uniform", U8, 2000, 9, 1, FINAL, DOWN),
    TASK(gold, "edges", U8, 40, 1500, 1, SCORE, RIGHT),
    TASK(gold, "uniform", I32, 60, 70, 1, PATH, RIGHT),
    TASK(gold, "uniform", I16, 1, 8262, 1, PATH, RIGHT),
    TASK(gold, "uniform", F32, 90, 400, 1, PATH, DOWN),
    TASK(gold, "edges", F64, 400, 90, 1, FINAL, RIGHT),
    TASK(gold, "bytes", F32, 9, 7, 300, SCORE, RIGHT),
    TASK(gold, "bytes", U8, 10, 30, 600, SCORE, DOWN),
    TASK(gold, "bytes", U8, 40, 200, 3, SCORE, DOWN),
    TASK(fishing, "uniform", U8, 30000, 1, 1, SCORE, RIGHT),
    TASK(fishing, "uniform", I32, 30000, 1, 1, SCORE, RIGHT),
    TASK(fishing, "uniform", I32, 5000, 1, 1, PATH, RIGHT),
    TASK(starry, "uniform", U8, 130, 140, 1, SCORE, RIGHT),
    TASK(starry, "gradient", U8, 150, 70, 1, PATH, RIGHT),
    TASK(starry, "starless", U8, 50, 200, 1, PATH, RIGHT),
    TASK(starry, "dense", U8, 20, 20, 30, SCORE, RIGHT),
    {.wanted = LODE_TASK_SCORE},
};

static lode_status digest_of(lode_solver *solver, const struct task *task, int64_t *digest,
                             bool *path_holds)
{
    const size_t room = task->workload.rows + task->workload.cols + task->workload.count;
    int64_t *scores = calloc(room, sizeof *scores);
    size_t *path = calloc(room, sizeof *path);
    if (!scores || !path)
        abort();
    lode_set_sweep(solver, task->workload.sweep);
    *path_holds = true;
    const struct call call = {task->workload, task->wanted, .solver = solver};
    struct answer answer = {scores, scores, .path = path};
    lode_status status = call_run(&call, &task->input, &answer);
    struct error how;
    if (task->wanted == LODE_TASK_PATH)
        *path_holds =
            status == LODE_OK && call_verify(&call, &task->input, &answer, &answer, "it", &how);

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
    assert_true(workload_generate(&task->workload, &task->input, &error));
    lode_set_kernel(solver, "scalar");
    lode_set_threads(solver, 1);
    assert_int_equal(digest_of(solver, task, &task->expected, &path_holds), LODE_OK);
    assert_true(path_holds);
    lode_solver_free(solver);
}

int tasks_open(void **state)
{
    (void)state;
    for (struct task *task = tasks; task->workload.problem; task++)
        task_open(task);
    return 0;
}

int tasks_close(void **state)
{
    (void)state;
    for (struct task *task = tasks; task->workload.problem; task++)
        input_free(&task->input);
    return 0;
}
