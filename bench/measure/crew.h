/* The threads of a run: where the user wants them, putting them there, and checking that it held.
 */
#ifndef MEASURE_CREW_H
#define MEASURE_CREW_H

#include "affinity.h"
#include "error.h"
#include "placement.h"

#include <jansson.h>

struct crew {
    struct placement plan;
    const char *policy; /* "cores", "compact", "spread", "list", "none" or "openmp" */
    const char *core_kind;
    bool pins; /* false for "none" and "openmp" */
    int all;   /* what "all threads" means */
    int most;  /* the same with SMT siblings */

    int entered; /* the size of the crew between crew_enter() and crew_leave() */
    struct saved_affinity saved[PLACEMENT_MAX_CPUS];
};

/* Takes the values of --pin and --core-kind, NULL where absent. */
bool crew_choose(struct crew *crew, const char *pin, const char *core_kind, struct error *error);

/* Pins OpenMP's first `threads` threads until crew_leave(), so that timed calls need not. */
bool crew_enter(struct crew *crew, int threads, struct error *error);

/* Undoes that, and puts the other threads to rest so that they do not spin beside the next case. */
void crew_leave(struct crew *crew);

/* Each thread's affinity as the system reports it, such as "0 2", from malloc; NULL on failure. */
char *crew_read_back(int threads);

/* The summed size of the caches of a level that the first `threads` threads use; 0 if unknown. */
size_t crew_cache_bytes(const struct crew *crew, int level, int threads);

/* The same for the last level, with a generous guess if it is unknown. */
size_t crew_last_cache_bytes(const struct crew *crew, int threads);

/* Whether thread `threads` is the first on its socket, so that those before it fill theirs. */
bool crew_crosses_socket(const struct crew *crew, int threads);

/* Whether where a page lies can matter. */
bool machine_is_numa(void);

/* A new object for the result file. */
json_t *crew_record(const struct crew *crew);

#endif
