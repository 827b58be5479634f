/*
 * Runs the compiler and the submission with limits, as nobody if the grader is root, and inside
 * bubblewrap where that works.
 */
#ifndef GRADE_SANDBOX_H
#define GRADE_SANDBOX_H

#include "files.h"
#include "process.h"

struct sandbox {
    struct path bubblewrap; /* empty when it is not used */
    bool caps_tmpfs;        /* it has --size, which came with version 0.7 */
};

/* Tries bubblewrap. False, with the reason, leaves a sandbox that has every other limit. */
bool sandbox_find_bubblewrap(struct sandbox *sandbox, struct error *why_not);

/* Makes a private folder that jobs can write to. The caller removes it. */
bool sandbox_make_folder(struct path *folder, struct error *error);

enum job_kind {
    JOB_COMPILER,   /* may start processes and write to its folder */
    JOB_SUBMISSION, /* may start only threads, and inside bubblewrap cannot write there */
    JOB_RUNG,       /* lode itself: it gets the same environment, and no confinement */
};

struct job {
    enum job_kind kind;
    const char *const *argv;
    const char *folder;
    const char *compiler; /* whose programs and libraries the job can read */
    size_t address_bytes; /* 0 for no limit, which AddressSanitizer needs */
    size_t memory_mib;    /* the resident size at which a sanitized program ends itself */
    int most_threads;
    bool spins; /* whether idle OpenMP threads may spin, as each has a CPU of its own */
    const int *cpus;
    size_t cpu_count;
    int socket; /* these two become HARNESS_SOCKET and HARNESS_MEMORY, but not for the compiler */
    int memory;
};

/* Runs a JOB_COMPILER to its end. Both of its streams go to `result->output`. */
bool sandbox_run(const struct sandbox *sandbox, const struct job *job, double seconds,
                 struct process_result *result, struct error *error);

/* Starts any other job. `pid` is the job itself, where `process` may be bubblewrap around it. */
bool sandbox_start(const struct sandbox *sandbox, const struct job *job, struct process *process,
                   pid_t *pid, struct error *error);

#endif
