/* Running the two programs once each, to their ends, and watching what they use. */
#ifndef HARNESS_PAIR_RUN_H
#define HARNESS_PAIR_RUN_H

#include "harness.h"

#include <stdint.h>

enum { KEPT_ERRORS = 4096 };

/* From the quietest way to run the two to the one that suits every program. */
enum pair_placement {
    /*
     * Both at once on one core, which the kernel gives to each in turn for a few milliseconds. So
     * they meet the same noise however long they run, and CPU time stands for wall time.
     */
    PLACED_TOGETHER,
    PLACED_IN_TURN,      /* on one core, one after the other */
    PLACED_ON_ALL_CORES, /* one after the other */
};

/* What becomes of a program's standard output. Of its standard error the end is kept. */
enum run_output {
    OUTPUT_DISCARDED,
    OUTPUT_RESULTS, /* it stands for descriptor 3, if the program writes nothing there */
    OUTPUT_COUNTED,
    OUTPUT_HASHED,   /* and counted */
    OUTPUT_SILENCED, /* both streams are discarded, so that writing never waits for a reader */
};

struct run_request {
    const char *const *arguments[SIDES], *const *environment; /* as for executable_spec() */
    enum run_output output[SIDES];
    enum pair_placement placement;
    const int *core; /* unless they run on all */
    double timeout;
    /* Each of the rest may be zero. */
    double base_limit; /* BASE goes first, and past these seconds both are given up */
    bool is_command;   /* it gets no descriptor 3, and lasts until its last descendant has ended */
    const char *folder;
    const char *input;   /* a file for its standard input */
    const char *prepare; /* a shell command that runs before each side, untimed */
};

struct side_run {
    struct process_status status;
    struct error fault; /* what kept it from starting, or what it left running; or "" */
    pid_t pid;
    bool given_up;
    int results;                      /* a file in memory, or -1 */
    char errors[2 * KEPT_ERRORS + 1]; /* the end of its standard error */
    uint64_t output_bytes, output_hash;
    double seconds;         /* by the clock, from its exec to its end */
    double main_seconds;    /* of CPU time, in its main thread */
    double queued_seconds;  /* that this thread waited for a CPU */
    double other_seconds;   /* of CPU time, in its other threads and processes */
    double inherited_bytes; /* resident before its exec, and so the least that its peak can read */
    bool slept;             /* for a noticeable part of its time */
};

/*
 * Runs fresh copies, and leaves nothing running. It fails only if a program cannot start. Each run
 * needs side_run_free() even then.
 */
bool pair_run(struct pair *pair, const struct run_request *request, struct side_run runs[SIDES],
              struct error *error);

/* Likewise one side, from its files as they are. */
bool side_run(struct pair *pair, const struct run_request *request, enum side side,
              struct side_run *run, struct error *error);

/* The peak memory of the two, or 0 for both where that of lode itself hides it. */
void side_runs_peaks(const struct side_run *base, const struct side_run *new, double peaks[SIDES]);

void side_run_free(struct side_run *run);

#endif
