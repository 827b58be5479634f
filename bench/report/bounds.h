/* The bottleneck of a case, and its throughput per cycle. */
#ifndef REPORT_BOUNDS_H
#define REPORT_BOUNDS_H

#include "results.h"

/* "arithmetic", or where the input comes from: "L1", "L2", "L3" or "memory". "" if that is unclear.
 */
const char *bound_of(const struct results *run, const struct row *row);

/* Bytes a second: on its own input, or else on the level that holds it. 0 if it was not measured.
 */
double read_roof_of(const struct results *run, const struct row *row);

/* For each thread, by the counters or else by the measured clock. 0 without either. */
double items_a_cycle(const struct results *run, const struct row *row);

#endif
