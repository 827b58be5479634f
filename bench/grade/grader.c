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

    return ladder_plan(&grader->rubric, &grader->ladder, error);
}

bool grade_submission(struct grade *grade, struct error *error)
{
    double start = clock_seconds();
    struct grading grading = {.grade = grade, .rubric = &grade->grader->rubric};
    progress_show("compiling");
    grade->timed = build_submission(&grading) && judge_submission(&grading) &&
                   !grade->grader->check_only && time_submission(&grading);
    if (*grading.folder.text)
        folder_remove(grading.folder.text);
    progress_clear();
    grade->seconds = clock_seconds() - start;
    *error = grading.error;
    return interrupt_seen() ? FAIL(error, "interrupted") : !*error->text;
}
