/* The command line and the output of a Google Benchmark program. */
#ifndef GOOGLE_RUN_H
#define GOOGLE_RUN_H

#include "harness/pair_run.h"
#include "read.h"

/* The harness's recognise(). The probe's answer is then the program's list of names. */
enum recognition benchmark_recognise(struct pair *pair, enum side side, struct error *why);

/* Comes before the rest. The pair's state is in the gate's pool. */
bool benchmark_prepare(struct pair *pair, struct error *error);

/* Has a program list no benchmark, which shows the lines that are its own. */
bool benchmark_list_nothing(const struct pair *pair, enum side side, struct process_result *listing,
                            struct error *error);

struct benchmark_request {
    const char *filter; /* a regular expression, or NULL for all that the program would run */
    double min_time;    /* seconds, or 0 for the program's own */
    enum pair_placement placement;
    const int *core;
    double change;     /* BASE's min_time is less by this, so that both make as many iterations */
    double timeout;    /* or 0 for the pair's */
    double base_limit; /* as in struct run_request */
};

struct benchmark_run {
    struct side_run process;
    struct error failure;    /* "" if the program ended well */
    struct result_file file; /* empty if the filter matched nothing */
    bool used_threads;       /* or other processes, for a noticeable part of its CPU time */
};

/* Fails only if a program cannot start. The runs need benchmark_runs_free() even then. */
bool benchmark_run_both(struct pair *pair, const struct benchmark_request *request,
                        struct benchmark_run runs[SIDES], struct error *error);

void benchmark_runs_free(struct benchmark_run runs[SIDES]);

/* How a run went for one benchmark. If it was timed, `value` gets its mean. */
struct attempt benchmark_run_attempt(const struct benchmark_run *run, const char *name,
                                     double *value);

#endif
