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
    lode_task tasks[2]; /* that each case needs, in the order that they run */
    size_t task_count;
};

/* The option table of a command whose operands are PROBLEM FILE. */
extern const struct option_spec solve_options[];

bool solve_request_parse(const struct arguments *arguments, struct solve_request *request,
                         struct error *error);

/* Runs the tasks with the open call: on one case, or for scores alone on any number. */
lode_status solve_request_run(const struct solve_request *request, const struct input *cases,
                              struct answer *answer);

/* Whether the status is LODE_OK. If not, explains it in the request's terms. */
bool solve_request_status(const struct solve_request *request, lode_status status,
                          struct error *error);

/* Says which infinity is a wall. */
const char *wall_advice(const struct solve_request *request);

#endif
