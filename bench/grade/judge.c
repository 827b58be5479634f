/*
 * Each group gets fresh processes: first the sanitized program, whose reports name a line, then
 * the fast one. Each input is tried against both guard zones, on one thread and on several.
 *
 * The inputs follow from the rubric's seed, so that a grade repeats. One in each group has a
 * secret seed, so that a table of remembered answers earns nothing.
 */
#include "judge.h"

#include "evidence.h"
#include "progress.h"
#include "shrink.h"

#include <inttypes.h>
#include <string.h>

enum { REPEATS = 8, MOST_TIMEOUTS = 2, CALLS_A_GROUP_MAY_STALL = 6, MOST_PRINTED_LINES = 8 };
static const double SHRINK_SECONDS = 2;

struct trial {
    const struct build *build;
    const struct grader *grader;
    const char *group;
    bool large;
    struct arena arena;
    enum variant variant;
    struct contestant contestant;
    double seconds; /* spent in calls */
    struct failure *failure;
};

/* Where an input lies, and how many threads OpenMP is told to use. */
struct setting {
    enum guard_side side;
    int threads;
};

/* At least two, whatever will be timed: a race is a fault even if the rubric would hide it. */
static int several_threads(const struct rubric *rubric)
{
    int most = rubric->teams[rubric->team_count - 1];
    return most > 2 ? most : 2;
}

/* Starts the program if need be. After a failure the contestant has the failure. */
static bool ask(struct trial *trial, const struct input *input, struct setting setting,
                int64_t *answer)
{
    const struct rubric *rubric = &trial->grader->rubric;
    struct job job = build_job(trial->build, trial->variant, several_threads(rubric));
    if (!contestant_is_running(&trial->contestant) &&
        !contestant_start(&trial->contestant, &trial->grader->sandbox, job, &trial->arena,
                          rubric->timeout))
        return false;
    struct harness_request request =
        arena_load(&trial->arena, input, setting.side, true, setting.threads);
    struct harness_reply reply;
    double seconds;
    if (!contestant_call(&trial->contestant, request, &reply, &seconds))
        return false;
    trial->seconds += seconds;
    *answer = reply.value;
    return true;
}

struct mistake {
    struct trial *trial;
    struct setting setting;
    int64_t expected;
    int64_t answer;
};

static bool is_still_wrong(void *context, const struct input *candidate)
{
    struct mistake *mistake = context;
    struct trial *trial = mistake->trial;
    int64_t expected;
    int64_t answer;
    struct error unused;
    if (!expected_score(trial->grader, candidate, trial->large, &expected, &unused) ||
        !ask(trial, candidate, mistake->setting, &answer) || answer == expected)
        return false;
    mistake->expected = expected;
    mistake->answer = answer;
    return true;
}

/* Asks again in the same process, then in a new one of each program, until an answer differs. */
static bool find_other_answer(const struct mistake *mistake, const struct input *input,
                              int64_t *other)
{
    struct trial *trial = mistake->trial;
    enum variant variant = trial->variant;
    bool differs = false;
    for (int i = 0; i < REPEATS + VARIANT_COUNT && !differs; i++) {
        if (i >= REPEATS) {
            contestant_end(&trial->contestant);
            trial->variant = (enum variant)(i - REPEATS);
        }
        if (!ask(trial, input, mistake->setting, other))
            break;
        differs = *other != mistake->answer;
    }
    contestant_end(&trial->contestant);
    trial->variant = variant;
    return differs;
}

/* Leaves `input` shrunk, where the mistake is a steady one. */
static void explain_mistake(struct mistake *mistake, struct input *input)
{
    struct trial *trial = mistake->trial;
    struct failure *failure = trial->failure;
    int64_t other;
    if (find_other_answer(mistake, input, &other)) {
        failure_set(failure, FAULT_VARIES,
                    "On the same input it returned %" PRId64 " and also %" PRId64
                    "; the right score is %" PRId64 ".\nLook for a data race, uninitialised "
                    "memory, or state that is left from an earlier call.",
                    mistake->answer, other, mistake->expected);
        return;
    }
    size_t items = input_items(input);
    if (items > 0 && !trial->grader->only_case.count)
        shrink_input(input, is_still_wrong, mistake, SHRINK_SECONDS);
    failure_set(failure, FAULT_WRONG, "It returned %" PRId64 "; the right score is %" PRId64 ".",
                mistake->answer, mistake->expected);

    int64_t alone;
    if (!ask(trial, input, (struct setting){mistake->setting.side, 1}, &alone))
        return;
    if (alone == mistake->expected && mistake->setting.threads > 1)
        failure_add(failure, "That is on %d threads. On one thread it is right.",
                    mistake->setting.threads);
    if (*trial->contestant.output.text) {
        failure_add(failure, "It printed:");
        failure_quote(failure, trial->contestant.output.text, MOST_PRINTED_LINES);
    }
}

