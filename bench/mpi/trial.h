/* One case of lode-mpi bench: generated in place on some ranks, verified, then timed. */
#ifndef MPI_TRIAL_H
#define MPI_TRIAL_H

#include "crew.h"
#include "results.h"

/* What Google Benchmark's compare.py wants for its U test. */
enum { REPETITIONS = 9 };

/* The answer that a case must give, whatever the number of ranks. */
struct expected {
    char kernel[16]; /* that found it; empty until one has */
    uint64_t digest; /* of the scores */
};

struct trial {
    struct bench_case of;
    size_t halo; /* 0 chooses one; a run replaces it by the one used, or 0 if there was none */
    struct expected expected;

    /* What a run measured. `row` points into this struct. */
    struct row row;
    struct sample samples[REPETITIONS];
    double peak_bytes; /* the resident memory of the rank that held most */
};

enum outcome { TRIAL_TIMED, TRIAL_TOO_LARGE, TRIAL_WRONG, TRIAL_FAILED };

/* Collective. Any outcome but TRIAL_TIMED sets `error`. */
enum outcome trial_run(struct trial *trial, struct crew *crew, struct error *error);

#endif
