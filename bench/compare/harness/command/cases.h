/* The file of named cases that --cases reads. docs/commands.md describes it. */
#ifndef COMMAND_CASES_H
#define COMMAND_CASES_H

#include "error.h"
#include "pool.h"

struct command_case {
    const char *name;
    const char *const *arguments; /* ends with NULL */
    /* Each of these may be NULL. */
    const char *folder; /* to run in */
    const char *input;  /* an absolute path */
    const char *prepare;
    int status; /* that the command should exit with */
    bool same_output;
};

struct command_cases {
    struct command_case *items;
    size_t count;
};

/* `same_output` is for the cases that do not say. All that it makes is in the pool. */
bool command_cases_read(const char *path, bool same_output, struct command_cases *cases,
                        struct pool *pool, struct error *error);

#endif
