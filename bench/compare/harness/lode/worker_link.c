/*
 * Idle OpenMP threads spin for milliseconds after a solve, on the very cores where the other side
 * is about to be timed. Telling them not to spin would also slow every barrier, and so change what
 * is measured. A worker is therefore stopped with a signal as soon as it has answered.
 */
#include "worker_link.h"

#include "clock.h"
#include "text.h"
#include "worker.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPLY_BYTES = 1200 };

/* How long a worker that has closed its output gets to finish dying, so that we learn the cause. */
static const double DYING_SECONDS = 1;

size_t link_close(struct worker_link *link)
{
    return process_finish(&link->process, 0).peak_bytes;
}

/* Sends a request, unless it is "", and reads a line. After a failure the worker is gone. */
static bool exchange(struct worker_link *link, const char *request, char *reply, struct error *why)
{
    double deadline = clock_seconds() + link->timeout;
    process_resume(&link->process);
    enum transfer result = process_write(&link->process, request, strlen(request), deadline);
    if (result == TRANSFER_DONE)
        result = process_read_line(&link->process, reply, REPLY_BYTES, deadline);
    if (result == TRANSFER_DONE) {
        process_pause(&link->process);
        return true;
    }
    struct process_status status = process_finish(
        &link->process, result == TRANSFER_CLOSED ? clock_seconds() + DYING_SECONDS : 0);
    if (result == TRANSFER_TIMED_OUT)
        return FAIL(why, "the worker timed out after %g s (see --timeout)", link->timeout);
    if (result == TRANSFER_TOO_LONG)
        return FAIL(why, "the worker's reply is too long");
    return FAIL(why, "the worker %s", process_describe(status).text);
}

/* The rest of `line` if its first word is `word`; otherwise NULL. */
static const char *after_word(const char *line, const char *word)
{
    size_t length = strlen(word);
    if (strncmp(line, word, length) != 0 || (line[length] && line[length] != ' '))
        return NULL;
    return line + length + (line[length] == ' ');
}

static bool read_numbers(const char *text, int64_t *numbers, int count)
{
    for (int i = 0; text && i < count; i++) {
        char *end = NULL;
        errno = 0;
        numbers[i] = strtoll(text, &end, 10);
        text = end == text || errno ? NULL : end;
    }
    return text != NULL;
}

/* True for "ok" followed by `count` numbers. */
static bool ask(struct worker_link *link, const char *request, int64_t *numbers, int count,
                struct attempt *attempt)
{
    char reply[REPLY_BYTES];
    if (!exchange(link, request, reply, &attempt->why)) {
        attempt->end = ATTEMPT_ERRORED;
        return false;
    }
    if (read_numbers(after_word(reply, "ok"), numbers, count))
        return true;
    const char *lack = after_word(reply, "unsupported");
    const char *why = lack ? lack : after_word(reply, "error");
    attempt->end = lack ? ATTEMPT_ABSENT : ATTEMPT_ERRORED;
    if (why)
        return FAIL(&attempt->why, "%s", why);
    link_close(link); /* its later replies could belong to earlier requests */
    return FAIL(&attempt->why, "the worker replied '%s'", reply);
}

bool link_start(struct worker_link *link, int inputs, const struct placement *plan,
                struct error *error)
{
    /* The gate places threads, so OpenMP must not. */
    static const char *const unset[] = {"OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY",
                                        "KMP_AFFINITY", NULL};
    struct pool pool = {0};
    struct process_spec spec =
        executable_spec(link->program, (const char *const[]){"worker", NULL}, unset, NULL, &pool);
    spec.input = spec.output = STREAM_PIPE;
    spec.errors = STREAM_INHERIT;
    spec.shared = &inputs, spec.shared_count = 1;
    spec.cpus = plan->cpus, spec.cpu_count = (size_t)plan->count;
    bool good =
        pool.failed ? FAIL(error, "out of memory") : process_start(&link->process, &spec, error);
    pool_free(&pool);
    return good;
}

bool link_greet(struct worker_link *link, struct error *error)
{
    char greeting[REPLY_BYTES];
    if (!exchange(link, "", greeting, error))
        return FAIL(error, "%s: %s", link->program->label, error->text);
    int64_t protocol;
    return (read_numbers(after_word(greeting, WORKER_GREETING), &protocol, 1) &&
            protocol == WORKER_PROTOCOL) ||
           FAIL(error, "%s does not speak worker protocol %d: run the newer program's compare",
                link->program->label, WORKER_PROTOCOL);
}

bool link_load(struct worker_link *link, const struct worker_case *item, const char *kernel,
               const int *cpus, int cpu_count, struct attempt *attempt)
{
    const struct workload *workload = &item->input.workload;
    char request[512 + PLACEMENT_MAX_CPUS * sizeof " 2147483647"];
    snprintf(request, sizeof request, "load %s %s %s %s %zu %zu %zu %.200s", item->name,
             workload->problem->name, sweep_names[workload->sweep], type_names[workload->type],
             workload->rows, workload->cols, item->input.offset, kernel);
    for (int i = 0; i < cpu_count; i++)
        APPEND_TEXT(request, " %d", cpus[i]);
    APPEND_TEXT(request, "\n");
    if (!ask(link, request, NULL, 0, attempt))
        return false;
    snprintf(request, sizeof request, "batch %zu\n", item->batch);
    return (!item->path && item->batch == 0) ||
           ask(link, item->path ? "path\n" : request, NULL, 0, attempt);
}

bool link_run(struct worker_link *link, size_t untimed, size_t solves, struct slice *slice,
              struct attempt *attempt)
{
    char request[64];
    snprintf(request, sizeof request, "run %zu %zu\n", untimed, solves);
    int64_t numbers[3];
    if (!ask(link, request, numbers, 3, attempt))
        return false;
    if (numbers[0] <= 0) {
        attempt->end = ATTEMPT_ERRORED;
        return FAIL(&attempt->why, "the worker reported a time of %lld", (long long)numbers[0]);
    }
    *slice = (struct slice){(double)numbers[0] * 1e-9 / (double)solves, numbers[1], numbers[2]};
    return true;
}
