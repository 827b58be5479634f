/* What the parts of one run of `lode bench` share. */
#ifndef MEASURE_RUN_STATE_H
#define MEASURE_RUN_STATE_H

#include "console.h"
#include "counters.h"
#include "pinning.h"

/* Of the repetitions of the cases on one input. */
enum repetition_order { ORDER_IN_TURN, ORDER_RANDOM, ORDER_CASE_BY_CASE };

/* How long to time each case. */
struct timing_options {
    size_t repetitions;  /* 0 lets the speed of the case decide */
    uint64_t iterations; /* in a repetition; 0 for as many as fill `seconds` */
    double seconds;
    double warm_up_seconds;
    enum repetition_order order;
    size_t passes; /* over the whole plan, among which the repetitions are shared */
};

enum { DEFAULT_REPETITIONS = 9 }; /* the fewest for the U test of Google Benchmark's compare.py */
#define DEFAULT_REPETITION_SECONDS 0.02

static inline size_t round_count(const struct timing_options *timing)
{
    return timing->repetitions ? timing->repetitions : DEFAULT_REPETITIONS;
}

struct run {
    struct pinning *pinning;
    struct timing_options timing;
    const struct input *file; /* the user's input, or NULL to generate each workload */
    bool cache_roofs;         /* whether to measure the roofs of the machine as a whole */
    bool is_narrowed;         /* the user chose cases, kernels or threads, so there is no score */
    struct counters counters;
    struct console console;
    struct results results;
    size_t wrong_answers;
};

#endif
