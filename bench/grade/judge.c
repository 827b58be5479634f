/*
 * Checks a submission's answers, and finds out what to tell the student about a wrong one.
 *
 * Each group gets fresh processes: first the sanitized program, whose reports name a line, then
 * the fast one. Each input is tried against both guard zones, on one thread and on several.
 *
 * The inputs follow from the rubric's seed, so that a grade repeats. One in each group has a
 * secret seed, so that a table of remembered answers earns nothing.
 */
#include "steps.h"

#include "cells.h"
#include "progress.h"
#include "shrink.h"
#include "test_input.h"

#include <inttypes.h>

enum { REPEATS = 8, MOST_TIMEOUTS = 2, CALLS_A_GROUP_MAY_STALL = 6, MOST_PRINTED_LINES = 8 };
enum { MOST_SANITIZED_ITEMS = 1 << 20 }; /* of a --case */
static const double SHRINK_SECONDS = 2;

/* The judging of one group. */
struct judge {
    struct grading *grading;
    int group;
    struct group_result *result;
    bool large; /* too large for the reference, and for the sanitizers */
    int several_threads;
    struct arena arena;
    enum variant variant;
    struct child child;
    double seconds; /* spent in calls */

    /* How the next call is made, and the mistake that is being explained. */
    enum guard_side side;
    int threads;
    int64_t expected, answer;
};

/* Starts the program if need be. The child has the reply, or else the failure. */
static bool ask(struct judge *judge, const struct input *input, int threads)
{
    struct sandbox_spec spec = build_spec(judge->grading, judge->variant, judge->several_threads);
    bool answered = (judge->child.process.pid || child_start(&judge->child, spec, &judge->arena)) &&
                    child_call(&judge->child, input, judge->side, threads);
    judge->seconds += answered ? judge->child.seconds : 0;
    return answered;
}

static bool is_still_wrong(void *context, const struct input *candidate)
{
    struct judge *judge = context;
    int64_t expected;
    struct error unused;
    if (!test_input_score(judge->grading->rubric, candidate, judge->large, &expected, &unused) ||
        !ask(judge, candidate, judge->threads) || judge->child.reply.value == expected)
        return false;
    judge->expected = expected;
    judge->answer = judge->child.reply.value;
    return true;
}

/* Asks again in the same process, then in a new one of each program, until an answer differs. */
static bool finds_other_answer(struct judge *judge, const struct input *input)
{
    enum variant variant = judge->variant;
    bool differs = false;
    for (int i = 0; i < REPEATS + VARIANT_COUNT && !differs; i++) {
        if (i >= REPEATS) {
            child_end(&judge->child);
            judge->variant = (enum variant)(i - REPEATS);
        }
        if (!ask(judge, input, judge->threads))
            break;
        differs = judge->child.reply.value != judge->answer;
    }
    child_end(&judge->child);
    judge->variant = variant;
    return differs;
}

/* Leaves `input` shrunk, where the mistake is a steady one. */
static void explain_mistake(struct judge *judge, struct input *input)
{
    struct failure *failure = &judge->result->failure;
    const struct child *child = &judge->child;
    judge->answer = child->reply.value;
    if (finds_other_answer(judge, input)) {
        failure_set(failure, FAULT_VARIES,
                    "On the same input it returned %" PRId64 " and also %" PRId64
                    "; the right score is %" PRId64 ".\nLook for a data race, uninitialised "
                    "memory, or state that is left from an earlier call.",
                    judge->answer, child->reply.value, judge->expected);
        return;
    }
    if (input_items(input) > 0 && !judge->grading->grade->grader->only_case.count)
        shrink_input(input, is_still_wrong, judge, SHRINK_SECONDS);
    failure_set(failure, FAULT_WRONG, "It returned %" PRId64 "; the right score is %" PRId64 ".",
                judge->answer, judge->expected);

    if (!ask(judge, input, 1))
        return;
    if (child->reply.value == judge->expected && judge->threads > 1)
        FAILURE_ADD(failure, "That is on %d threads. On one thread it is right.", judge->threads);
    if (*child->output.text) {
        FAILURE_ADD(failure, "It printed:");
        failure_quote(failure, child->output.text, MOST_PRINTED_LINES);
    }
}

