/* The answer to one case, and how `solve` prints it. */
#ifndef CLI_SOLVE_RESULT_H
#define CLI_SOLVE_RESULT_H

#include "solve_request.h"

struct solve_result {
    int64_t score;
    int decimals;         /* of the score and the final line */
    const int64_t *final; /* if the request asks for it */
    size_t final_count;
    const size_t *path; /* likewise */
    size_t path_count;
    const char *kernel;
    int threads;
    int ranks; /* 0 outside MPI */
    double seconds;
};

/* Prints the score or final line, then any path on a line of its own; or one JSON object. */
void solve_result_print(const struct solve_request *request, const struct solve_result *result);

#endif
