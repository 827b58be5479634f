/* The gate's side of the protocol in worker.h. Between requests the worker is kept stopped. */
#ifndef COMPARE_WORKER_LINK_H
#define COMPARE_WORKER_LINK_H

#include "harness/executable.h"
#include "placement.h"
#include "worker_cases.h"

struct worker_link {
    struct process process; /* its pid is 0 once the worker has crashed, hung or been closed */
    const struct executable *program;
    double timeout;
};

/* Starts a worker. It is ready for requests after link_greet(). */
bool link_start(struct worker_link *link, int inputs, const struct placement *plan,
                struct error *error);
bool link_greet(struct worker_link *link, struct error *error);

/* Both of these return false after setting `attempt`. */
bool link_load(struct worker_link *link, const struct worker_case *item, const char *kernel,
               const int *cpus, int cpu_count, struct attempt *attempt);

struct slice {
    double seconds; /* of one solve */
    int64_t lowest, highest;
};
bool link_run(struct worker_link *link, size_t untimed, size_t solves, struct slice *slice,
              struct attempt *attempt);

/* Returns the peak of its resident memory, in bytes. */
size_t link_close(struct worker_link *link);

#endif
