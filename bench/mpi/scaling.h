/* Strong and weak scaling: one workload on ever more of the ranks, as a table and a result file. */
#ifndef MPI_SCALING_H
#define MPI_SCALING_H

#include "bench_case.h"
#include "command.h"

enum { MAX_RANK_COUNTS = 64 };

struct scaling_plan {
    struct bench_case first; /* the case on one rank; its `series` says which curves to run */
    size_t halo;
    int rank_counts[MAX_RANK_COUNTS]; /* rising */
    int points;
    const char *out; /* or NULL */
};

/* Collective over all the ranks. */
enum exit_status scaling_run(const struct scaling_plan *plan, struct error *error);

#endif