static void try_input(struct trial *trial, struct input *input, int64_t expected)
{
    const struct rubric *rubric = &trial->grader->rubric;
    bool sanitized = trial->variant == VARIANT_SANITIZED;
    int several = several_threads(rubric);
    const struct setting settings[] = {{GUARD_AFTER, sanitized ? 1 : several},
                                       {GUARD_BEFORE, sanitized ? several : 1}};
    for (int i = 0; i < 2 && !trial->failure->fault; i++) {
        struct mistake mistake = {trial, settings[i], expected, 0};
        if (!ask(trial, input, settings[i], &mistake.answer))
            *trial->failure = trial->contestant.failure;
        else if (mistake.answer != expected)
            explain_mistake(&mistake, input);
    }
    double allowed = CALLS_A_GROUP_MAY_STALL * rubric->timeout + 60;
    if (!trial->failure->fault && trial->seconds > allowed)
        failure_set(trial->failure, FAULT_TIME, "This group timed out after %g s in all.", allowed);
}

static bool judge_input(struct trial *trial, const struct recipe *recipe, struct input *input,
                        struct error *error)
{
    int64_t expected;
    if (!expected_score(trial->grader, input, trial->large, &expected, error))
        return false;
    try_input(trial, input, expected);
    if (trial->failure->fault == FAULT_GRADER)
        return FAIL(error, "%s", trial->failure->text);
    struct evidence evidence = {trial->group, recipe, input};
    return !trial->failure->fault || evidence_add(trial->build, &evidence, trial->failure, error);
}

struct extents {
    const struct extent *list;
    int count;
};

static struct extents extents_of(const struct rubric *rubric, const struct group *group)
{
    if (!group->shapes)
        return (struct extents){rubric->sizes, rubric->size_count};
    struct extents extents = {group->shapes, 0};
    while (group->shapes[extents.count].cols)
        extents.count++;
    return extents;
}

/* Tries the whole group on the trial's program, as far as the first fault. */
static bool judge_program(struct trial *trial, const struct group *group, int *inputs,
                          struct error *error)
{
    const struct rubric *rubric = &trial->grader->rubric;
    struct extents extents = extents_of(rubric, group);
    bool turned = rubric->problem->has_sweeps && rubric->sweep == LODE_SWEEP_RIGHT && !trial->large;
    *inputs = 0;
    for (int i = 0; i < extents.count; i++) {
        struct extent size = extents.list[i];
        for (const char *const *pattern = group->patterns; *pattern; pattern++) {
            struct recipe recipe = {*pattern, turned ? (struct extent){size.cols, size.rows} : size,
                                    rubric->seed * 1000 + (uint64_t)++ * inputs};
            if (i + 1 == extents.count && pattern == group->patterns)
                recipe.seed = secret_number();
            struct input input = {0};
            bool judged = recipe_make(rubric->problem, &recipe, &input, error) &&
                          judge_input(trial, &recipe, &input, error);
            input_free(&input);
            if (!judged || trial->failure->fault)
                return judged;
        }
    }
    return true;
}

static bool judge_group(const struct build *build, int index, struct group_result *result,
                        struct error *error)
{
    const struct rubric *rubric = &build->grader->rubric;
    const struct group *group = &groups_of(rubric->problem)[index];
    struct trial trial = {build, build->grader, group->name, index == LARGE_GROUP,
                          .failure = &result->failure};
    struct extents extents = extents_of(rubric, group);
    size_t most_items = 0;
    for (int i = 0; i < extents.count; i++) {
        size_t items = extents.list[i].rows * extents.list[i].cols;
        most_items = items > most_items ? items : most_items;
    }
    bool judged = arena_open(&trial.arena, rubric->problem, most_items, error);
    /* At the timed sizes the sanitizers would cost more than all the rest of grading. */
    for (int variant = trial.large ? VARIANT_FAST : VARIANT_SANITIZED;
         variant < VARIANT_COUNT && judged && !result->failure.fault; variant++) {
        trial.variant = (enum variant)variant;
        judged = judge_program(&trial, group, &result->inputs, error);
        contestant_end(&trial.contestant);
    }
    arena_close(&trial.arena);
    return judged;
}

static bool judge_only_case(const struct build *build, struct group_result *result,
                            struct error *error)
{
    enum { MOST_SANITIZED_ITEMS = 1 << 20 };
    struct input input = build->grader->only_case; /* borrowed, and never shrunk */
    struct trial trial = {build, build->grader, "case", input_items(&input) > MOST_SANITIZED_ITEMS,
                          .failure = &result->failure};
    result->inputs = 1;
    bool judged = arena_open(&trial.arena, input.problem, input_items(&input), error);
    for (int variant = trial.large ? VARIANT_FAST : VARIANT_SANITIZED;
         variant < VARIANT_COUNT && judged && !result->failure.fault; variant++) {
        trial.variant = (enum variant)variant;
        /* More than once, to show any state that one call leaves to the next. */
        for (int i = 0; i < 2 && judged && !result->failure.fault; i++)
            judged = judge_input(&trial, NULL, &input, error);
        contestant_end(&trial.contestant);
    }
    arena_close(&trial.arena);
    return judged;
}

bool judge_submission(const struct build *build, struct grade *grade, struct error *error)
{
    if (build->grader->only_case.count)
        return judge_only_case(build, &grade->groups[0], error);
    int timeouts = 0;
    for (int i = 0; i < GROUP_COUNT && timeouts < MOST_TIMEOUTS; i++) {
        progress_show("checking %s", groups_of(build->grader->rubric.problem)[i].name);
        if (!judge_group(build, i, &grade->groups[i], error))
            return false;
        timeouts += grade->groups[i].failure.fault == FAULT_TIME;
    }
    return true;
}
