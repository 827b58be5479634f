/* From results, stored or fresh, to the gate's cases and warnings. */
#ifndef HARNESS_RESULT_CASES_H
#define HARNESS_RESULT_CASES_H

#include "gate.h"
#include "read.h"

/* Whether a benchmark, which may be NULL, holds a figure. */
struct attempt benchmark_attempt(const struct benchmark *benchmark);

/* Adds BASE's cases, then those that only NEW has. It fails if it cannot tell what is better. */
bool add_result_cases(struct gate *gate, const struct wall_times *const times[SIDES],
                      struct error *error);

/* Fails the attempt of a side whose figure is not in the case's scale. */
void check_scales(const struct gate *gate, const struct gate_case *item,
                  const struct wall_times *const times[SIDES], struct attempt attempts[SIDES]);

/* Namesakes are matched in order, which is wrong if one has come or gone before another. */
void warn_about_namesakes(struct gate *gate, const struct benchmark *base,
                          const struct benchmark *new);

/* Each says what differs between the two sides, and what that does to the comparison. */
void warn_about_libraries(struct gate *gate, const char *const versions[SIDES]);
void warn_about_machines(struct gate *gate, const struct result_file files[SIDES]);

#endif
