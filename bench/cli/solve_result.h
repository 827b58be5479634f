/* How `solve` prints its answers. */
#ifndef CLI_SOLVE_RESULT_H
#define CLI_SOLVE_RESULT_H

#include "solve_request.h"

struct solve_result {
    struct answer answer; /* of `count` cases, whose lines and paths lie back to back */
    size_t count;
    size_t width;   /* of a final line */
    lode_type type; /* of the cells */
    int decimals;   /* of the scores */
    double seconds; /* which the cases share equally */
    int threads;
    int ranks; /* 0 outside MPI */
};

/* Prints each score or final line, then any path on a line of its own; or a JSON object a case. */
void solve_result_print(const struct solve_request *request, const struct solve_result *result);

/* Says how far a score can have moved, if paths of `steps` values were rounded to that scale. */
void solve_result_tell_rounding(const struct solve_request *request, uint64_t rounded_to,
                                size_t steps);

#endif
