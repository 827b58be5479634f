#include "whole_run.h"

#include "clock.h"

#include <math.h>
#include <string.h>

/* After BASE's first run, a run may take these seconds and so many times as long as that. */
static const double TIMEOUT_SECONDS = 20, TIMEOUT_FACTOR = 10;

/* A second run may take this share of the first, less these seconds, and still do the same work. */
static const double WARM_SHARE = 0.75, COLD_SECONDS = 0.002;

/* A run that is cut to fewer seconds than these shows little but its start. */
static const double SHORTEST_CUT = 0.2;

struct attempt whole_run_attempt(const struct run_request *request, const struct side_run *run,
                                 int status)
{
    struct attempt attempt = {ATTEMPT_ERRORED, run->fault};
    char errors[sizeof run->errors];
    const char *words = contents_last_line(
        &(struct contents){memcpy(errors, run->errors, sizeof errors), strlen(run->errors)});
    bool ended_well = run->status.end == PROCESS_EXITED && run->status.code == status;
    if (*run->fault.text && (ended_well || run->status.end == PROCESS_TIMED_OUT || !run->pid))
        return attempt;
    if (ended_well)
        attempt.end = ATTEMPT_TIMED;
    else if (run->status.end == PROCESS_TIMED_OUT)
        error_set(&attempt.why, "it timed out after %.3g s (see --timeout)", request->timeout);
    else if (status && run->status.end == PROCESS_EXITED)
        error_set(&attempt.why, "it exited with status %d and not %d%s%s", run->status.code, status,
                  *words ? ": " : "", words);
    else
        error_set(&attempt.why, "it %s%s%s", process_describe(run->status).text, *words ? ": " : "",
                  words);
    return attempt;
}

bool whole_run_first(struct pair *pair, struct run_request *request, struct side_run runs[SIDES],
                     struct error *error)
{
    double started = clock_seconds();
    request->timeout = pair->timeout;
    runs[NEW] = (struct side_run){.results = -1};
    if (!side_run(pair, request, BASE, &runs[BASE], error))
        return false;
    if (pair->gate->options.timeout == 0 && process_succeeded(runs[BASE].status) && runs[BASE].pid)
        request->timeout = TIMEOUT_SECONDS + TIMEOUT_FACTOR * (clock_seconds() - started);
    return side_run(pair, request, NEW, &runs[NEW], error);
}

bool whole_run_suits_copy(const struct executable *program, double original_seconds,
                          const struct side_run *copy)
{
    return file_starts_with(program->loaded.items->real, ELF_MAGIC) &&
           (!copy || copy->status.cpu_seconds > WARM_SHARE * original_seconds - COLD_SECONDS);
}

void whole_run_add_group(struct pair *pair, size_t count, double seconds,
                         const struct side_run runs[SIDES], void *state)
{
    struct case_group group = {pair->gate->count - count, count, .cost_factor = 1, .slice = seconds,
                               .state = state};
    for (int side = BASE; side < SIDES; side++)
        group.busy_cpus = fmax(group.busy_cpus, runs[side].status.cpu_seconds / runs[side].seconds);
    POOL_APPEND(&pair->gate->pool, pair->groups, pair->group_count, group);
}

bool whole_run_profile(struct pair *pair, struct run_request request, double untimed,
                       struct profiled_run *profiled, struct error *error)
{
    bool fits = profiled->length.seconds < profiled->limit;
    request.timeout = fits ? profiled->limit : (profiled->limit - untimed) / SIDES;
    if (!fits && request.timeout < SHORTEST_CUT)
        return FAIL(error, "its runs are too long to sample: use --profile %.0f",
                    profile_seconds_for(profiled->length.seconds));
    struct side_run runs[SIDES];
    bool good = pair_run(pair, &request, runs, error);
    for (int side = BASE; side < SIDES; side++) {
        profiled->pids[side] = runs[side].pid;
        profiled->work[side] = runs[BASE].seconds;
        if (runs[side].status.end == PROCESS_TIMED_OUT)
            profiled->cut_after = request.timeout;
        if (good && *runs[side].fault.text)
            good = FAIL(error, "%s: %s", side_names[side], runs[side].fault.text);
        side_run_free(&runs[side]);
    }
    return good;
}
