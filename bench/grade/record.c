#include "record.h"

#include "marks.h"

static void add_heat(struct results *results, const struct rubric *rubric, struct extent size,
                     const struct heat *heat)
{
    struct workload workload = workload_of(rubric->problem, "uniform", size.rows, size.cols);
    workload.type = rubric->problem->has_colours ? LODE_I32 : LODE_U8;
    workload.sweep = rubric->sweep;
    const struct lane *first = heat->lanes;
    for (const struct lane *lane = first; lane < first + heat->lane_count; lane++) {
        bool scales = rubric->team_count > 1 && (!lane->rung || lane->rung->kernel->threaded);
        struct bench_case of = {workload, .kernel = lane->rung ? lane->rung->name : "submission",
                                .threads = lane->threads,
                                .series = SERIES_LADDER | (scales ? SERIES_STRONG : 0)};
        struct row row = {
            .samples = lane->samples,
            .repetitions = lane->sample_count,
            .items = (size_t)workload_items(&workload),
            .bytes = (size_t)workload_bytes(&workload),
            .kernel_used = lane->rung ? lane->rung->kernel->name : "submission",
            .baseline = first->rung ? first->rung->name : "submission",
            .baseline_seconds =
                samples_summarise(first->samples, first->sample_count, false).median,
        };
        results_add(results, &of, row);
    }
}

void record_grade(struct results *results, const struct grader *grader,
                  const struct submission *submission, const struct grade *grade)
{
    const struct rubric *rubric = &grader->rubric;
    for (int i = 0; grade->timed && i < rubric->size_count; i++)
        add_heat(results, rubric, rubric->sizes[i], &grade->heats[i]);
    results_finish(results, 1);

    struct marks marks = marks_of(grader, grade);
    struct grade_record *record = &results->grade;
    *record = (struct grade_record){
        .submission = submission->shown,
        .verdict = fault_name(grade_fault(grade)),
        .compiler = grade->compiler,
        .flags = rubric->flags,
        .isa = isa_name(rubric->isa),
        .points = marks.points,
        .most = marks.most,
        .speedup = marks.speedup,
        .bubblewrap = *grader->sandbox.bubblewrap.text != '\0',
    };
    for (const struct mark *mark = marks.parts; mark < marks.parts + marks.count; mark++)
        POOL_APPEND(&results->pool, record->parts, record->part_count,
                    (struct grade_part){pool_text(&results->pool, "%s", mark->name), mark->points,
                                        mark->most, mark->ratio});
}
