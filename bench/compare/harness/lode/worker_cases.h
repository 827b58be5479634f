/* The cases on which two lode programs are compared, with their inputs and right answers. */
#ifndef COMPARE_WORKER_CASES_H
#define COMPARE_WORKER_CASES_H

#include "gate.h"
#include "shared_input.h"

enum { MOST_WORKER_CASES = 16 };

struct worker_case {
    const char *name;
    bool from_memory; /* the input is evicted from every cache before each solve */
    bool all_threads;
    bool path;
    size_t batch; /* the grids that the rows are cut into, or 0 */
    struct shared_input input;
    int64_t answer;
    bool answer_is_certain; /* it came from the reference */
    size_t solves;          /* in a slice, for both sides alike; 0 until known */
};

/* Adds the cases that the gate selects to it and to `cases`, and their inputs to an empty file. */
bool worker_cases_add(struct gate *gate, int file, struct worker_case *cases, struct error *error);

/* Whether a score is the right answer, which is in the case afterwards. */
bool worker_case_accepts(struct worker_case *item, int64_t score);

/* Takes the input out of the caches of every core. */
void worker_case_evict(const struct worker_case *item);

#endif
