#include "trial.h"

#include "affinity.h"
#include "cells.h"
#include "clock.h"
#include "inputs/test_input.h"
#include "shrink.h"

#include <inttypes.h>
#include <math.h>

enum { REPEATS = 8, MOST_PRINTED_LINES = 8 };

/* A kernel that tunes itself may keep something from each of its first calls. */
enum { LEAKING_CALLS = 100, COSTLY_LEAKING_CALLS = 12, COSTLY_LEAK_BYTES = 64 << 20 };
static const double COSTLY_LEAK_SECONDS = 1;

/* The rubric's limits are not meant for a sanitizer at sizes past this. */
enum { MOST_SANITIZED_ITEMS = 1 << 20 };

static const double SHRINK_SECONDS = 2, QUICK_SHRINK_SECONDS = 0.5;

/* Teams that share work out unevenly, or leave a thread with none. */
static const int large_teams[] = {3, 4, 7, 8, 16};
enum {
    USUAL_LARGE_TEAMS = 3,
    ALL_LARGE_TEAMS = sizeof large_teams / sizeof *large_teams,
    RACE_HUNTING_ROUNDS = 6
};
static const double LARGE_TEAM_SECONDS = 0.4, LARGE_TEAM_TIMEOUT = 2;

/* A kernel may have a barrier at each step of a grid, and oversubscribed threads sleep at every
 * one. */
enum { MOST_OVERSUBSCRIBED_STEPS = 1 << 14 };

/* At least two: a race is a fault even if the rubric would hide it. */
static int several_threads(const struct trial *trial)
{
    return (int)max_i64(rubric_most_threads(trial->job->rubric), 2);
}

/* Without ThreadSanitizer a race shows only by changing an answer. */
static bool hunts_races(const struct trial *trial)
{
    return trial->variant == VARIANT_FAST && trial->job->grade->races_unchecked;
}

static void choose_variant(struct trial *trial, enum variant variant)
{
    runner_end(&trial->runner);
    trial->variant = variant;
    trial->runner.spec = program_spec(trial->job->program, variant, several_threads(trial));
    /* Spinning makes barriers cheap, and lets threads leave one together, as a race needs. */
    trial->runner.spec.spins = several_threads(trial) <= usable_threads();
}

void trial_open(struct trial *trial, struct job *job, int group, enum variant variant)
{
    *trial = (struct trial){job, .group = group};
    choose_variant(trial, variant);
}

void trial_close(struct trial *trial)
{
    runner_end(&trial->runner);
    oracle_rest(&trial->job->oracle);
}

double trial_effort(const struct trial *trial)
{
    return trial->runner.effort + trial->job->oracle.runner.effort + clock_cpu_seconds();
}

static struct failure *failure_of(const struct trial *trial)
{
    return &trial->job->grade->groups[trial->group].failure;
}

/* The child has the reply, or else the failure. */
static bool ask(struct trial *trial, const struct input *input)
{
    return runner_call(&trial->runner, input, trial->side, trial->threads);
}

/* ---- Wrong answers ---- */

static bool is_still_wrong(void *context, const struct input *candidate)
{
    struct trial *trial = context;
    struct job *job = trial->job;
    int64_t expected;
    if (*job->error.text || !oracle_score(&job->oracle, candidate, &expected, &job->error) ||
        !ask(trial, candidate) || trial->runner.child.reply.value == expected)
        return false;
    trial->expected = expected;
    trial->answer = trial->runner.child.reply.value;
    return true;
}

/* Asks again in the same process, then in new ones, until an answer differs. */
static bool finds_other_answer(struct trial *trial, const struct input *input)
{
    enum variant variant = trial->variant;
    int tries =
        REPEATS + 1 +
        (input_items(input) <= MOST_SANITIZED_ITEMS && !trial->job->grade->settings->is_quick);
    bool differs = false;
    for (int i = 0; i < tries && !differs; i++) {
        if (i >= REPEATS)
            choose_variant(trial, i == REPEATS ? VARIANT_FAST : VARIANT_SANITIZED);
        if (!ask(trial, input))
            break;
        differs = trial->runner.child.reply.value != trial->answer;
    }
    choose_variant(trial, variant);
    return differs;
}

