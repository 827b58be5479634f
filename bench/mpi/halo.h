/* Gold Mine across ranks: each sweeps its slab, and trades edges with its neighbours. */
#ifndef MPI_HALO_H
#define MPI_HALO_H

#include "crew.h"
#include "share.h"

/* One rank's side of a sweep. Lines are indexed like the slab's cells: borrowed places included. */
struct sweep {
    struct crew *crew;
    lode_solver *solver;
    const struct slab *slab;
    lode_grid cells;      /* of the slab; the caller sets them before each run */
    int64_t *line;        /* after a run, the owned places hold the scores of the last step */
    int64_t *checkpoints; /* NULL, or the line as each round found it */
    int64_t *edges;       /* room for the messages */
    lode_status status;   /* of the first kernel call that failed */
};

/* False when out of memory. Either way, sweep_close() frees it. */
bool sweep_open(struct sweep *sweep, struct crew *crew, lode_solver *solver,
                const struct slab *slab, bool keep_checkpoints);
void sweep_close(struct sweep *sweep);

/* Every rank calls it. After a failure it still sends its edges, so that no neighbour hangs. */
lode_status sweep_run(struct sweep *sweep);

/* Collective, after a run: the best score of the last step. */
int64_t sweep_best(const struct sweep *sweep, lode_goal goal);

#endif
