#include "grader.h"

#include "clock.h"
#include "interrupt.h"
#include "progress.h"
#include "steps.h"

#include <sys/prctl.h>

bool grader_prepare(struct grader *grader, struct error *error)
{
    /* Without bubblewrap, a child of the same user could otherwise read our memory in /proc. */
    prctl(PR_SET_DUMPABLE, 0);
    placement_plan(PIN_CORES, CORES_PERFORMANCE, &grader->placement);

    struct pool pool = {0};
    APPEND_TEXT(grader->cpu, "%s", machine_describe(&pool).cpu);
    pool_free(&pool);

    return ladder_plan(&grader->rubric, &grader->teacher, &grader->ladder, error);
}

void grader_free(struct grader *grader)
{
    teacher_free(&grader->teacher);
    case_set_free(&grader->only_cases);
}

static struct grading grading_of(struct grade *grade, struct built_program *program)
{
    const struct grader *grader = grade->grader;
    return (struct grading){grade, &grader->rubric, .program = program,
                            .oracle = {&grader->rubric, .reference = grader->teacher.reference}};
}

static bool end_grading(struct grading *grading, struct error *error)
{
    oracle_rest(&grading->oracle);
    progress_clear();
    *error = grading->error;
    return interrupt_seen() ? FAIL(error, "interrupted") : !*error->text;
}

/* The reference is held to itself: to its own answers on one thread, without sanitizers. */
static bool check_solution(const struct grader *grader, struct solution *solution,
                           struct error *error)
{
    struct grade grade = {grader, solution->path.text, solution->path.text,
                          .source = solution->source};
    struct grading grading = grading_of(&grade, &solution->program);
    solution->program.is_teachers = true;
    progress_show("compiling %s", grade.shown);
    if (build_submission(&grading) && build_race_detector(&grading) && judge_submission(&grading))
        judge_teachers_cases(&grading);
    bool sound = end_grading(&grading, error);
    const struct failure *failure = grade_failure(&grade);
    if (sound && failure->fault) {
        error_set(error, "%s: %s. %s", grade.shown, fault_name(failure->fault), failure->text);
        sound = teacher_blame(error, solution->role, error->text);
    }
    pool_free(&grade.pool);
    return sound;
}

bool grader_check_teacher(struct grader *grader, struct error *error)
{
    for (int i = 0; i < grader->teacher.count; i++) {
        struct solution *solution = &grader->teacher.solutions[i];
        bool is_needed = !grader->only_cases.count || solution == grader->teacher.reference;
        if (is_needed && !check_solution(grader, solution, error))
            return false;
    }
    return true;
}

bool grade_read(struct grade *grade, enum header_reach reach, struct error *error)
{
    if (!code_read(grade->path, reach, &grade->source, error))
        return false;
    teacher_withhold(&grade->grader->teacher, &grade->source);
    return true;
}

bool grade_submission(struct grade *grade, struct error *error)
{
    double start = clock_seconds();
    struct built_program program = {0};
    struct grading grading = grading_of(grade, &program);
    progress_show("compiling");
    if (build_submission(&grading) && build_race_detector(&grading)) {
        bool timed = judge_submission(&grading) && !grade->grader->check_only &&
                     time_submission(&grading) && gather_remarks(&grading);
        /* Last, so that nothing which has seen a hidden input runs again with its output shown. */
        grade->timed = judge_teachers_cases(&grading) && timed;
    }
    program_remove(&program);
    grade->seconds = clock_seconds() - start;
    return end_grading(&grading, error);
}
