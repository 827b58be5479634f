/*
 * The ranks of one communicator, and how they fail together.
 *
 * A rank that fails alone would leave the others waiting for its next message. So no rank leaves
 * early: it notes its failure, keeps up its side of any exchange, and reports at the next
 * ranks_agree(). A function marked "collective" must be called by every rank, and gives all of them
 * the same verdict. Errors of MPI itself keep their default handler, which ends the job.
 */
#ifndef MPI_RANKS_H
#define MPI_RANKS_H

#include "error.h"

#include <mpi.h>
#include <stddef.h>
#include <stdint.h>

/* The rank that collects results and prints. */
enum { ROOT = 0 };

enum { TAG_EDGE, TAG_GATHER, TAG_NEXT_CATCH };

struct ranks {
    MPI_Comm comm;
    int rank;
    int size;
    double communicating; /* seconds that this rank has spent sending, and waiting for others */
};

struct ranks ranks_of(MPI_Comm comm);

/* Collective: whether every rank is `fine`. If not, all get the first failure's message. */
bool ranks_agree(struct ranks *ranks, bool fine, struct error *error);

/* Collective: zeroed memory; or if any rank lacks it, NULL and "not enough memory `purpose`". */
void *ranks_allocate(struct ranks *ranks, size_t bytes, const char *purpose, struct error *error);

/* Collective: MPI_Allreduce in place, with the time counted as communication. */
void ranks_reduce(struct ranks *ranks, void *values, int count, MPI_Datatype type, MPI_Op op);

/* Waits for requests, and counts the time as communication. */
void ranks_wait(struct ranks *ranks, MPI_Request *requests, int count);

/* Collective: whether every rank has the same `value`. */
bool ranks_have_same(struct ranks *ranks, uint64_t value);

/* Collective: the largest `value` of any rank. */
double ranks_largest(struct ranks *ranks, double value);

/*
 * Collective: joins every rank's bytes in the order of the ranks, and gives their `total` if asked.
 * Only the root's block holds them, but all free theirs. NULL when out of memory.
 */
void *ranks_gather(struct ranks *ranks, const void *mine, size_t bytes, size_t *total,
                   struct error *error);

/* Collective: a barrier that sleeps. MPI's own spins, which would disturb ranks being timed. */
void ranks_rest(const struct ranks *ranks);

/* Collective: how many ranks, this one included, may run on the CPUs that this one was given. */
int ranks_on_my_cpus(const struct ranks *ranks);

/* Collective: the sum of `value` over the ranks that share this one's memory. */
double ranks_sum_on_node(const struct ranks *ranks, double value);

#endif
