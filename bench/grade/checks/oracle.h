/* Where the right answers come from: the teacher's reference, or else lode's own kernels. */
#ifndef GRADE_ORACLE_H
#define GRADE_ORACLE_H

#include "sandbox/runner.h"
#include "teacher.h"

/* All zero but for its first two members. */
struct oracle {
    const struct rubric *rubric;
    const struct solution *reference; /* or NULL */
    struct runner runner;
};

/* By the quickest means. A failure is the grader's or the teacher's. */
bool oracle_score(struct oracle *oracle, const struct input *input, int64_t *score,
                  struct error *error);

/* Before anyone is blamed: holds lode's quickest kernel to a plainer one. */
bool oracle_confirm(const struct oracle *oracle, const struct input *input, int64_t score,
                    struct error *error);

/* Ends the reference's process. The oracle may be used again. */
void oracle_rest(struct oracle *oracle);

#endif
