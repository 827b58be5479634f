/* What a soak's curve and its CPUs' speeds mean. */
#ifndef RATE_FINDINGS_H
#define RATE_FINDINGS_H

#include "results.h"

/* Completes the soak's record from its points and CPUs. Only `pinned` copies can be told apart. */
void soak_find(struct results *results, bool pinned);

#endif
