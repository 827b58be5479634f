/* One case of lode-mpi bench: generated in place on some ranks, verified, then timed. */
#ifndef MPI_TIMING_H
#define MPI_TIMING_H

#include "ranks.h"
#include "results.h"

/* What Google Benchmark's compare.py wants for its U test. */
enum { REPETITIONS = 9 };

/* The answer that a case must give, whatever the number of ranks. */
struct expected {
    char kernel[16]; /* that found it; empty until one has */
    uint64_t digest; /* of the scores */
};

struct timing {
    struct bench_case of;
    size_t halo; /* 0 chooses one */
    struct expected expected;
    struct row row; /* what was measured; it points into this struct */
    struct sample samples[REPETITIONS];
};

enum timing_status { TIMING_DONE, TIMING_TOO_LARGE, TIMING_WRONG, TIMING_FAILED };

/* Collective. Any status but TIMING_DONE sets `error`. */
enum timing_status timing_run(struct timing *timing, struct ranks *ranks, struct error *error);

#endif
