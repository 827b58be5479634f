/* Sampling by the CPU clock with the program `perf`, which needs no hardware counters. */
#ifndef PROFILE_PERF_H
#define PROFILE_PERF_H

#include "process.h"

/* Samples every process that this one starts from now on, into a file. The error says what to do.
 */
bool perf_start(struct process *perf, const char *file, int hertz, struct error *error);

bool perf_stop(struct process *perf, struct error *error);

/* Its texts last only for the call. */
struct perf_sample {
    pid_t pid;
    double moment;        /* in seconds */
    double seconds;       /* of CPU time that it stands for */
    const char *function; /* NULL where the code has no name */
    const char *file;     /* a path, or such as "[vdso]"; and "[kernel]" for all of that */
};

struct perf_reader {
    void (*take_fork)(void *context, pid_t parent, pid_t child);
    void (*take_sample)(void *context, const struct perf_sample *sample);
    void *context;
};

/* Goes through a file in the order of time, with C++ names demangled, in at most `seconds`. */
bool perf_read(const char *file, double seconds, const struct perf_reader *reader,
               struct error *error);

#endif
