/* The result files of a report: their names, and their rows by input. */
#ifndef REPORT_RUNS_H
#define REPORT_RUNS_H

#include "phrases.h"
#include "read.h"

/* Runs are compared on one thread and on all. The last is for those that share only other counts.
 */
enum scope { ONE_THREAD, ALL_THREADS, AS_ASKED, SCOPES };
extern const char *const scope_names[SCOPES];

struct indexed_row {
    const char *input; /* what was solved, and for AS_ASKED on which threads */
    const struct row *row;
};

struct rows {
    const struct indexed_row *all;
    size_t count;
};

struct report_run {
    struct result_file file;
    const struct results *results;
    size_t place;       /* on the command line */
    const char *label;  /* "mine" */
    const char *design; /* "Zen 4" */
    const char *name;   /* "Zen 4 (mine)" */
    const char *limits; /* "limited to avx2", or "" */
    const char *title;  /* the name and the limits */
    const char *grade;  /* of a submission, or "" */
    size_t all_threads;
    struct rows rows[SCOPES]; /* sorted by input, then in the file's order */
};

struct runs {
    const struct report_run **all;
    size_t count;
};

/* `read` has room for them all, starts zeroed, and is for the caller to free even after a failure.
 */
bool runs_read(char *const *paths, size_t count, struct report_run *read, struct runs *runs,
               struct error *error);

const char *input_of(const struct row *row, enum scope scope);
struct rows rows_on(const struct report_run *run, enum scope scope, const char *input);

/* NULL if the run has none in this scope. */
const struct score *score_of(const struct report_run *run, enum scope scope);

static inline const char *kernel_run(const struct row *row)
{
    return row->kernel_used && *row->kernel_used ? row->kernel_used : row->kernel;
}

static inline size_t workers_of(const struct row *row)
{
    return row->threads * (row->ranks ? row->ranks : 1);
}

#endif
