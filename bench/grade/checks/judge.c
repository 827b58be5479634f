/*
 * Chooses the inputs of each group, and the programs that get them. Each program gets a fresh
 * process for each group. The sanitized ones go first, since their reports name a line.
 *
 * The inputs follow from the rubric's seed, so that a grade repeats. One in each group has a
 * secret seed, so that a table of remembered answers earns nothing.
 *
 * A group's usual inputs all run. Its planted ones, which are many more, run in a fixed order for
 * as long as a budget lasts: a kernel that cuts corners is quick, and so meets them all.
 */
#include "trial.h"

#include "inputs/seams.h"
#include "inputs/test_input.h"
#include "progress.h"

enum { MOST_TIMEOUTS = 2, CALLS_A_GROUP_MAY_STALL = 6, SEEDS_A_RUBRIC = 1000 };

/* Of effort, for one group. */
static const double PLANTED_SECONDS = 3, SANITIZED_SECONDS = 0.75;
static const double SEAM_SECONDS = 6, RARE_SEAM_SECONDS = 2;
static const double QUICK_BUDGET = 0.06; /* in place of each of those, with --quick */

/* At the timed sizes, a kernel whose calls for one input take more effort is spared the sanitizers.
 */
static const double SLOW_INPUT_SECONDS = 1;

struct judge {
    struct trial trial;
    const struct input_group *group;
    int inputs;
    bool is_slow;
    double budget; /* the effort at which inputs that are optional stop */
};

static bool has_budget(const struct judge *judge)
{
    return !judge->trial.abandoned && trial_effort(&judge->trial) < judge->budget;
}

static bool is_quick(const struct judge *judge)
{
    return judge->trial.job->grade->settings->is_quick;
}

static void allow(struct judge *judge, double seconds)
{
    judge->budget = trial_effort(&judge->trial) + (is_quick(judge) ? QUICK_BUDGET : seconds);
}

/* The shape is measured along the sweep. */
static struct workload workload_for(const struct judge *judge, const char *pattern,
                                    struct extent shape, uint64_t seed)
{
    struct workload workload = judge->trial.job->rubric->workload;
    struct extent size = extent_turned(shape, !workload_goes_down(&workload));
    workload.pattern = pattern;
    workload.rows = size.rows;
    workload.cols = size.cols;
    workload.seed = seed;
    return workload;
}

static struct rule rule_of(const struct judge *judge)
{
    return judge->trial.job->grade->settings->teacher.rule;
}

/* `speed` is that of any planted path. */
static bool try_workload(struct judge *judge, struct workload workload, size_t speed,
                         enum thoroughness thoroughness)
{
    const struct pattern_name name =
        test_input_name(workload.pattern, rule_of(judge).seeks_smallest, speed);
    workload.pattern = name.text;
    struct input input = {0};
    judge->inputs++;
    bool passed =
        test_input_make(&workload, &input, &judge->trial.job->error) &&
        trial_try(&judge->trial, (struct origin){.workload = &workload}, &input, thoroughness);
    input_free(&input);
    return passed;
}

static bool is_in_time(struct judge *judge)
{
    struct trial *trial = &judge->trial;
    double allowed = CALLS_A_GROUP_MAY_STALL * trial->runner.spec.timeout + 60;
    return trial->seconds <= allowed ||
           failure_set(&trial->job->grade->groups[trial->group].failure, FAULT_TIME,
                       "This group timed out after %g s in all.", allowed);
}

static bool try_usual(struct judge *judge, const struct extent *shapes, bool is_optional)
{
    const char *const *patterns = judge->group->patterns;
    uint64_t seed = judge->trial.job->rubric->workload.seed * SEEDS_A_RUBRIC;
    for (const struct extent *shape = shapes; shape->cols; shape++) {
        for (const char *const *pattern = patterns; *pattern; pattern++) {
            if (is_optional && !has_budget(judge))
                return true;
            seed++;
            bool is_secret = !shape[1].cols && pattern == patterns;
            if (!try_workload(
                    judge,
                    workload_for(judge, *pattern, *shape, is_secret ? secret_number() : seed), 1,
                    TRY_EVERY_WAY) ||
                !is_in_time(judge))
                return false;
        }
    }
    return true;
}

