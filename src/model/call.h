/*
 * The one way in which the tools set up a solver, run it and verify its answer.
 *
 *     struct call call = {workload, LODE_TASK_PATH, "avx2", .threads = 1};
 *     call_open(&call);
 *     answer_allocate(&answer, &call, &input);
 *     call_run(&call, &input, &answer);             as often as wanted
 *     call_verify(&call, &input, &answer, &expected, "the reference", &how);
 *     answer_free(&answer);
 *     call_close(&call);
 */
#ifndef MODEL_CALL_H
#define MODEL_CALL_H

#include "answer.h"
#include "workload.h"

/* Where a solver gets its memory. All zero is malloc. */
struct allocator {
    lode_allocate_fn *allocate;
    lode_release_fn *release;
    void *context;
};

struct call {
    struct workload workload; /* only the problem, sweep and goal matter */
    lode_task task;           /* one that the problem has; it may change between runs */
    const char *kernel;
    int threads; /* 0 leaves it to the library */
    const int *cpus;
    size_t cpu_count;
    struct allocator allocator;
    lode_solver *solver; /* while it is open */
};

/* Makes the solver. After a failure there is nothing to close. */
lode_status call_open(struct call *call);

/* Frees the solver and its scratch memory. Harmless on a call that is not open. */
void call_close(struct call *call);

/* Inline, since the shortest solves that are timed through it take nanoseconds. */
static inline lode_status call_run(const struct call *call, const struct input *input,
                                   struct answer *answer)
{
    answer->steps = workload_steps(&call->workload, input->grids);
    return call->workload.problem->solve[call->task](call->solver, input, answer);
}

/* Opens, runs and closes: how a trusted kernel finds the scores that others are held to. */
lode_status call_once(const struct workload *workload, const char *kernel,
                      const struct input *input, int64_t *scores);

/*
 * Whether an answer is the expected one, which `judge` gave, and its path is legal and worth its
 * score. If not, `how` says what differs.
 */
bool call_verify(const struct call *call, const struct input *input, const struct answer *answer,
                 const struct answer *expected, const char *judge, struct error *how);

/* Adds to an answer, at first zeroed, room for the call's task on any case of the input. */
bool answer_allocate(struct answer *answer, const struct call *call, const struct input *input);

/* What that takes beside the scores. */
size_t answer_bytes(const struct call *call, const struct input *input);

void answer_free(struct answer *answer);

#endif
