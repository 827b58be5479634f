/* One input for each driver and each solving call, shared by the tests of the solver. */
#ifndef TESTS_SOLVE_TASKS_H
#define TESTS_SOLVE_TASKS_H

#include "call.h"
#include "internal.h"

struct task {
    struct workload workload; /* more than 1 case is a batch */
    lode_task wanted;
    struct input input;
    int64_t expected; /* a digest of the scores, by `scalar` on one thread */
};

/* Small enough to be quick. With tiny blocks they reach every driver. Ended by a NULL problem. */
extern struct task tasks[];

/* A cmocka group's setup and teardown, for `tasks`. */
int tasks_open(void **state);
int tasks_close(void **state);

void task_open(struct task *task);

/* Runs a task, and sets *right if it gave the expected scores and a path worth its score. */
lode_status task_run(lode_solver *solver, const struct task *task, bool *right);

#endif
