/* Solving one case that is split between the ranks. Every function here is collective. */
#ifndef MPI_SPLIT_H
#define MPI_SPLIT_H

#include "rank_call.h"

/* ---- SPLIT_SLABS: each rank sweeps its slab, and trades edges with its neighbours ---- */

/* Makes room for the lines, and for checkpoints if a path is wanted. Harmless for other splits. */
bool slabs_prepare(struct rank_call *local, bool for_path, struct error *error);

/* Every rank gets the score of case `index`. */
bool slabs_score(struct rank_call *local, size_t index, int64_t *score, struct error *error);

/* After that, adds a best path to the answer that holds the score. The caller frees it. */
bool slabs_path(const struct rank_call *local, size_t index, struct answer *answer,
                struct error *error);

/* ---- SPLIT_FISH: each rank summarises its chunk, and the summaries are joined in order ---- */

bool chunks_score(struct rank_call *local, int64_t *score, struct error *error);

/* Likewise, though only the root's answer holds the catches. */
bool chunks_path(const struct rank_call *local, struct answer *answer, struct error *error);

#endif
