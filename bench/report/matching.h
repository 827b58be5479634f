/* The cases that runs have in common: on each input, the best kernel that each CPU can run. */
#ifndef REPORT_MATCHING_H
#define REPORT_MATCHING_H

#include "runs.h"

/* Each match has a row for each run, in their order. */
struct matches {
    const struct row ***all;
    size_t count;
};

/*
 * Fills in those of each scope, and returns whether there are any. Where no run has a second
 * thread, all threads are one. With a `series` other than 0, only its rows count.
 */
bool match_runs(struct runs runs, unsigned series, struct matches found[SCOPES]);

/* The lower, the better a row stands for what its CPU can do. */
size_t preference_of(const struct report_run *run, const struct row *row);

#endif
