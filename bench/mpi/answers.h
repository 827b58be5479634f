/* Solving a loaded job for lode-mpi solve: the root collects the answers and prints them. */
#ifndef MPI_ANSWERS_H
#define MPI_ANSWERS_H

#include "job.h"
#include "solve_request.h"

/* Collective. The cells are the user's values times 10^decimals. */
bool answers_print(struct job *job, const struct shape *shape, const struct solve_request *request,
                   int decimals, struct error *error);

#endif
