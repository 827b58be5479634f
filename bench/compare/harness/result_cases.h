/* From the results of Google Benchmark, stored or fresh, to the gate's cases and warnings. */
#ifndef HARNESS_RESULT_CASES_H
#define HARNESS_RESULT_CASES_H

#include "gate.h"
#include "read.h"

/* Whether a benchmark, which may be NULL, holds a figure. */
struct attempt benchmark_attempt(const struct benchmark *benchmark);

/* Namesakes are matched in order, which is wrong if one has come or gone before another. */
void warn_about_namesakes(struct gate *gate, const struct benchmark *base,
                          const struct benchmark *new);

/* Each says what differs between the two sides, and what that does to the comparison. */
void warn_about_libraries(struct gate *gate, const char *const versions[SIDES]);
void warn_about_machines(struct gate *gate, const struct result_file files[SIDES]);

#endif
