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
    bool shows_rows;
    double duration; /* of a soak, in seconds */
};

static inline bool is_rate_run(const struct bench_request *request)
{
    return request->suite == SUITE_SCORE || request->suite == SUITE_SOAK;
}

/* Whether the user chose among the suite's cases, kernels or threads. */
static inline bool is_narrowed(const struct bench_request *request)
{
    const struct choices *choices = &request->choices;
    return choices->problem || request->flags.filter || choices->kernel_count ||
           choices->thread_count;
}

/* `request` starts zeroed, and is freed whether or not this succeeds. */
bool bench_request_read(const struct arguments *arguments, struct bench_request *request,
                        struct error *error);

void bench_request_free(struct bench_request *request);

extern const struct file_kind bench_results;

#endif
