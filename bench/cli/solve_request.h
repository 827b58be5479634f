/* What `solve` is asked to do. `lode` and `lode-mpi` take the same options. */
#ifndef CLI_SOLVE_REQUEST_H
#define CLI_SOLVE_REQUEST_H

#include "call.h"
#include "command.h"
#include "io.h"

struct solve_request {
    const char *file;
    struct call call; /* not yet open */
    bool final, path, json;
    const char *draw; /* or NULL */
    struct read_options read;
};

/* The option table of a command whose operands are PROBLEM FILE. */
extern const struct option_spec solve_options[];

bool solve_request_parse(const struct arguments *arguments, struct solve_request *request,
                         struct error *error);

/* Pins the threads of an open call, if a solve of so many cells or fish may use several. */
void solve_request_pin(const struct call *call, size_t items);

/* Whether the status is LODE_OK. If not, explains it in the request's terms. */
bool solve_request_status(const struct solve_request *request, lode_status status,
                          struct error *error);

#endif
