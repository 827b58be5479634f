#include "outputs.h"

#include "advice.h"
#include "printable.h"
#include "table.h"

#include <stdlib.h>
#include <string.h>

static void put_heading(FILE *stream, const struct grade *grade)
{
    const struct settings *settings = grade->settings;
    const struct workload *workload = &settings->rubric.workload;
    fprintf(stream, "%s: %s", grade->shown, workload->problem->name);
    if (workload->problem->has_sweeps)
        fprintf(stream, ", swept %s", sweep_names[workload->sweep]);
    fprintf(stream, "\nCPU: %s, using %s; %s\n", settings->cpu, isa_name(settings->rubric.isa),
            *settings->sandbox.bubblewrap.text ? "inside bubblewrap" : "without bubblewrap");
    if (*grade->compiler)
        fprintf(stream, "Compiler: %s, %s\n", grade->compiler, settings->rubric.flags);
    const struct rule rule = settings->teacher.rule;
    if (settings->teacher.reference && !workload->problem->has_colours)
        fprintf(stream,
                "Rule: the test inputs assume a path that seeks %s cells, and moves up to %zu "
                "sideways per step\n",
                rule.seeks_smallest ? "small" : "large",
                max_size(rule_reach(rule, false), rule_reach(rule, true)));
    if (grade->races_unchecked)
        fprintf(stream,
                "Races: checked only by repeated runs on more threads, which can miss a race.\n"
                "  ThreadSanitizer was not used, as %s.\n",
                grade->races_unchecked);
    else if (grade->has_threads)
        fputs("Races: checked with ThreadSanitizer\n", stream);
}

static void put_failure(FILE *stream, const char *group, const struct failure *failure)
{
    fprintf(stream, "\nFAILED%s%s: %s\n", *group ? " " : "", group, fault_name(failure->fault));
    for (const char *line = failure->text; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        fprintf(stream, "  %.*s\n", length, line);
        line += length;
    }
}

/* One bug usually fails several groups, so only the first failure of each kind is told in full. */
static void put_failures(FILE *stream, const struct grade *grade)
{
    const struct assignment *assignment = grade->settings->rubric.assignment;
    if (grade->build.fault)
        put_failure(stream, "", &grade->build);
    unsigned told = 1U << FAULT_NONE;
    for (int i = 0; i < GROUP_COUNT; i++) {
        const struct failure *failure = &grade->groups[i].failure;
        if (!(told & 1U << failure->fault) || (failure->fault && i == TEACHER_GROUP))
            put_failure(stream,
                        grade->settings->only_cases.count ? ""
                                                          : assignment_group(assignment, i)->name,
                        failure);
        told |= 1U << failure->fault;
    }
}

static int slowest_first(const void *left, const void *right)
{
    double a = (*(const struct timed_row *const *)left)->seconds;
    double b = (*(const struct timed_row *const *)right)->seconds;
    return (a < b) - (a > b);
}

static void put_timing(FILE *stream, const struct timing *timing)
{
    const struct timed_row *order[(LADDER_MAX_RUNGS + 1) * RUBRIC_MAX_TEAMS + 1];
    for (size_t i = 0; i < timing->count; i++)
        order[i] = &timing->rows[i];
    qsort(order, timing->count, sizeof(const struct timed_row *), slowest_first);

    const struct timed_row *first = timing->rows, *yours = &timing->rows[timing->count - 1];
    const struct workload *workload = &first->of.workload;
    fprintf(stream, "\nThe ladder at %s (speed-up is over %s)\n",
            problem_size_name(workload->problem, workload->rows, workload->cols).text,
            first->of.kernel);
    char rate[32] = "";
    APPEND_TEXT(rate, "M%s/s", workload->problem->item);
    const struct column columns[] = {{"  kernel", -20}, {"threads", 7},     {"ms", 10}, {rate, 10},
                                     {"speed-up", 9},   {"your speed", 11}, {0}};
    struct table table = {stream, TABLE_TEXT, .columns = columns};
    table_head(&table);
    for (size_t i = 0; i < timing->count; i++) {
        const struct timed_row *row = order[i];
        table_cell(&table, "%c %s", row->rung ? ' ' : '>', row->of.kernel);
        table_cell(&table, "%d", row->of.threads);
        table_cell(&table, "%.3f", 1e3 * row->seconds);
        table_cell(&table, "%.1f", 1e-6 * workload_items(workload) / row->seconds);
        table_cell(&table, "%.2fx", first->seconds / row->seconds);
        if (row != yours)
            table_cell(&table, "%.3gx", row->seconds / yours->seconds);
        table_end_row(&table);
    }
}

static void put_marks(FILE *stream, const struct grade *grade)
{
    static const struct column columns[] = {{"part", -22}, {"points", -12}, {"outcome", -1}, {0}};
    struct table table = {stream, TABLE_TEXT, columns, .indent = 2};
    struct marks marks = marks_of(grade);
    fputc('\n', stream);
    for (int i = 0; i < marks.count && !grade->build.fault; i++) {
        table_cell(&table, "%s", marks.parts[i].name);
        table_cell(&table, "%5g / %-4g", marks.parts[i].points, marks.parts[i].most);
        table_cell(&table, "%s", marks.parts[i].outcome);
    }
    fprintf(stream, "%sVerdict: %s. %g of %g points%s.\n", grade->build.fault ? "" : "\n",
            fault_name(grade_fault(grade)), marks.points, marks.most,
            grade->settings->check_only ? " for correctness" : "");
}

static void put_quick_verdict(FILE *stream, const struct grade *grade)
{
    int inputs = 0;
    for (int i = 0; i < GROUP_COUNT; i++)
        inputs += grade->groups[i].inputs;
    if (grade_fault(grade))
        fprintf(stream, "\nQuick check: %s.\n", fault_name(grade_fault(grade)));
    else
        fprintf(stream, "\nQuick check: no fault in %d inputs.\n", inputs);
    fputs("This is not a grade. Without --quick there are many more inputs, sanitizers, and "
          "steadier times.\n",
          stream);
}

char *feedback_text(const struct grade *grade)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        return NULL;
    put_heading(stream, grade);
    put_failures(stream, grade);
    for (int i = 0; grade->timed && i < grade->settings->rubric.size_count; i++)
        put_timing(stream, &grade->timings[i]);
    if (grade->timed && !grade->settings->is_quick)
        advice_write(stream, grade);
    if (grade->settings->only_cases.count)
        fprintf(stream, "\nVerdict on this input: %s.\n", fault_name(grade_fault(grade)));
    else if (grade->settings->is_quick)
        put_quick_verdict(stream, grade);
    else
        put_marks(stream, grade);
    if (fclose(stream) != 0) {
        free(text);
        return NULL;
    }
    make_printable_lines(text);
    return text;
}
