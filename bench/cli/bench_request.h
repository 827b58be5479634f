/* The options of `lode bench`, read and checked. */
#ifndef CLI_BENCH_REQUEST_H
#define CLI_BENCH_REQUEST_H

#include "command.h"
#include "gbench_flags.h"
#include "overwrite.h"
#include "suites.h"

struct bench_request {
    enum suite suite;
    bool own_workload; /* in place of the suite's */
    struct workload workload;
    lode_task task;
    struct input file; /* zeroed without --input */
    char file_label[48];
    struct choices choices;
    struct pinning pinning;
    struct gbench_flags flags; /* with --out, --filter and --list merged in */
    const char *export;
    const struct file_kind *export_kind;
    const char *pass_command[9]; /* empty unless there is to be a score */
};

/* `request` starts zeroed, and is freed whether or not this succeeds. */
bool bench_request_read(const struct arguments *arguments, struct bench_request *request,
                        struct error *error);

void bench_request_free(struct bench_request *request);

extern const struct file_kind bench_results;

#endif
