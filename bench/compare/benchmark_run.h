/* Running two Google Benchmark programs once each, and watching what they use. */
#ifndef COMPARE_BENCHMARK_RUN_H
#define COMPARE_BENCHMARK_RUN_H

#include "gate.h"
#include "process.h"
#include "read.h"

/* From the quietest way to run the two to the one that suits every benchmark. */
enum seating {
    /*
     * Both at once on one core, which the kernel gives to each in turn for a few milliseconds. So
     * they meet the same noise however long they run, and CPU time stands for wall time.
     */
    SEATED_TOGETHER,
    SEATED_IN_TURN,  /* on one core, one after the other */
    SEATED_ANYWHERE, /* on all the cores, one after the other */
};

struct run_request {
    const char *filter; /* a regular expression, or NULL for all that the program would run */
    double min_time;    /* seconds, or 0 for the program's own */
    enum seating seating;
    size_t round; /* picks the core */
    double timeout;
    double base_limit; /* if above 0: BASE goes first, and past these seconds both are given up */
};

struct benchmark_run {
    struct error failure; /* "" if the program ended well */
    bool given_up;
    struct result_file file; /* empty if the filter matched nothing */
    size_t peak_bytes;
    bool used_threads; /* or other processes, for more than a trifle of its CPU time */
    bool slept;        /* for more than a trifle of its time, though perhaps untimed */
};

/* Fails only if a program cannot start. The runs need benchmark_runs_free() even then. */
bool benchmark_run_both(const struct gate *gate, const struct run_request *request,
                        struct benchmark_run runs[SIDES], struct error *error);

void benchmark_runs_free(struct benchmark_run runs[SIDES]);

/* How a run went for one benchmark. If it was timed, `value` gets its mean. */
struct attempt benchmark_run_attempt(const struct benchmark_run *run, const char *name,
                                     double *value);

/* Asks a program, which may turn out to be no benchmark, for the names that a filter matches. */
bool benchmark_list(const struct gate *gate, enum side side, const char *filter, double timeout,
                    struct process_result *listing, struct error *error);

/* The last line of standard error that is not the library's own chatter, or "". It cuts the text.
 */
const char *benchmark_last_words(char *errors);

#endif
