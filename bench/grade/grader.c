#include "grader.h"

#include "clock.h"
#include "interrupt.h"
#include "job.h"
#include "progress.h"

#include <sys/prctl.h>

bool settings_prepare(struct settings *settings, struct error *error)
{
    /* Without bubblewrap, a child of the same user could otherwise read our memory in /proc. */
    prctl(PR_SET_DUMPABLE, 0);
    placement_plan(PIN_CORES, CORES_PERFORMANCE, &settings->placement);

    struct pool pool = {0};
    APPEND_TEXT(settings->cpu, "%s", machine_describe(&pool).cpu);
    pool_free(&pool);

    if (!ladder_plan(&settings->rubric, &settings->teacher, &settings->ladder, error))
        return false;
    if (settings->is_quick)
        ladder_shorten(&settings->ladder);
    return true;
}

void settings_free(struct settings *settings)
{
    teacher_free(&settings->teacher);
    case_set_free(&settings->only_cases);
}

static struct job job_of(struct grade *grade, struct built_program *program)
{
    const struct settings *settings = grade->settings;
    return (struct job){grade, &settings->rubric, .program = program,
                        .oracle = {&settings->rubric, .reference = settings->teacher.reference}};
}

static bool end_job(struct job *job, struct error *error)
{
    oracle_rest(&job->oracle);
    progress_clear();
    *error = job->error;
    return interrupt_seen() ? FAIL(error, "interrupted") : !*error->text;
}

static bool ask_reference(void *context, const struct input *input, int64_t *score)
{
    struct job *job = context;
    return oracle_score(&job->oracle, input, score, &job->error);
}

/* The reference is held to itself: to its own answers on one thread, without sanitizers. */
static bool check_solution(struct settings *settings, struct solution *solution,
                           struct error *error)
{
    struct grade grade = {settings, solution->path.text, solution->path.text,
                          .source = solution->source};
    struct job job = job_of(&grade, &solution->program);
    solution->program.is_teachers = true;
    progress_show("compiling %s", grade.shown);
    if (build_submission(&job) &&
        (solution != settings->teacher.reference ||
         rule_find(&settings->rubric.workload, ask_reference, &job, &settings->teacher.rule,
                   &job.error)) &&
        !settings->is_quick && build_race_detector(&job) && judge_submission(&job))
        judge_teachers_cases(&job);
    bool sound = end_job(&job, error);
    const struct failure *failure = grade_failure(&grade);
    if (sound && failure->fault) {
        error_set(error, "%s: %s. %s", grade.shown, fault_name(failure->fault), failure->text);
        sound = teacher_blame(error, solution->role, error->text);
    }
    pool_free(&grade.pool);
    return sound;
}

bool check_teachers_solutions(struct settings *settings, struct error *error)
{
    for (int i = 0; i < settings->teacher.count; i++) {
        struct solution *solution = &settings->teacher.solutions[i];
        bool is_needed = (!settings->only_cases.count && !settings->is_quick) ||
                         solution == settings->teacher.reference;
        if (is_needed && !check_solution(settings, solution, error))
            return false;
    }
    return true;
}

bool grade_read(struct grade *grade, enum header_reach reach, struct error *error)
{
    if (!code_read(grade->path, reach, &grade->source, error))
        return false;
    teacher_withhold(&grade->settings->teacher, &grade->source);
    return true;
}

bool grade_submission(struct grade *grade, struct error *error)
{
    double start = clock_seconds();
    struct built_program program = {0};
    struct job job = job_of(grade, &program);
    progress_show("compiling");
    const bool is_quick = grade->settings->is_quick;
    if (build_submission(&job) && (is_quick || build_race_detector(&job))) {
        bool timed = judge_submission(&job) && !grade->settings->check_only &&
                     time_submission(&job) &&
                     (is_quick || (gather_remarks(&job) && profile_submission(&job)));
        /* Last, so that nothing which has seen a hidden input runs again with its output shown. */
        grade->timed = (is_quick || judge_teachers_cases(&job)) && timed;
    }
    program_remove(&program);
    grade->seconds = clock_seconds() - start;
    return end_job(&job, error);
}