/* Each shape meets a run of seeds, which takes a pattern through its variations in turn. */
static bool try_planted(struct judge *judge, const struct extent *shapes, int draws)
{
    const struct planting *planting = &judge->group->planted;
    uint64_t first = judge->trial.job->rubric->workload.seed * SEEDS_A_RUBRIC;
    for (int draw = 0; draw < draws; draw++) {
        for (const struct extent *shape = shapes; shape->cols; shape++) {
            uint64_t seed = first + (uint64_t)((shape - shapes) * (planting->draws + 1) + draw);
            for (const char *const *pattern = planting->patterns; *pattern; pattern++) {
                if (!has_budget(judge))
                    return true;
                if (!try_workload(judge, workload_for(judge, *pattern, *shape, seed),
                                  rule_reach(rule_of(judge), draw % 2), TRY_EVERY_WAY))
                    return false;
            }
        }
    }
    return true;
}

static bool try_crossings(struct judge *judge, crossing_list *list, const char *pattern,
                          enum thoroughness if_likely)
{
    const struct rubric *rubric = judge->trial.job->rubric;
    struct crossing crossing;
    for (size_t i = 0; has_budget(judge) && list(rubric, rule_of(judge), i, &crossing); i++) {
        if (!try_workload(judge, workload_for(judge, pattern, crossing.shape, crossing.seed),
                          crossing.speed, crossing.is_likely ? if_likely : TRY_ONCE))
            return false;
    }
    return true;
}

static bool try_seams(struct judge *judge)
{
    allow(judge, SEAM_SECONDS);
    if (!try_crossings(judge, seam_crossing, "slope", TRY_EVERY_WAY))
        return false;
    allow(judge, RARE_SEAM_SECONDS);
    return try_crossings(judge, seam_crossing_halfway, "slope", TRY_ONCE) &&
           try_crossings(judge, seam_crossing, "ridge", TRY_ONCE);
}

/*
 * The timed sizes along the sweep. A kernel may save its tricks for those, and they are round, so
 * for planted inputs each also comes with ragged ends, and where that costs the same, turned.
 */
static void list_large_shapes(const struct rubric *rubric, bool with_kin, struct extent *shapes)
{
    for (int i = 0; i < rubric->size_count; i++) {
        struct extent shape = rubric_shape(rubric, i);
        struct extent ragged = {shape.rows - (shape.rows > 3 ? 3 : 0),
                                shape.cols - (shape.cols > 5 ? 5 : 0)};
        if (with_kin)
            *shapes++ = ragged;
        *shapes++ = shape;
        if (with_kin && rubric->workload.problem->has_sweeps)
            *shapes++ = extent_turned(ragged, true);
    }
    *shapes = (struct extent){0};
}

static bool try_group(struct judge *judge)
{
    const struct job *job = judge->trial.job;
    const struct input_group *group = judge->group;
    bool is_fast = judge->trial.variant == VARIANT_FAST, is_large = !group->shapes;
    struct extent timed[RUBRIC_MAX_SIZES + 1], kin[3 * RUBRIC_MAX_SIZES + 1];
    list_large_shapes(job->rubric, false, timed);
    list_large_shapes(job->rubric, true, kin);

    allow(judge, SANITIZED_SECONDS);
    if (!try_usual(judge, is_large ? timed : group->shapes,
                   is_quick(judge) || judge->trial.variant == VARIANT_RACES ||
                       (is_large && !is_fast)))
        return false;
    judge->is_slow =
        is_large && is_fast && judge->trial.runner.effort > SLOW_INPUT_SECONDS * judge->inputs;
    /* The teacher's files are checked for every grading, and need only be sound enough to use. */
    bool in_full = is_fast && !job->program->is_teachers;
    allow(judge, in_full ? PLANTED_SECONDS : SANITIZED_SECONDS);
    /* Fish have no seams, and need their time to meet every variation at the timed size. */
    bool has_seams = !job->rubric->workload.problem->has_colours;
    if (is_large && in_full && !has_seams && !is_quick(judge))
        judge->budget += SEAM_SECONDS + RARE_SEAM_SECONDS;
    if (group->planted.draws && !try_planted(judge, is_large ? kin : group->planted.shapes,
                                             in_full ? group->planted.draws : 1))
        return false;
    return !is_large || !in_full || !has_seams || try_seams(judge);
}

