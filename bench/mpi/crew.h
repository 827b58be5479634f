/*
 * The ranks that work on one job, and how they fail together.
 *
 * A rank that fails alone would leave the others waiting for its next message. So no rank leaves
 * early: it notes its failure, keeps up its side of any exchange, and reports at the next
 * crew_agree(). A function marked "collective" must be called by every rank, and gives all of them
 * the same verdict. Errors of MPI itself keep their default handler, which ends the job.
 */
#ifndef MPI_CREW_H
#define MPI_CREW_H

#include "error.h"

#include <mpi.h>
#include <stddef.h>
#include <stdint.h>

/* The rank that collects results and prints. */
enum { ROOT = 0 };

enum tag { TAG_EDGE, TAG_GATHER, TAG_NEXT_CATCH };

struct crew {
    MPI_Comm comm;
    int rank;
    int size;
    double communicating; /* seconds that this rank has spent sending, and waiting for others */
};

struct crew crew_of(MPI_Comm comm);

/* Collective: whether every rank is `fine`. If not, all get the message of the first that is not.
 */
bool crew_agree(struct crew *crew, bool fine, struct error *error);

/* Waits for requests, and counts the time as communication. */
void crew_wait(struct crew *crew, MPI_Request *requests, int count);

/* Collective: whether every rank has the same `value`. */
bool crew_shares(const struct crew *crew, uint64_t value);

/* Collective: the largest `value` of any rank. */
double crew_largest(const struct crew *crew, double value);

/*
 * Collective: joins every rank's bytes in the order of the ranks. The root gets them in *all, which
 * it frees, and the others get NULL. It fails only when the root is out of memory.
 */
bool crew_gather(struct crew *crew, const void *mine, size_t bytes, void **all, size_t *all_bytes,
                 struct error *error);

/* Collective: a barrier that sleeps. MPI's own spins, which would disturb ranks being timed. */
void crew_rest(const struct crew *crew);

/* Collective: how many ranks, this one included, may run on the CPUs that this one was given. */
int crew_ranks_on_my_cpus(const struct crew *crew);

/* Collective: the sum of `value` over the ranks that share this one's memory. */
double crew_sum_on_node(const struct crew *crew, double value);

#endif
