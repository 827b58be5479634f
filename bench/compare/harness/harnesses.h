/* Finding the harness that BASE and NEW need. */
#ifndef HARNESS_HARNESSES_H
#define HARNESS_HARNESSES_H

#include "harness.h"

/* Finds what faults it can in the options before there are any programs. */
bool harness_options_check(const struct gate_options *options, struct error *error);

/* Gets the two sides ready for their harness's list(). It needs pair_close() even if it fails. */
bool pair_open(struct pair *pair, struct gate *gate, struct error *error);

void pair_close(struct pair *pair);

#endif
