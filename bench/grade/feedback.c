#include "feedback.h"

#include "printable.h"
#include "recipe.h"
#include "words.h"

#include <stdlib.h>
#include <string.h>

static void put_heading(FILE *stream, const struct grader *grader,
                        const struct submission *submission, const struct grade *grade)
{
    const struct rubric *rubric = &grader->rubric;
    fprintf(stream, "%s: %s", submission->shown, rubric->problem->name);
    if (rubric->problem->has_sweeps)
        fprintf(stream, ", swept %s", sweep_names[rubric->sweep]);
    fprintf(stream, "\nCPU: %s, using %s; %s\n", grader->cpu, isa_name(rubric->isa),
            *grader->sandbox.bubblewrap.text ? "inside bubblewrap" : "without bubblewrap");
    if (*grade->compiler)
        fprintf(stream, "Compiler: %s, %s\n", grade->compiler, rubric->flags);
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
static void put_failures(FILE *stream, const struct grader *grader, const struct grade *grade)
{
    if (grade->build.fault)
        put_failure(stream, "", &grade->build);
    unsigned told = 1U << FAULT_NONE;
    for (int i = 0; i < GROUP_COUNT; i++) {
        const struct failure *failure = &grade->groups[i].failure;
        if (!(told & 1U << failure->fault))
            put_failure(stream,
                        grader->only_case.count ? "" : groups_of(grader->rubric.problem)[i].name,
                        failure);
        told |= 1U << failure->fault;
    }
}

static int slowest_first(const void *left, const void *right)
{
    double a = (*(const struct lane *const *)left)->seconds;
    double b = (*(const struct lane *const *)right)->seconds;
    return (a < b) - (a > b);
}

static void put_heat(FILE *stream, const struct problem *problem, struct extent size,
                     const struct heat *heat)
{
    const struct lane *order[MAX_LANES];
    for (int i = 0; i < heat->lane_count; i++)
        order[i] = &heat->lanes[i];
    qsort(order, (size_t)heat->lane_count, sizeof(const struct lane *), slowest_first);

    const struct lane *first = &heat->lanes[0];
    const struct lane *yours = &heat->lanes[heat->lane_count - 1];
    fprintf(stream, "\nThe ladder at %s (speed-up is over %s)\n",
            problem_size_name(problem, size.rows, size.cols).text, first->rung->name);
    fprintf(stream, "  %-18s %7s %10s %10s %9s %11s\n", "kernel", "threads", "ms",
            problem->has_colours ? "Mfish/s" : "Mcell/s", "speed-up", "your speed");
    for (int i = 0; i < heat->lane_count; i++) {
        const struct lane *lane = order[i];
        fprintf(stream, "%c %-18s %7d %10.3f %10.1f %8.2fx", lane->rung ? ' ' : '>',
                lane->rung ? lane->rung->name : "submission", lane->threads, 1e3 * lane->seconds,
                1e-6 * (double)(size.rows * size.cols) / lane->seconds,
                first->seconds / lane->seconds);
        if (lane != yours)
            fprintf(stream, " %10.3gx", lane->seconds / yours->seconds);
        fputc('\n', stream);
    }
}

void feedback_put_outcome(FILE *stream, const struct grader *grader, const struct grade *grade,
                          const struct marks *marks, int index)
{
    if (index >= GROUP_COUNT && !grade->timed) {
        fputs("not timed, as it is not yet correct", stream);
    } else if (index >= GROUP_COUNT) {
        double goal = grader->rubric.goals[index - GROUP_COUNT].ratio;
        fprintf(stream, "%.3gx its speed; points run from %gx to %gx", marks->parts[index].ratio,
                goal / 2, goal);
    } else {
        const struct group_result *result = &grade->groups[index];
        const char *summary = groups_of(grader->rubric.problem)[index].summary;
        if (result->inputs == 0)
            fprintf(stream, "not run (%s)", summary);
        else if (result->failure.fault)
            fprintf(stream, "%s (%s)", fault_name(result->failure.fault), summary);
        else
            fprintf(stream, "passed %d inputs (%s)", result->inputs, summary);
    }
}

static void put_marks(FILE *stream, const struct grader *grader, const struct grade *grade)
{
    struct marks marks = marks_of(grader, grade);
    fputc('\n', stream);
    for (int i = 0; i < marks.count && !grade->build.fault; i++) {
        const struct mark *mark = &marks.parts[i];
        fprintf(stream, "  %-22s %5g / %-4g ", mark->name, mark->points, mark->most);
        feedback_put_outcome(stream, grader, grade, &marks, i);
        fputs(i + 1 < marks.count ? "\n" : "\n\n", stream);
    }
    fprintf(stream, "Verdict: %s. %g of %g points%s.\n", fault_name(grade_fault(grade)),
            marks.points, marks.most, grader->check_only ? " for correctness" : "");
}

char *feedback_text(const struct grader *grader, const struct submission *submission,
                    const struct grade *grade)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        return NULL;
    put_heading(stream, grader, submission, grade);
    put_failures(stream, grader, grade);
    for (int i = 0; grade->timed && i < grader->rubric.size_count; i++)
        put_heat(stream, grader->rubric.problem, grader->rubric.sizes[i], &grade->heats[i]);
    if (grader->only_case.count)
        fprintf(stream, "\nVerdict on this input: %s.\n", fault_name(grade_fault(grade)));
    else
        put_marks(stream, grader, grade);
    if (fclose(stream) != 0) {
        free(text);
        return NULL;
    }
    make_printable_lines(text);
    return text;
}
