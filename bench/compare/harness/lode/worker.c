/* The worker's side of the protocol in worker.h. */
#include "worker.h"

#include "affinity.h"
#include "call.h"
#include "clock.h"
#include "shared_input.h"
#include "words.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

enum reply { REPLY_OK, REPLY_UNSUPPORTED, REPLY_ERROR };

struct loaded_case {
    struct call call; /* not open when there is none */
    char name[128];
    struct shared_input input;
    struct input cases; /* its grids are from malloc */
    struct answer answer;
    int cpus[LODE_MAX_THREADS];
    struct saved_affinity affinity;
};

/*
 * The time at which a slice ends. A calibration build first spins for a known share of the slice,
 * in the case that LODE_CALIBRATION_CASE names, or in every case if that is not set.
 */
static double after_extra_work(const struct loaded_case *loaded, double start, double end)
{
#ifdef LODE_CALIBRATION_PERCENT
    const char *chosen = getenv("LODE_CALIBRATION_CASE");
    double until = end + (end - start) * LODE_CALIBRATION_PERCENT / 100;
    if (!chosen || strcmp(chosen, loaded->name) == 0) {
        while (end < until)
            end = clock_seconds();
    }
#else
    (void)loaded, (void)start;
#endif
    return end;
}

static void unload(struct loaded_case *loaded)
{
    call_close(&loaded->call);
    answer_free(&loaded->answer);
    free(loaded->cases.grids);
    shared_input_unmap(&loaded->input);
    affinity_restore(&loaded->affinity);
    *loaded = (struct loaded_case){0};
}

/* The next word of a request, or "" after the last. */
static const char *next_word(char **rest)
{
    const char *word = strsep(rest, " ");
    return word ? word : "";
}

static enum reply reply_for(lode_status status, struct error *why)
{
    if (status == LODE_OK)
        return REPLY_OK;
    error_set(why, "%s", lode_status_text(status));
    bool lacking = status == LODE_ERROR_UNKNOWN_KERNEL || status == LODE_ERROR_CPU ||
                   status == LODE_ERROR_UNSUPPORTED;
    return lacking ? REPLY_UNSUPPORTED : REPLY_ERROR;
}

/* Takes ROWS COLS OFFSET. */
static bool map_input(struct shared_input *input, char **rest, struct error *why)
{
    uint64_t rows = 0, cols = 0, offset = 0;
    if (!parse_whole("ROWS", next_word(rest), 1, LODE_MAX_GRID_SIDE, &rows, why) ||
        !parse_whole("COLS", next_word(rest), 1, LODE_MAX_GRID_SIDE, &cols, why) ||
        !parse_whole("OFFSET", next_word(rest), 0, INT64_MAX, &offset, why))
        return false;
    input->workload.rows = rows;
    input->workload.cols = cols;
    input->offset = offset;
    struct stat file;
    if (fstat(WORKER_INPUTS_DESCRIPTOR, &file) != 0 ||
        offset + shared_input_bytes(input) > (size_t)file.st_size)
        return FAIL(why, "descriptor %d does not hold that input", WORKER_INPUTS_DESCRIPTOR);
    return shared_input_map(input, WORKER_INPUTS_DESCRIPTOR, PROT_READ) ||
           FAIL(why, "cannot map the input: %s", strerror(errno));
}

/* Takes KERNEL CPU... The library pins a team, and leaves one thread where it is. */
static enum reply open_call(struct loaded_case *loaded, char *rest, struct error *why)
{
    const char *kernel = next_word(&rest);
    int count = 0;
    do {
        uint64_t cpu = 0;
        if (!parse_whole("CPU", next_word(&rest), 0, INT_MAX, &cpu, why))
            return REPLY_ERROR;
        loaded->cpus[count++] = (int)cpu;
    } while (rest && count < LODE_MAX_THREADS);
    loaded->call = (struct call){loaded->input.workload, LODE_TASK_SCORE,           kernel, count,
                                 loaded->cpus,           .cpu_count = (size_t)count};
    lode_status status = call_open(&loaded->call);
    if (status == LODE_OK && count == 1 && !affinity_pin(loaded->cpus[0], &loaded->affinity))
        status = LODE_ERROR_AFFINITY;
    return reply_for(status, why);
}

/* Cuts the loaded rows into `count` cases, and makes room for the answers to a task. */
static enum reply set_task(struct loaded_case *loaded, lode_task task, size_t count,
                           struct error *why)
{
    answer_free(&loaded->answer);
    free(loaded->cases.grids);
    loaded->call.task = task;
    loaded->cases = shared_input_borrow(&loaded->input);
    loaded->cases.count = count, loaded->cases.grids = calloc(count, sizeof(lode_grid));
    for (size_t i = 0; loaded->cases.grids && i < count; i++)
        loaded->cases.grids[i] = shared_input_part(&loaded->input, i, count);
    if (loaded->cases.grids && answer_allocate(&loaded->answer, &loaded->call, &loaded->cases))
        return REPLY_OK;
    unload(loaded);
    return reply_for(LODE_ERROR_MEMORY, why);
}

