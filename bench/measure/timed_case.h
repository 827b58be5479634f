/* One case while it is measured: its call, its latest answer and its times. */
#ifndef MEASURE_TIMED_CASE_H
#define MEASURE_TIMED_CASE_H

#include "call.h"
#include "counters.h"
#include "read_roof.h"
#include "results.h"

struct timed_case {
    struct bench_case of;
    const struct input *input;
    size_t *memory_left; /* shared by the cases on one input */
    const struct counters *counters;

    struct call call;
    struct answer answer;
    lode_status status; /* of the latest call */
    size_t scratch_bytes;
    struct sample *samples; /* with room for every repetition */
    struct counter_reading latest_counts[COUNTER_COUNT], counts[COUNTER_COUNT];
    uint64_t counted_solves;
    struct row row; /* as far as it is known */

    /* For rounds.c. */
    bool hidden; /* a baseline that nobody asked for: timed for the ratio, but not a row */
    bool tried;
    bool verified; /* and not dropped since */
    size_t wanted_repetitions;
    uint64_t iterations;         /* of each */
    struct read_survey *reading; /* its own, or that of an earlier case on as many threads */
    struct read_survey own_reading;
};

/*
 * Opens the call, given the first four members. The case must not move afterwards. Like
 * timed_case_time(), it sets `status` and is false if that is a failure.
 */
bool timed_case_open(struct timed_case *timed, int threads, const int *cpus, size_t cpu_count);

/* Frees the solver and the answer, and keeps the times. Harmless on a case that is not open. */
void timed_case_close(struct timed_case *timed);

/* Times `iterations` solves, or if that is 0 as many as fill `seconds`. */
bool timed_case_time(struct timed_case *timed, uint64_t iterations, double seconds,
                     struct sample *sample);

/* Makes the latest timing a repetition, and adds what the counters saw of it. */
void timed_case_keep(struct timed_case *timed, struct sample sample);

/* Its row, with the repetitions and the counts so far. */
struct row timed_case_row(const struct timed_case *timed);

/* The median of its repetitions, or 0 without any. */
double timed_case_seconds(const struct timed_case *timed);

void timed_case_free(struct timed_case *timed);

#endif
