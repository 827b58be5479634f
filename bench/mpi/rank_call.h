/* One rank's side of a call that all the ranks make together. */
#ifndef MPI_RANK_CALL_H
#define MPI_RANK_CALL_H

#include "call.h"
#include "fishing/summary.h"
#include "ranks.h"
#include "share.h"

struct rank_call {
    struct ranks *ranks;
    struct call call; /* its workload is the whole input */
    struct share share;
    struct input input;   /* the share's cells: the caller reads or generates them */
    struct answer answer; /* to its own cases, for SPLIT_CASES */

    /* For SPLIT_SLABS, in one block. Lines are indexed like the cells: borrowed places included. */
    int64_t *line;        /* after a sweep, the owned places hold the scores of the last step */
    int64_t *edges;       /* room for the messages */
    int64_t *checkpoints; /* NULL, or the line as each round found it */

    struct fishing_summary summary; /* for SPLIT_FISH: of this rank's chunk */
};

/*
 * Collective: opens the call. If the user chose no number of threads and the launcher gave several
 * ranks the same CPUs, they divide them.
 */
lode_status rank_call_open(struct rank_call *local);

/* Frees all that it holds, however far it got. */
void rank_call_close(struct rank_call *local);

/*
 * Collective: whether each node has the memory for the shares of its ranks, in cells of this type.
 * Asking first matters, because Linux grants the memory regardless and kills a rank that touches
 * it.
 */
bool rank_call_fits(const struct rank_call *local, lode_type type, struct error *error);

/* Collective: whether every rank's part of a solve succeeded. */
bool rank_call_agree(const struct rank_call *local, lode_status status, struct error *error);

#endif
