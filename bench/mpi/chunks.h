/* Fishing across ranks: each summarises its chunk, and the summaries are joined in order. */
#ifndef MPI_CHUNKS_H
#define MPI_CHUNKS_H

#include "crew.h"
#include "fishing/summary.h"
#include "lode.h"

/* Collective: the score of all the chunks, from each rank's summary of its own. */
int64_t chunks_score(struct crew *crew, const struct fishing_summary *mine);

/*
 * Collective: the catches of one best game that fall in this rank's chunk, whose first fish has the
 * index `first`. The caller frees *caught.
 */
bool chunks_catches(struct crew *crew, lode_solver *solver, const lode_fish *fish, size_t first,
                    const struct fishing_summary *mine, size_t **caught, size_t *count,
                    struct error *error);

#endif
