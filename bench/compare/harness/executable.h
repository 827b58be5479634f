/*
 * Starting the two programs so that neither has luck that lasts.
 *
 * Every process of a program maps the same physical pages of code, and where those lie can move a
 * branchy loop by 10%. No number of processes averages that out. So each process gets a fresh copy
 * of the program's own code: the program, and whatever it loads that the other side does not. The
 * lengths of the path and of the environment, which move the heap and the stack, change too.
 */
#ifndef HARNESS_EXECUTABLE_H
#define HARNESS_EXECUTABLE_H

#include "gate.h"
#include "mirror.h"
#include "process.h"

#include <limits.h>

struct executable {
    struct gate *gate; /* whose pool holds the texts and lists */
    enum side side;
    const char *label;
    const char *temp;             /* the temporary folder */
    struct code_files loaded;     /* in the latest probe; the program itself is the first */
    struct code_files own;        /* likewise, without those of the other side */
    struct process_result answer; /* to the latest probe, */
    const char *const *probe_arguments, *const *probe_environment; /* which was this */
    char mirror[PATH_MAX]; /* the root of its copies, or "" while it runs from the originals */
    struct old_copies old_copies;
    int padding; /* bytes that its environment gets */
};

/* It needs executable_close() even if it fails. That is harmless on a zeroed program. */
bool executable_open(struct executable *program, struct gate *gate, enum side side,
                     struct error *error);
void executable_close(struct executable *program);

/*
 * Runs the original once, and keeps its `answer`. It fails if the program crashes or hangs, and
 * even then has an answer if it started. The lists are as for executable_spec(), and the second
 * must last.
 */
bool executable_probe(struct executable *program, const char *const *arguments,
                      const char *const *environment, struct error *error);

/* Follows the probes, and finds out how each side can get fresh pages. */
bool executables_prepare(struct executable programs[SIDES], struct error *error);

/* Comes before each pair of timed processes, while neither program is running. */
bool executables_refresh(struct executable programs[SIDES], struct error *error);

/*
 * How to start it, with null streams. Both lists end with NULL or are NULL, and the environment is
 * as in struct process_spec. Lack of memory shows in the pool.
 */
struct process_spec executable_spec(const struct executable *program, const char *const *arguments,
                                    const char *const *environment, struct pool *pool);

#endif
