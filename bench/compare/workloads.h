/* The cases on which two lode programs are compared, with their inputs and right answers. */
#ifndef COMPARE_WORKLOADS_H
#define COMPARE_WORKLOADS_H

#include "call.h"

enum { MAX_WORKLOADS = 16 };

struct slice_case {
    const char *name;
    const struct workload *input;
    lode_sweep sweep;
    bool from_memory; /* the input is evicted from every cache before each solve */
    bool all_threads;
};

extern const struct slice_case workloads[];
extern const size_t workload_count;

/* A workload whose input is in the shared file. */
struct prepared {
    const struct slice_case *workload;
    uint8_t *cells;
    size_t offset;
    size_t bytes;
    int64_t answer;
    bool answer_is_certain; /* it came from the reference */
};

struct workload_store {
    int file;
    size_t bytes;
    struct prepared prepared[MAX_WORKLOADS];
    size_t count;
};

bool workload_store_open(struct workload_store *store, struct error *error);
bool workload_store_add(struct workload_store *store, const struct slice_case *workload,
                        struct error *error);
void workload_store_close(struct workload_store *store);

/* Whether a score is the right answer, which is in `prepared` afterwards. */
bool prepared_accepts(struct prepared *prepared, int64_t score);

/* Takes the input out of the caches of every core. */
void prepared_evict(const struct prepared *prepared);

#endif
