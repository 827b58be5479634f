/* What `solve` is asked to do. `lode` and `lode-mpi` take the same options. */
#ifndef CLI_SOLVE_REQUEST_H
#define CLI_SOLVE_REQUEST_H

#include "command.h"
#include "io.h"

struct solve_request {
    lode_problem problem;
    const char *file;
    const char *kernel;
    int threads; /* 0 leaves it to the library */
    lode_sweep sweep;
    lode_goal goal;
    bool final, path, json;
    const char *draw; /* or NULL */
    struct read_options read;
};

/* The option table of a command whose operands are PROBLEM FILE. */
extern const struct option_spec solve_options[];

bool solve_request_parse(const struct arguments *arguments, struct solve_request *request,
                         struct error *error);

/* A solver with the request's kernel, threads, sweep and goal; NULL on failure. */
lode_solver *solve_request_solver(const struct solve_request *request, struct error *error);

/* Pins the solver's threads, if a solve of so many cells or fish may use several. */
void solve_request_pin(lode_solver *solver, lode_problem problem, size_t items);

/* Whether the status is LODE_OK. If not, explains it in the request's terms. */
bool solve_request_status(const struct solve_request *request, lode_status status,
                          struct error *error);

#endif
