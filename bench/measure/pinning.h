/* The threads of a run: where the user wants them, putting them there, and checking that it held.
 */
#ifndef MEASURE_PINNING_H
#define MEASURE_PINNING_H

#include "affinity.h"
#include "placement.h"
#include "results.h"

struct pinning {
    struct placement plan;
    const char *policy; /* "cores", "compact", "spread", "list", "none" or "openmp" */
    const char *core_kind;
    bool pins; /* false for "none" and "openmp" */
    int all;   /* what "all threads" means */
    int most;  /* the same with SMT siblings */

    int entered; /* the threads between pinning_enter() and pinning_leave() */
    struct saved_affinity saved[PLACEMENT_MAX_CPUS];
};

/* Takes the values of --pin and --core-kind, NULL where absent. */
bool pinning_choose(struct pinning *pinning, const char *pin, const char *core_kind,
                    struct error *error);

/*
 * The same for a rate run, whose "all threads" are every hardware thread. It takes efficiency cores
 * too unless told otherwise, but starts on a performance core.
 */
bool pinning_choose_all(struct pinning *pinning, const char *pin, const char *core_kind,
                        struct error *error);

/* The most threads that a case with this thread choice may use. */
static inline int pinning_threads(const struct pinning *pinning, int threads)
{
    return threads > 0 ? threads : pinning->all;
}

/* The CPU whose caches and clock stand for the run's. */
int pinning_first_cpu(const struct pinning *pinning);

/* Pins OpenMP's first `threads` threads until pinning_leave(), so that timed calls need not. */
bool pinning_enter(struct pinning *pinning, int threads, struct error *error);

/* Undoes that, and puts the other threads to rest so that they do not spin beside the next case. */
void pinning_leave(struct pinning *pinning);

/* Each thread's affinity as the system reports it, such as "0 2", from malloc; NULL on failure. */
char *pinning_read_back(int threads);

/* The summed size of the caches of a level that the first `threads` threads use; 0 if unknown. */
size_t pinning_cache_bytes(const struct pinning *pinning, int level, int threads);

/* The same for the last level, with a generous guess if it is unknown. */
size_t pinning_last_cache_bytes(const struct pinning *pinning, int threads);

/* Whether thread `threads` is the first on its socket, so that those before it fill theirs. */
bool pinning_crosses_socket(const struct pinning *pinning, int threads);

/* Whether where a page lies can matter. */
bool machine_is_numa(void);

/* It points into `pinning`. */
struct placement_record pinning_record(const struct pinning *pinning);

#endif
