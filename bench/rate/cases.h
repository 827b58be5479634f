/* The work of the score and the soak, which is as frozen as its kernels. */
#ifndef RATE_CASES_H
#define RATE_CASES_H

#include "cpu.h"
#include "frozen/frozen.h"
#include "workload.h"

/* Scores are compared only within a version. It is a part of the kernels' names, too. */
#define SCORE_VERSION 2

enum { REFERENCE_SCORE = 1000, FROZEN_CASES = 10 };

/* Where a copy's inputs are meant to lie. In the order of level_names. */
enum level { LEVEL_L1, LEVEL_L2, LEVEL_L3, LEVEL_MEMORY };
extern const char *const level_names[];

/* The inputs of a copy take this much for L3, and for memory this many times its caches. */
enum { L3_INPUT_BYTES = 4 << 20, TIMES_THE_CACHES = 4 };

struct frozen_case {
    const struct problem *problem;
    const char *pattern;
    lode_type type;
    size_t count, rows, cols;
    enum level level;
    double reference_seconds; /* of a solve on a machine that scores REFERENCE_SCORE */
    const struct frozen_kernel *kernels[ISA_COUNT];
};

extern const struct frozen_case frozen_cases[FROZEN_CASES];

struct workload frozen_workload(const struct frozen_case *of);

#endif