static enum reply batch(struct loaded_case *loaded, char *rest, struct error *why)
{
    const struct workload *workload = &loaded->input.workload;
    uint64_t count = 0;
    return parse_whole("COUNT", next_word(&rest), 1,
                       workload->problem->has_colours ? 1 : workload->rows, &count, why)
               ? set_task(loaded, LODE_TASK_SCORE, count, why)
               : REPLY_ERROR;
}

static enum reply load(struct loaded_case *loaded, char *rest, struct error *why)
{
    snprintf(loaded->name, sizeof loaded->name, "%s", next_word(&rest));
    struct workload *workload = &loaded->input.workload;
    int sweep = 0, type = 0;
    if (!problem_parse("PROBLEM", next_word(&rest), &workload->problem, why) ||
        !parse_choice("SWEEP", next_word(&rest), sweep_names, &sweep, why) ||
        !parse_choice("TYPE", next_word(&rest), type_names, &type, why))
        return REPLY_UNSUPPORTED;
    workload->sweep = (lode_sweep)sweep;
    workload->type = (lode_type)type;
    const enum reply reply =
        map_input(&loaded->input, &rest, why) ? open_call(loaded, rest, why) : REPLY_ERROR;
    return reply == REPLY_OK ? set_task(loaded, LODE_TASK_SCORE, 1, why) : reply;
}

struct score_range {
    int64_t lowest, highest;
};

static void take_in(struct score_range *range, int64_t score)
{
    *range = (struct score_range){min_i64(range->lowest, score), max_i64(range->highest, score)};
}

static lode_status solve_repeatedly(struct loaded_case *loaded, uint64_t times,
                                    struct score_range *range)
{
    lode_status status = LODE_OK;
    for (uint64_t i = 0; i < times && status == LODE_OK; i++) {
        status = call_run(&loaded->call, &loaded->cases, &loaded->answer);
        int64_t sum = 0;
        for (size_t k = 0; k < loaded->cases.count; k++)
            sum += loaded->answer.scores[k];
        take_in(range, sum);
    }
    return status;
}

/* What the last path earns, or the lowest score there is if it breaks the rules. */
static int64_t path_worth(const struct loaded_case *loaded)
{
    const struct workload *workload = &loaded->input.workload;
    int64_t worth = 0;
    return workload->problem->rescore(&loaded->cases, workload->sweep, &loaded->answer, &worth)
               ? worth
               : INT64_MIN;
}

/* On success `reply` gets the figures; otherwise the reason. */
static enum reply run(struct loaded_case *loaded, char *rest, struct error *reply)
{
    uint64_t untimed = 0, timed = 0;
    if (!parse_whole("UNTIMED", next_word(&rest), 0, UINT32_MAX, &untimed, reply) ||
        !parse_whole("TIMED", next_word(&rest), 1, UINT32_MAX, &timed, reply))
        return REPLY_ERROR;
    struct score_range range = {INT64_MAX, INT64_MIN};
    lode_status status = solve_repeatedly(loaded, untimed, &range);
    double start = clock_seconds();
    if (status == LODE_OK)
        status = solve_repeatedly(loaded, timed, &range);
    double end = after_extra_work(loaded, start, clock_seconds());
    if (status == LODE_OK && loaded->call.task == LODE_TASK_PATH)
        take_in(&range, path_worth(loaded));
    error_set(reply, "%.0f %" PRId64 " %" PRId64, (end - start) * 1e9, range.lowest, range.highest);
    return reply_for(status, reply);
}

static enum reply serve(struct loaded_case *loaded, char *request, struct error *reply)
{
    const char *verb = next_word(&request);
    const bool runs = strcmp(verb, "run") == 0, traces = strcmp(verb, "path") == 0;
    if (runs || traces || strcmp(verb, "batch") == 0) {
        if (!loaded->call.solver) {
            error_set(reply, "no case is loaded");
            return REPLY_ERROR;
        }
        return runs     ? run(loaded, request, reply)
               : traces ? set_task(loaded, LODE_TASK_PATH, 1, reply)
                        : batch(loaded, request, reply);
    }
    if (strcmp(verb, "load") == 0) {
        unload(loaded);
        enum reply answer = load(loaded, request, reply);
        if (answer != REPLY_OK)
            unload(loaded);
        return answer;
    }
    if (strcmp(verb, "use") == 0)
        return REPLY_OK;
    error_set(reply, WORKER_UNKNOWN " '%s'", verb);
    return REPLY_UNSUPPORTED;
}

bool worker_serve(struct error *error)
{
    static const char *const answers[] = {"ok", "unsupported", "error"};
    printf("%s %d %d %s\n", WORKER_GREETING, WORKER_PROTOCOL, WORKER_PROTOCOL, lode_version());
    struct loaded_case loaded = {0};
    char *request = NULL;
    size_t capacity = 0;
    while (fflush(stdout) == 0 && getline(&request, &capacity, stdin) > 0) {
        request[strcspn(request, "\n")] = '\0';
        struct error reply = {""};
        enum reply answer = serve(&loaded, request, &reply);
        printf("%s%s%s\n", answers[answer], *reply.text ? " " : "", reply.text);
    }
    free(request);
    unload(&loaded);
    return !ferror(stdin) || FAIL(error, "cannot read standard input");
}
