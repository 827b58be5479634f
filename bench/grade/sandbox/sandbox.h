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
    bool landlock;          /* whether Landlock hides files in its place */
};

/* Tries bubblewrap. False, with the reason, leaves a sandbox that has every other limit. */
bool sandbox_find_bubblewrap(struct sandbox *sandbox, struct error *why_not);

/* Has Landlock hide files where bubblewrap is not used. False if neither will. */
bool sandbox_hide_files(struct sandbox *sandbox);

/* What to do if sanitizers may crash as they start on this machine; otherwise NULL. */
const char *sandbox_sanitizer_remedy(void);

/* These make a folder for the grader alone, and one that the compiler can write to. The caller
 * removes it. */
bool sandbox_make_private_folder(struct path *folder, struct error *error);
bool sandbox_make_folder(bool is_teachers, struct path *folder, struct error *error);

enum sandbox_role {
    SANDBOX_COMPILER,   /* may start processes and write to its folder */
    SANDBOX_SUBMISSION, /* may start only threads, and inside bubblewrap cannot write there */
    SANDBOX_RUNG,       /* lode itself: it gets the same environment, and no confinement */
};

/* A program, and its limits. */
struct sandbox_spec {
    const struct sandbox *sandbox;
    enum sandbox_role role;
    bool is_teachers; /* under root, it then runs as another user than submissions do */
    const char *const *argv;
    const char *folder;
    const char *compiler; /* whose programs and libraries it can read */
    double timeout;       /* seconds for a compiler's whole run, or for one call of a kernel */
    size_t address_bytes; /* 0 for no limit, which sanitizers need */
    size_t memory_mib;    /* the resident size at which a sanitized program ends itself */
    int most_threads;
    bool spins; /* whether idle OpenMP threads may spin, as each has a CPU of its own */
    const int *cpus;
    size_t cpu_count;
};

/* Runs a SANDBOX_COMPILER to its end. Both of its streams go to `result->output`. */
bool sandbox_run(const struct sandbox_spec *spec, struct process_result *result,
                 struct error *error);

/*
 * Starts any other program, which gets the two descriptors as HARNESS_SOCKET and HARNESS_MEMORY.
 * `pid` is the program itself, where `process` may be bubblewrap around it.
 */
bool sandbox_start(const struct sandbox_spec *spec, int socket, int memory, struct process *process,
                   pid_t *pid, struct error *error);

#endif
