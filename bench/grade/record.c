#include "record.h"

#include "machine.h"
#include "marks.h"
#include "words.h"

static struct row lane_row(const struct rubric *rubric, struct extent size, const struct lane *lane)
{
    bool fishing = rubric->problem == LODE_FISHING;
    bool scales = rubric->team_count > 1 && (!lane->rung || lane->rung->kernel->threaded);
    size_t items = size.rows * size.cols;
    return (struct row){
        .of = {.workload = {rubric->problem, rubric->sweep, LODE_MAX, fishing ? LODE_I32 : LODE_U8,
                            "uniform", size.rows, size.cols, 1},
               .kernel = lane->rung ? lane->rung->name : "submission",
               .threads = lane->threads,
               .series = SERIES_LADDER | (scales ? SERIES_STRONG : 0)},
        .samples = lane->samples,
        .sample_count = lane->sample_count,
        .items = items,
        .bytes = fishing ? items * (1 + sizeof(int32_t)) : items,
        .kernel_used = lane->rung ? lane->rung->kernel->name : "submission",
        .threads_used = lane->threads,
    };
}

static bool add_heat(struct results *results, const struct rubric *rubric, struct extent size,
                     const struct heat *heat, struct error *error)
{
    struct row first = lane_row(rubric, size, &heat->lanes[0]);
    for (int i = 0; i < heat->lane_count; i++) {
        struct row row = lane_row(rubric, size, &heat->lanes[i]);
        row.baseline = first.of.kernel;
        row.baseline_seconds = row_figures(&first).median;
        if (!results_add(results, &row, error))
            return false;
    }
    return true;
}

static json_t *describe_grade(const struct grader *grader, const struct submission *submission,
                              const struct grade *grade)
{
    struct marks marks = marks_of(grader, grade);
    json_t *parts = json_array();
    for (const struct mark *mark = marks.parts; mark < marks.parts + marks.count; mark++) {
        json_t *part =
            json_pack("{ss sf sf}", "name", mark->name, "points", mark->points, "most", mark->most);
        if (mark->ratio > 0)
            json_object_set_new(part, "ratio", json_real(mark->ratio));
        json_array_append_new(parts, part);
    }
    return json_pack("{so ss sf sf sf so so so ss sb}", "submission", json_text(submission->shown),
                     "verdict", fault_name(grade_fault(grade)), "points", marks.points, "most",
                     marks.most, "speedup", marks.speedup, "parts", parts, "compiler",
                     json_text(grade->compiler), "flags", json_text(grader->rubric.flags), "isa",
                     isa_name(grader->rubric.isa), "bubblewrap",
                     *grader->sandbox.bubblewrap.text != '\0');
}

bool record_grade(struct results *results, const struct grader *grader,
                  const struct submission *submission, const struct grade *grade,
                  struct error *error)
{
    const struct rubric *rubric = &grader->rubric;
    for (int i = 0; grade->timed && i < rubric->size_count; i++) {
        if (!add_heat(results, rubric, rubric->sizes[i], &grade->heats[i], error))
            return false;
    }
    results_finish(results, 1);
    return json_object_set_new(results->record, "grade",
                               describe_grade(grader, submission, grade)) == 0 ||
           FAIL(error, "not enough memory for the results");
}
