/* A grade as a result file, which `lode report` plots. */
#include "outputs.h"

static void add_rows(struct results *results, const struct timing *timing)
{
    const struct timed_row *first = timing->rows;
    for (const struct timed_row *timed = first; timed < first + timing->count; timed++) {
        struct row row = {
            .samples = timed->samples,
            .repetitions = timed->repetitions,
            .items = (size_t)workload_items(&timed->of.workload),
            .bytes = (size_t)workload_bytes(&timed->of.workload),
            .kernel_used =
                timed->rung && timed->rung->kernel ? timed->rung->kernel->name : timed->of.kernel,
            .baseline = first->of.kernel,
            .baseline_seconds = samples_summarise(first->samples, first->repetitions, false).median,
        };
        results_add(results, &timed->of, row);
    }
}

void record_grade(struct results *results, const struct grade *grade)
{
    const struct rubric *rubric = &grade->settings->rubric;
    for (int i = 0; grade->timed && i < rubric->size_count; i++)
        add_rows(results, &grade->timings[i]);
    results_finish(results, 1);

    struct marks marks = marks_of(grade);
    struct grade_record *record = &results->grade;
    *record = (struct grade_record){
        .submission = grade->shown,
        .verdict = fault_name(grade_fault(grade)),
        .compiler = grade->compiler,
        .flags = rubric->flags,
        .isa = isa_name(rubric->isa),
        .points = marks.points,
        .most = marks.most,
        .speedup = marks.speedup,
        .bubblewrap = *grade->settings->sandbox.bubblewrap.text != '\0',
    };
    for (const struct mark *mark = marks.parts; mark < marks.parts + marks.count; mark++)
        POOL_APPEND(&results->pool, record->parts, record->part_count,
                    (struct grade_part){pool_text(&results->pool, "%s", mark->name), mark->points,
                                        mark->most, mark->ratio});
}
