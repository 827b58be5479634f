/* The worker's side of the protocol in worker.h. */
#include "worker.h"

#include "affinity.h"
#include "call.h"
#include "clock.h"
#include "input.h"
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

/* The loaded case. */
struct job {
    struct call call; /* not open when there is none */
    char name[128];
    lode_grid grid;
    const uint8_t *colours;
    void *mapping;
    size_t bytes;
    struct saved_affinity affinity;
};

/*
 * The time at which a slice ends. A calibration build first spins for a known share of the slice,
 * in the case that LODE_CALIBRATION_CASE names, or in every case if that is not set.
 */
static double after_extra_work(const struct job *job, double start, double end)
{
#ifdef LODE_CALIBRATION_PERCENT
    const char *chosen = getenv("LODE_CALIBRATION_CASE");
    double until = end + (end - start) * LODE_CALIBRATION_PERCENT / 100;
    if (!chosen || strcmp(chosen, job->name) == 0) {
        while (end < until)
            end = clock_seconds();
    }
#else
    (void)job, (void)start;
#endif
    return end;
}

static void unload(struct job *job)
{
    call_close(&job->call);
    if (job->mapping)
        munmap(job->mapping, job->bytes);
    affinity_restore(&job->affinity);
    *job = (struct job){0};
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
static bool map_input(struct job *job, lode_type type, char **rest, struct error *why)
{
    uint64_t rows = 0;
    uint64_t cols = 0;
    uint64_t offset = 0;
    if (!parse_whole("ROWS", next_word(rest), 1, LODE_MAX_GRID_SIDE, &rows, why) ||
        !parse_whole("COLS", next_word(rest), 1, LODE_MAX_GRID_SIDE, &cols, why) ||
        !parse_whole("OFFSET", next_word(rest), 0, INT64_MAX, &offset, why))
        return false;
    size_t value_bytes = rows * cols * cell_bytes(type);
    job->bytes = value_bytes + (job->call.workload.problem->has_colours ? rows : 0);
    struct stat file;
    if (fstat(WORKER_INPUTS_DESCRIPTOR, &file) != 0 || offset + job->bytes > (size_t)file.st_size)
        return FAIL(why, "descriptor %d does not hold that input", WORKER_INPUTS_DESCRIPTOR);
    uint8_t *cells = mmap(NULL, job->bytes, PROT_READ, MAP_SHARED | MAP_POPULATE,
                          WORKER_INPUTS_DESCRIPTOR, (off_t)offset);
    if (cells == MAP_FAILED)
        return FAIL(why, "cannot map the input: %s", strerror(errno));
    job->mapping = cells;
    job->grid = (lode_grid){cells, type, rows, cols, cols};
    job->colours = cells + value_bytes;
    return true;
}

/* Takes CPU... The library pins a team, and leaves one thread where it is. */
static enum reply place_threads(struct job *job, char **rest, struct error *why)
{
    int cpus[LODE_MAX_THREADS];
    int count = 0;
    do {
        uint64_t cpu = 0;
        if (!parse_whole("CPU", next_word(rest), 0, INT_MAX, &cpu, why))
            return REPLY_ERROR;
        cpus[count++] = (int)cpu;
    } while (*rest && count < LODE_MAX_THREADS);
    if (count == 1 && !affinity_pin(cpus[0], &job->affinity))
        return reply_for(LODE_ERROR_AFFINITY, why);
    lode_set_threads(job->call.solver, count);
    return reply_for(lode_set_cpus(job->call.solver, cpus, (size_t)count), why);
}

static enum reply load(struct job *job, char *rest, struct error *why)
{
    snprintf(job->name, sizeof job->name, "%s", next_word(&rest));
    int sweep = 0;
    int type = 0;
    if (!problem_parse("PROBLEM", next_word(&rest), &job->call.workload.problem, why) ||
        !parse_choice("SWEEP", next_word(&rest), sweep_names, &sweep, why) ||
        !parse_choice("TYPE", next_word(&rest), type_names, &type, why))
        return REPLY_UNSUPPORTED;
    job->call.workload.sweep = (lode_sweep)sweep;
    if (!map_input(job, (lode_type)type, &rest, why))
        return REPLY_ERROR;
    job->call.kernel = next_word(&rest);
    enum reply answer = reply_for(call_open(&job->call), why);
    return answer == REPLY_OK ? place_threads(job, &rest, why) : answer;
}

struct score_range {
    int64_t lowest, highest;
};

static lode_status solve_repeatedly(struct job *job, uint64_t times, struct score_range *range)
{
    struct input input = input_borrow(job->call.workload.problem, &job->grid, &job->colours);
    lode_status status = LODE_OK;
    for (uint64_t i = 0; i < times && status == LODE_OK; i++) {
        int64_t score = 0;
        status = call_run(&job->call, &input, &(struct answer){.scores = &score});
        range->lowest = score < range->lowest ? score : range->lowest;
        range->highest = score > range->highest ? score : range->highest;
    }
    return status;
}

/* On success `reply` gets the figures; otherwise the reason. */
static enum reply run(struct job *job, char *rest, struct error *reply)
{
    uint64_t untimed = 0;
    uint64_t timed = 0;
    if (!parse_whole("UNTIMED", next_word(&rest), 0, UINT32_MAX, &untimed, reply) ||
        !parse_whole("TIMED", next_word(&rest), 1, UINT32_MAX, &timed, reply))
        return REPLY_ERROR;
    if (!job->call.solver) {
        error_set(reply, "no case is loaded");
        return REPLY_ERROR;
    }
    struct score_range range = {INT64_MAX, INT64_MIN};
    lode_status status = solve_repeatedly(job, untimed, &range);
    double start = clock_seconds();
    if (status == LODE_OK)
        status = solve_repeatedly(job, timed, &range);
    double end = after_extra_work(job, start, clock_seconds());
    error_set(reply, "%.0f %" PRId64 " %" PRId64, (end - start) * 1e9, range.lowest, range.highest);
    return reply_for(status, reply);
}

static enum reply serve(struct job *job, char *request, struct error *reply)
{
    const char *verb = next_word(&request);
    if (strcmp(verb, "run") == 0)
        return run(job, request, reply);
    if (strcmp(verb, "load") == 0) {
        unload(job);
        enum reply answer = load(job, request, reply);
        if (answer != REPLY_OK)
            unload(job);
        return answer;
    }
    uint64_t protocol = 0;
    if (strcmp(verb, "use") != 0)
        error_set(reply, "unknown request '%s'", verb);
    else if (parse_whole("PROTOCOL", next_word(&request), 1, WORKER_PROTOCOL, &protocol, reply))
        return REPLY_OK;
    return REPLY_UNSUPPORTED;
}

bool worker_serve(struct error *error)
{
    static const char *const answers[] = {"ok", "unsupported", "error"};
    printf("%s 1 %d %s\n", WORKER_GREETING, WORKER_PROTOCOL, lode_version());
    struct job job = {0};
    char *request = NULL;
    size_t capacity = 0;
    while (fflush(stdout) == 0 && getline(&request, &capacity, stdin) > 0) {
        request[strcspn(request, "\n")] = '\0';
        struct error reply = {""};
        enum reply answer = serve(&job, request, &reply);
        printf("%s%s%s\n", answers[answer], *reply.text ? " " : "", reply.text);
    }
    free(request);
    unload(&job);
    return !ferror(stdin) || FAIL(error, "cannot read standard input");
}