/* Those of --case come twice, to show any state that one call leaves to the next. */
static bool try_given(struct judge *judge, const struct case_set *set)
{
    bool is_teachers = judge->trial.group == TEACHER_GROUP;
    for (size_t i = 0; i < (is_teachers ? 1 : 2) * set->count; i++) {
        const struct given_case *given = &set->cases[i % set->count];
        judge->inputs += i < set->count;
        if (!trial_try(&judge->trial, (struct origin){.given = given, .is_teachers = is_teachers},
                       &given->input, TRY_EVERY_WAY))
            return false;
    }
    return true;
}

/* Tries a group, or `given` in its place, on each program as far as the first fault. */
static bool judge_group(struct job *job, int index, const struct case_set *given)
{
    static const enum variant usual_order[] = {VARIANT_RACES, VARIANT_SANITIZED, VARIANT_FAST};
    static const enum variant large_order[] = {VARIANT_FAST, VARIANT_SANITIZED, VARIANT_RACES};
    struct group_result *result = &job->grade->groups[index];
    progress_show("checking %s", assignment_group(job->rubric->assignment, index)->name);
    bool passed = true, may_sanitize = true;
    for (int i = 0; i < CHECKED_VARIANTS && passed && may_sanitize; i++) {
        enum variant variant = index == LARGE_GROUP ? large_order[i] : usual_order[i];
        if (variant == VARIANT_RACES
                ? !*job->program->race_compiler.text
                : variant == VARIANT_SANITIZED && job->grade->settings->is_quick)
            continue;
        struct judge judge = {.group = assignment_group(job->rubric->assignment, index)};
        trial_open(&judge.trial, job, index, variant);
        passed = given ? try_given(&judge, given) : try_group(&judge);
        trial_close(&judge.trial);
        result->inputs = judge.inputs > result->inputs ? judge.inputs : result->inputs;
        may_sanitize = !judge.is_slow;
    }
    return passed;
}

static bool may_go_on(const struct job *job)
{
    int timeouts = 0;
    bool failed = false;
    for (int i = 0; i < GROUP_COUNT; i++) {
        timeouts += job->grade->groups[i].failure.fault == FAULT_TIME;
        failed |= job->grade->groups[i].failure.fault != FAULT_NONE;
    }
    return timeouts < MOST_TIMEOUTS && !*job->error.text &&
           !(failed && (job->program->is_teachers || job->grade->settings->is_quick));
}

bool judge_submission(struct job *job)
{
    const struct case_set *only_cases = &job->grade->settings->only_cases;
    if (only_cases->count)
        return judge_group(job, 0, only_cases);
    bool passed = true;
    for (int i = 0; i < OWN_GROUP_COUNT && may_go_on(job); i++)
        passed &= judge_group(job, i, NULL);
    return passed;
}

bool judge_teachers_cases(struct job *job)
{
    const struct settings *settings = job->grade->settings;
    if (!settings->teacher.cases.count || settings->only_cases.count)
        return true;
    return may_go_on(job) && judge_group(job, TEACHER_GROUP, &settings->teacher.cases);
}
