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

/* Called outside the timing, before and after each loop. Only the last loop is reported. */
typedef void shim_edge_fn(void *context, bool is_end);

struct shim_timing {
    uint64_t iterations;
    double seconds;     /* of wall time, for one iteration */
    double cpu_seconds; /* likewise, of the whole process */
};

/*
 * Runs `work` for `iterations`, or if that is 0 for as many as it takes to fill `least_seconds`.
 * False if the work failed or memory ran out. `edge` may be NULL. One thread at a time may call it.
 */
bool shim_time(shim_work_fn *work, shim_edge_fn *edge, void *context, uint64_t iterations,
               double least_seconds, struct shim_timing *timing);

/*
 * Removes the BENCHMARK_* variables, from which the library takes the defaults of its flags. It
 * reads them as it is loaded, so this is for a function in `.preinit_array`.
 */
void shim_clear_environment(char **environment);

#ifdef __cplusplus
}
#endif

#endif
