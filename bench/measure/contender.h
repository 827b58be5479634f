/* One case while it is measured: its solver, its latest answer and its times. */
#ifndef MEASURE_CONTENDER_H
#define MEASURE_CONTENDER_H

#include "input.h"
#include "row.h"

struct contender {
    struct bench_case of;
    const struct input *input;
    size_t *memory_left; /* shared by the contenders on one input */

    lode_solver *solver;
    lode_status status; /* of the latest call */
    int64_t *scores;
    size_t *path;
    size_t caught;
    size_t scratch_bytes;
    size_t peak_scratch_bytes;

    struct sample *samples;
    size_t sample_count;
};

/*
 * Makes the solver and room for `most_samples`, given the first three members. The contender must
 * not move afterwards. Like the next function, it sets `status` and is false if that is a failure.
 */
bool contender_start(struct contender *contender, int threads, const int *cpus, size_t cpu_count,
                     size_t most_samples);

/* Times `iterations` solves, or if that is 0 as many as fill `seconds`. */
bool contender_time(struct contender *contender, uint64_t iterations, double seconds,
                    struct sample *sample);

/* Whether the latest answer, path included, is the expected one. If not, `error` says how. */
bool contender_is_right(const struct contender *contender, const int64_t *expected,
                        struct error *error);

/* Frees the solver and its scratch memory, and keeps the scores and times. */
void contender_retire(struct contender *contender);

void contender_free(struct contender *contender);

#endif