static void describe_mistake(struct trial *trial, const struct input *input)
{
    struct failure *failure = failure_of(trial);
    const struct child *child = &trial->runner.child;
    failure_set(failure, FAULT_WRONG, "It returned %" PRId64 "; the right score is %" PRId64 ".",
                trial->answer, trial->expected);
    int threads = trial->threads;
    trial->threads = 1;
    if (!ask(trial, input))
        return;
    if (child->reply.value == trial->expected && threads > 1)
        FAILURE_ADD(failure, "That is on %d threads. On one thread it is right.", threads);
    if (*child->output.text) {
        FAILURE_ADD(failure, "It printed:");
        failure_quote(failure, child->output.text, MOST_PRINTED_LINES);
    }
}

/* Shrinks the input, where the mistake is a steady one. False. */
static bool explain_mistake(struct trial *trial, struct origin origin, const struct input *input)
{
    struct job *job = trial->job;
    trial->answer = trial->runner.child.reply.value;
    if (!oracle_confirm(&job->oracle, input, trial->expected, &job->error))
        return false;
    if (finds_other_answer(trial, input)) {
        failure_set(failure_of(trial), FAULT_VARIES,
                    "On the same input it returned %" PRId64 " and also %" PRId64
                    "; the right score is %" PRId64 ".\nLook for a data race, uninitialised "
                    "memory, or state that is left from an earlier call.",
                    trial->answer, trial->runner.child.reply.value, trial->expected);
        return evidence_add(job, trial->group, origin, input);
    }
    struct input smaller = {0};
    origin.shrunk = input_items(input) > 0 && (origin.workload || origin.is_teachers) &&
                    !origin_is_hidden(job, origin) && test_input_copy(input, &smaller, &job->error);
    if (origin.shrunk) {
        shrink_input(&smaller, is_still_wrong, trial,
                     job->grade->settings->is_quick ? QUICK_SHRINK_SECONDS : SHRINK_SECONDS);
        input = &smaller;
    }
    describe_mistake(trial, input);
    evidence_add(job, trial->group, origin, input);
    input_free(&smaller);
    return false;
}

/* ---- Leaks ---- */

/* A buffer that is kept for the next call stops growing when the input does. A leak never stops. */
static bool leaks(struct trial *trial, const struct input *input)
{
    struct child *child = &trial->runner.child;
    uint64_t growth = 0, at_first = child->reply.heap_bytes;
    double deadline = clock_seconds() + COSTLY_LEAK_SECONDS;
    bool is_last = false;
    for (int calls = 1; !is_last; calls++) {
        bool grew = child->reply.heap_bytes > trial->heap_bytes;
        growth = child->reply.heap_bytes - trial->heap_bytes;
        trial->heap_bytes = child->reply.heap_bytes;
        bool is_costly =
            trial->heap_bytes > at_first + COSTLY_LEAK_BYTES || clock_seconds() > deadline;
        is_last = calls >= (is_costly ? COSTLY_LEAKING_CALLS : LEAKING_CALLS);
        child->describes_leak = grew && is_last;
        if (!grew || !ask(trial, input))
            return false;
    }
    failure_set(failure_of(trial), FAULT_LEAK,
                "Every call leaves %" PRIu64 " more bytes allocated. Free what you allocate, on "
                "every way out of the function.",
                growth);
    failure_quote_place(failure_of(trial), "It allocates them", child->output.text,
                        &trial->job->grade->source);
    return true;
}

/* ---- One input ---- */

