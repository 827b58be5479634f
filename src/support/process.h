/*
 * Child processes that cannot outlive their use.
 *
 * A child runs a program, or a function of this one. It leads a process group of its own, and that
 * whole group is killed when the child is finished, or when this process dies for any reason,
 * SIGKILL included. Only a descendant that leaves the group (setsid) escapes, and stopping that
 * takes orphans.h, or against an adversary a PID namespace.
 *
 * Every wait has a deadline: a time on clock_seconds(), or INFINITY. The caller ignores SIGPIPE.
 */
#ifndef SUPPORT_PROCESS_H
#define SUPPORT_PROCESS_H

#include "contents.h"

#include <sys/types.h>

enum process_stream {
    STREAM_NULL, /* /dev/null */
    STREAM_PIPE,
    STREAM_INHERIT,
    STREAM_OUTPUT, /* for `errors` only: wherever `output` goes */
    STREAM_SHARED, /* the first of the `shared` descriptors */
};

enum { PROCESS_MAX_SHARED = 8 };

/* All but one of `argv` and `function` may be zero. */
struct process_spec {
    const char *const *argv; /* ends with NULL; argv[0] is sought on PATH unless it has a slash */
    /*
     * Runs in a copy of this process, which keeps its descriptors and environment, and exits with
     * status 0. If this process has used OpenMP, the copy hangs in its next parallel region.
     */
    void (*function)(void *context);
    const char *const *environment; /* ends with NULL: "NAME=value" sets and "NAME" unsets */
    bool empty_environment;         /* start from nothing rather than from this process's */
    const char *directory;
    enum process_stream input, output, errors;
    const int *shared; /* descriptors that the child gets as 3, 4, ...; it gets no others */
    size_t shared_count;
    const int *cpus; /* the CPUs that it may run on */
    size_t cpu_count;
    /*
     * Runs in the child just before exec, to set limits or drop privileges. It may make only system
     * calls, and returns false with errno set to fail the start.
     */
    bool (*prepare)(void *context);
    void *context;
    int death_signal; /* what it gets if this process dies after `prepare` has moved it to another
                         group; by default SIGKILL */
};

struct process {
    pid_t pid;                 /* also its process group; 0 when there is no child */
    int input, output, errors; /* this side of each STREAM_PIPE, not blocking; otherwise -1 */
    int tether[2];
};

enum process_end {
    PROCESS_EXITED,    /* `code` is its exit status */
    PROCESS_SIGNALLED, /* `code` is the signal */
    PROCESS_TIMED_OUT,
    PROCESS_FLOODED, /* process_run() only: it wrote more than the limit */
};

struct process_status {
    enum process_end end;
    int code;
    size_t peak_bytes;  /* the largest resident size of the child or a descendant it waited for */
    double cpu_seconds; /* of all its threads, and those descendants */
};

/* Fails, leaving no child, if the program cannot be executed. The calling thread must outlive it.
 */
bool process_start(struct process *process, const struct process_spec *spec, struct error *error);

/* Whether the child ends by the deadline; 0 only looks. It still needs process_finish(). */
bool process_await(const struct process *process, double deadline);

/*
 * Closes the child's input, waits for it until the deadline, kills its group and frees everything.
 * A deadline of 0 kills at once. Harmless on a zeroed or finished process.
 */
struct process_status process_finish(struct process *process, double deadline);

/* Stops every thread of the group, so that none can spin, and lets them go on. */
void process_pause(const struct process *process);
void process_resume(const struct process *process);

bool process_succeeded(struct process_status status);

/* A phrase such as "exited with status 3", "was killed by signal 6 (Aborted)" or "timed out". */
struct process_phrase {
    char text[96];
};
struct process_phrase process_describe(struct process_status status);

/* ---- Talking to a running child ---- */

enum transfer { TRANSFER_DONE, TRANSFER_CLOSED, TRANSFER_TIMED_OUT, TRANSFER_TOO_LONG };

/* Exactly `bytes` bytes, to the child's input or from its output. */
enum transfer process_write(const struct process *process, const void *data, size_t bytes,
                            double deadline);
enum transfer process_read(const struct process *process, void *data, size_t bytes,
                           double deadline);

/* One line of output, without its line end. `line` is a string whatever the result. */
enum transfer process_read_line(const struct process *process, char *line, size_t capacity,
                                double deadline);

/*
 * Appends to `output` what is waiting there, without blocking. What would pass `limit` bytes in
 * all, or finds no memory, is dropped. False once the pipe has closed.
 */
bool process_collect(const struct process *process, size_t limit, struct contents *output);

/* ---- Running a child to its end ---- */

struct process_result {
    struct process_status status;
    struct contents output, errors; /* neither text is NULL after a run */
};

/*
 * Runs a child for at most `seconds`, keeping what it writes to each STREAM_PIPE. One that writes
 * more than `limit` bytes to either is killed. Fails only if it cannot start or memory runs out,
 * and then there is nothing to free.
 */
bool process_run(const struct process_spec *spec, double seconds, size_t limit,
                 struct process_result *result, struct error *error);

void process_result_free(struct process_result *result);

#endif
