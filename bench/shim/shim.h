/* Google Benchmark's timing loop, for C. One call times one repetition of one function. */
#ifndef SHIM_SHIM_H
#define SHIM_SHIM_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The work of one iteration. False abandons the repetition. */
typedef bool shim_work_fn(void *context);

struct shim_timing {
    uint64_t iterations;
    double seconds;     /* of wall time, for one iteration */
    double cpu_seconds; /* likewise, of the whole process */
};

/*
 * Runs `work` for `iterations`, or if that is 0 for as many as it takes to fill `least_seconds`.
 * False if the work failed or memory ran out. One thread at a time may call it.
 */
bool shim_time(shim_work_fn *work, void *context, uint64_t iterations, double least_seconds,
               struct shim_timing *timing);

#ifdef __cplusplus
}
#endif

#endif