static bool try_input(struct judge *judge, const struct workload *workload, struct input *input)
{
    struct grading *grading = judge->grading;
    struct failure *failure = &judge->result->failure;
    if (!test_input_score(grading->rubric, input, judge->large, &judge->expected, &grading->error))
        return false;
    /* The two programs pair the sides with the thread counts in opposite ways. */
    int alone = judge->variant == VARIANT_SANITIZED ? 0 : 1;
    for (int i = 0; i < 2 && !failure->fault; i++) {
        judge->side = i == 0 ? GUARD_AFTER : GUARD_BEFORE;
        judge->threads = i == alone ? 1 : judge->several_threads;
        if (!ask(judge, input, judge->threads))
            *failure = judge->child.failure;
        else if (judge->child.reply.value != judge->expected)
            explain_mistake(judge, input);
    }
    double allowed = CALLS_A_GROUP_MAY_STALL * grading->rubric->timeout + 60;
    if (!failure->fault && judge->seconds > allowed)
        failure_set(failure, FAULT_TIME, "This group timed out after %g s in all.", allowed);
    return !failure->fault || evidence_add(grading, judge->group, workload, input);
}

static bool try_group(struct judge *judge, const char *const *patterns, const struct extent *shapes)
{
    const struct workload *timed = &judge->grading->rubric->workload;
    bool turned = !workload_goes_down(timed) && !judge->large, passed = true;
    judge->result->inputs = 0;
    for (const struct extent *shape = shapes; shape->cols && passed; shape++) {
        for (const char *const *pattern = patterns; *pattern && passed; pattern++) {
            judge->result->inputs++;
            struct workload workload = *timed;
            workload.pattern = *pattern;
            workload.rows = turned ? shape->cols : shape->rows;
            workload.cols = turned ? shape->rows : shape->cols;
            workload.seed = !shape[1].cols && pattern == patterns
                                ? secret_number()
                                : timed->seed * 1000 + (uint64_t)judge->result->inputs;
            struct input input = {0};
            passed = test_input_make(&workload, &input, &judge->grading->error) &&
                     try_input(judge, &workload, &input);
            input_free(&input);
        }
    }
    return passed;
}

/* More than once, to show any state that one call leaves to the next. */
static bool try_only_case(struct judge *judge)
{
    struct input input = judge->grading->grade->grader->only_case; /* borrowed, and never shrunk */
    judge->result->inputs = 1;
    bool passed = try_input(judge, NULL, &input);
    return passed && try_input(judge, NULL, &input);
}

/* Tries a group, or the --case in its place, on each program as far as the first fault. */
static bool judge_group(struct grading *grading, int index)
{
    const struct rubric *rubric = grading->rubric;
    const struct input *only_case = &grading->grade->grader->only_case;
    const struct input_group *group = &rubric->assignment->groups[index];
    const struct extent *shapes = group->shapes ? group->shapes : rubric->sizes;
    size_t most_items = input_items(only_case);
    struct judge judge = {
        .grading = grading,
        .group = index,
        .result = &grading->grade->groups[index],
        .large = index == LARGE_GROUP || most_items > MOST_SANITIZED_ITEMS,
        /* At least two: a race is a fault even if the rubric would hide it. */
        .several_threads = (int)max_i64(rubric_most_threads(rubric), 2),
    };
    for (const struct extent *shape = shapes; shape->cols && !only_case->count; shape++)
        most_items = max_size(most_items, shape->rows * shape->cols);

    bool passed = arena_open(&judge.arena, rubric->workload.type, most_items, &grading->error);
    /* At the timed sizes the sanitizers would cost more than all the rest of grading. */
    judge.variant = judge.large ? VARIANT_FAST : VARIANT_SANITIZED;
    for (; judge.variant < VARIANT_COUNT && passed; judge.variant++) {
        passed =
            only_case->count ? try_only_case(&judge) : try_group(&judge, group->patterns, shapes);
        child_end(&judge.child);
    }
    arena_close(&judge.arena);
    return passed;
}

bool judge_submission(struct grading *grading)
{
    if (grading->grade->grader->only_case.count)
        return judge_group(grading, 0);
    bool passed = true;
    int timeouts = 0;
    for (int i = 0; i < GROUP_COUNT && timeouts < MOST_TIMEOUTS && !*grading->error.text; i++) {
        progress_show("checking %s", grading->rubric->assignment->groups[i].name);
        passed &= judge_group(grading, i);
        timeouts += grading->grade->groups[i].failure.fault == FAULT_TIME;
    }
    return passed;
}
