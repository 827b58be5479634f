/*
 * Starts the two programs so that memory layout cannot favour one of them in every run.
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
    bool is_observed;      /* its processes log what they load */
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

/* In place of a probe: notes what both programs load in all their runs from here on. */
bool executables_observe(struct executable programs[SIDES], struct error *error);

/*
 * Follows the probes or those runs, and finds out how each side can get fresh pages. `repeat` makes
 * the runs of one side again, and says whether they went as before. If it is NULL, the probe is
 * made again.
 */
typedef bool executable_repeat(void *context, struct executable *program);
bool executables_prepare(struct executable programs[SIDES], executable_repeat *repeat,
                         void *context, struct error *error);

/* Has both run from their own files from now on. */
void executables_use_originals(struct executable programs[SIDES]);

/* Comes before each pair of timed processes, while neither program is running. */
bool executables_refresh(struct executable programs[SIDES], struct error *error);

/*
 * How to start it, with null streams. Both lists end with NULL or are NULL, and the environment is
 * as in struct process_spec. A `folder` of NULL is its usual one. Lack of memory shows in the pool.
 */
struct process_spec executable_spec(const struct executable *program, const char *const *arguments,
                                    const char *const *environment, const char *folder,
                                    struct pool *pool);

#endif
