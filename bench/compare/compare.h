/* The gate from start to end: a harness lists the cases, and the scheduler has them decided. */
#ifndef COMPARE_COMPARE_H
#define COMPARE_COMPARE_H

#include "gate.h"

/* Compares two programs or two result files. The gate needs gate_free() even after a failure. */
bool gate_run(struct gate *gate, const struct gate_options *options, struct error *error);

#endif