/* Whether a failure may be the doing of the way in which the grader made the call. */
static bool is_excused(struct trial *trial, const struct input *input, bool oversubscribed)
{
    struct job *job = trial->job;
    enum fault_kind fault = trial->runner.child.failure.fault;
    bool is_limit = fault == FAULT_TIME || fault == FAULT_MEMORY;
    bool is_large = trial->variant != VARIANT_FAST && input_items(input) > MOST_SANITIZED_ITEMS;
    if (is_limit && oversubscribed) {
        job->stalls_when_oversubscribed = true;
        return true;
    }
    trial->abandoned = is_limit && is_large;
    /* The other variants judge any other fault, with the compiler that the rubric names. */
    if (!trial->abandoned && trial->variant == VARIANT_RACES && fault != FAULT_RACE &&
        fault != FAULT_GRADER) {
        distrust_race_detector(job,
                               pool_text(&job->grade->pool, "it ended in: %s", fault_name(fault)));
        trial->abandoned = true;
    }
    return trial->abandoned;
}

static bool try_call(struct trial *trial, struct origin origin, const struct input *input,
                     bool oversubscribed)
{
    struct job *job = trial->job;
    const struct child *child = &trial->runner.child;
    if (trial->abandoned)
        return true;
    double timeout = trial->runner.spec.timeout;
    trial->runner.spec.timeout = oversubscribed ? fmin(timeout, LARGE_TEAM_TIMEOUT) : timeout;
    bool answered = ask(trial, input);
    trial->runner.spec.timeout = timeout;
    if (!answered) {
        if (is_excused(trial, input, oversubscribed))
            return true;
        *failure_of(trial) = child->failure;
        if (child->failure.fault == FAULT_RACE)
            explain_race(job, failure_of(trial));
        else if (oversubscribed && child->failure.fault != FAULT_GRADER)
            FAILURE_ADD(failure_of(trial), "That is on %d threads.", trial->threads);
        return evidence_add(job, trial->group, origin, input);
    }
    *(oversubscribed ? &trial->large_team_seconds : &trial->seconds) += child->seconds;
    if (child->reply.value != trial->expected)
        return explain_mistake(trial, origin, input);
    /* The teacher's leaks harm nobody's grade. */
    return job->program->is_teachers || !leaks(trial, input) ||
           evidence_add(job, trial->group, origin, input);
}

static bool try_large_teams(struct trial *trial, struct origin origin, const struct input *input)
{
    /* An input that a person gave gets every size of team, so that any failure repeats. */
    bool hunts = hunts_races(trial), passed = true;
    int calls = hunts ? 2 * RACE_HUNTING_ROUNDS : origin.workload ? 1 : ALL_LARGE_TEAMS;
    unsigned choices = hunts || !origin.workload ? ALL_LARGE_TEAMS : USUAL_LARGE_TEAMS;
    double allowed = LARGE_TEAM_SECONDS * (hunts ? 6 : trial->variant == VARIANT_FAST ? 3 : 1);
    if (!input->colours &&
        workload_steps(&trial->job->rubric->workload, input->grids) > MOST_OVERSUBSCRIBED_STEPS)
        return true;
    for (int i = 0; i < calls && passed; i++) {
        if (trial->job->stalls_when_oversubscribed || trial->large_team_seconds > allowed)
            break;
        trial->threads =
            hunts && i % 2 ? several_threads(trial) : large_teams[trial->large_teams++ % choices];
        passed = try_call(trial, origin, input, true);
    }
    return passed;
}

bool trial_try(struct trial *trial, struct origin origin, const struct input *input,
               enum thoroughness thoroughness)
{
    struct job *job = trial->job;
    if (!oracle_score(&job->oracle, input, &trial->expected, &job->error))
        return false;
    /* The programs pair the sides with the thread counts in opposite ways. */
    int alone = trial->variant == VARIANT_SANITIZED ? 0 : 1;
    bool once = thoroughness == TRY_ONCE || trial->variant == VARIANT_RACES, passed = true;
    for (int i = 0; i < (once ? 1 : 2) && passed; i++) {
        trial->side = i == 0 ? GUARD_AFTER : GUARD_BEFORE;
        trial->threads = i == alone && !once ? 1 : several_threads(trial);
        passed = try_call(trial, origin, input, false);
    }
    return passed && (thoroughness == TRY_ONCE || !job->program->has_threads ||
                      try_large_teams(trial, origin, input));
}
