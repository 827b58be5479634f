/* Works out from a child's remains why it ended. Both functions are false, like failure_set(). */
#ifndef GRADE_DIAGNOSIS_H
#define GRADE_DIAGNOSIS_H

#include "failure.h"
#include "harness.h"
#include "process.h"

/* `last` is the harness's report of a signal, or all zero. `output` may hold a sanitizer's. */
bool diagnose_end(struct failure *failure, struct harness_reply last, struct process_status status,
                  const char *output, size_t memory_mib);

bool diagnose_memory(struct failure *failure, size_t memory_mib);

#endif
