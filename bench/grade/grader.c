#include "grader.h"

#include "build.h"
#include "clock.h"
#include "interrupt.h"
#include "judge.h"
#include "machine.h"
#include "progress.h"
#include "race.h"

#include <sys/prctl.h>

bool grader_open(struct grader *grader, struct error *error)
{
    /* Without bubblewrap, a child of the same user could otherwise read our memory in /proc. */
    prctl(PR_SET_DUMPABLE, 0);
    placement_plan(PIN_CORES, CORES_PERFORMANCE, &grader->placement);

    struct pool pool = {0};
    snprintf(grader->cpu, sizeof grader->cpu, "%s", machine_describe(&pool).cpu);
    pool_free(&pool);

    return ladder_plan(&grader->rubric, &grader->ladder, error);
}

void grader_close(struct grader *grader)
{
    input_free(&grader->only_case);
}

bool expected_score(const struct grader *grader, const struct input *input, bool large,
                    int64_t *score, struct error *error)
{
    struct workload workload = {input->problem, .sweep = grader->rubric.sweep};
    lode_status status = call_once(&workload, large ? "scalar" : "reference", input, score);
    return status == LODE_OK ||
           FAIL(error, "cannot work out the expected score: %s", lode_status_text(status));
}

enum fault grade_fault(const struct grade *grade)
{
    enum fault fault = grade->build.fault;
    for (int i = 0; i < GROUP_COUNT && !fault; i++)
        fault = grade->groups[i].failure.fault;
    return fault;
}

static bool take_steps(struct build *build, struct grade *grade, struct error *error)
{
    progress_show("compiling");
    if (!build_submission(build, grade, error))
        return false;
    if (!grade_fault(grade) && !judge_submission(build, grade, error))
        return false;
    return grade_fault(grade) || build->grader->check_only || race_submission(build, grade, error);
}

bool grade_submission(const struct grader *grader, const struct submission *submission,
                      struct grade *grade, struct error *error)
{
    double start = clock_seconds();
    struct build build = {.grader = grader, .submission = submission};
    bool graded = take_steps(&build, grade, error);
    build_remove(&build);
    progress_clear();
    grade->seconds = clock_seconds() - start;
    return interrupt_seen() ? FAIL(error, "interrupted") : graded;
}
