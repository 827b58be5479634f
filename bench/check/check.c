/*
 * A child works through the cases, noting in shared memory which trial it is on. When it stops
 * early, for whatever reason, the parent makes that case again, shrinks it, and starts another
 * child from there without the faulty kernel.
 */
#include "check.h"

#include "cells.h"
#include "gen.h"
#include "isolate.h"
#include "single_case.h"
#include "spinning.h"
#include "status_line.h"
#include "words.h"

#include <string.h>

enum {
    DRAWS = 2,                  /* settings for each kernel on a seeded case */
    MOST_REFERENCE_CELLS = 500, /* the reference takes trials too, for its paths and strides */
    VARIANTS = 3 * 2 * 2,       /* types, sweeps and goals of a user's case */
};

struct position {
    size_t index;                /* of the case */
    const struct kernel *kernel; /* NULL between trials */
    struct setting setting;
    struct tally tallies[];
};

struct run {
    lode_problem problem;
    const struct check_options *options;
    struct case_list cases;
    size_t count;
    struct position *position; /* shared */
};

enum made { MADE, NO_SUCH_CASE, NO_MEMORY };

/* Copies the values into `to`, unless its type cannot hold them. */
static bool convert(const lode_grid *values, struct input *to)
{
    lode_type type = case_values(to).type;
    for (size_t row = 0; row < values->rows; row++) {
        for (size_t col = 0; col < values->cols; col++) {
            int32_t value = grid_at(values, row, col);
            if (value < gen_lowest(type) || value > gen_highest(type))
                return false;
            case_set(to, row * values->cols + col, value);
        }
    }
    return true;
}

/* A file need not keep the type that showed a fault, so every type that holds it is tried. */
static enum made make_variant(const struct input *input, size_t index, struct question *question)
{
    size_t variant = index % VARIANTS;
    lode_type type = (lode_type)(variant / 4);
    *question = (struct question){.sweep = variant & 2 ? LODE_SWEEP_RIGHT : LODE_SWEEP_DOWN,
                                  .goal = variant & 1 ? LODE_MIN : LODE_MAX};
    bool fishing = input->problem == LODE_FISHING;
    bool takes_type = type == LODE_U8 || (fishing && type == LODE_I32);
    if (input->problem != LODE_GOLD && (variant % 4 != 0 || !takes_type))
        return NO_SUCH_CASE;

    struct input one = {.problem = input->problem, .count = 1};
    if (fishing)
        one.fish = &input->fish[index / VARIANTS];
    else
        one.grids = &input->grids[index / VARIANTS];
    lode_grid values = case_values(&one);
    if (!case_allocate(&question->input, input->problem, type, values.rows, values.cols))
        return NO_MEMORY;
    if (fishing && values.cols > 0)
        memcpy(case_colours(&question->input), one.fish->colours, values.cols);
    if (convert(&values, &question->input))
        return MADE;
    input_free(&question->input);
    return NO_SUCH_CASE;
}

static enum made make_case(const struct run *run, struct question *question, struct dice *dice)
{
    if (run->options->input)
        return make_variant(run->options->input, run->position->index, question);
    return case_make(&run->cases, run->position->index, question, dice) ? MADE : NO_MEMORY;
}

static bool is_on_trial(const struct run *run, const struct kernel *kernel,
                        const struct question *question)
{
    if (kernel->problem != run->problem || run->position->tallies[kernel - kernel_table].failed)
        return false;
    if (run->options->kernel)
        return kernel == run->options->kernel;
    if (kernel->role == KERNEL_REFERENCE)
        return run->options->input || input_items(&question->input) <= MOST_REFERENCE_CELLS;
    return kernel_runs_here(kernel);
}

static bool hold_trial(const struct run *run, struct rig *rig, const struct kernel *kernel,
                       struct setting setting, struct verdict *verdict)
{
    run->position->kernel = kernel;
    run->position->setting = setting;
    run->position->tallies[kernel - kernel_table].trials++;
    isolate_allow(run->options->timeout);
    if (!trial_run(rig, kernel, &setting, verdict))
        return false;
    isolate_allow(0);
    run->position->kernel = NULL;
    return true;
}

/* `dice` is a copy, so that a kernel meets the same settings whichever others are tested. */
static bool try_kernel(const struct run *run, struct rig *rig, const struct kernel *kernel,
                       struct dice dice, struct verdict *verdict)
{
    struct setting settings[SETTINGS];
    size_t count = 0;
    for (size_t number = 0; number < SETTINGS; number++) {
        settings[count] = setting_number(number);
        count += setting_applies(&settings[count], kernel, rig->oracle.question);
    }
    bool every = run->options->input != NULL;
    size_t trials = every ? count : min_size(count, DRAWS);
    for (size_t i = 0; i < trials; i++) {
        if (!hold_trial(run, rig, kernel, settings[every ? i : roll(&dice, count)], verdict))
            return false;
    }
    return true;
}

static bool try_case(const struct run *run, struct rig *rig, struct verdict *verdict)
{
    struct question question;
    struct dice dice = {0};
    enum made made = make_case(run, &question, &dice);
    if (made != MADE)
        return made == NO_SUCH_CASE || verdict_set(verdict, OUTCOME_UNKNOWN, "out of memory");
    bool right = rig_pose(rig, &question, verdict);
    for (size_t row = 0; right && row < kernel_count; row++) {
        if (is_on_trial(run, &kernel_table[row], &question))
            right = try_kernel(run, rig, &kernel_table[row], dice, verdict);
    }
    input_free(&question.input);
    return right;
}

static void work_through_cases(void *context, struct verdict *verdict)
{
    const struct run *run = context;
    struct rig rig = {0};
    discourage_spinning();
    for (size_t *index = &run->position->index; *index < run->count; ++*index) {
        if (run->options->show_progress && (*index % 16 == 0 || run->options->input))
            status_line_show("%s: case %zu of %zu", problem_names[run->problem], *index + 1,
                             run->count);
        if (!try_case(run, &rig, verdict))
            break;
    }
    rig_free(&rig);
}

static bool report_fault(const struct run *run, const struct verdict *verdict, struct error *error)
{
    const struct kernel *kernel = run->position->kernel;
    if (verdict->outcome == OUTCOME_UNKNOWN)
        return FAIL(error, "cannot check %s: %s", problem_names[run->problem], verdict->reason);
    if (!kernel)
        return FAIL(error, "the %s reference gave no answer: %s", problem_names[run->problem],
                    verdict->reason);
    struct finding finding = {.kernel = kernel, .setting = run->position->setting};
    finding.verdict = *verdict;
    struct dice unused;
    if (make_case(run, &finding.question, &unused) != MADE)
        return FAIL(error, "out of memory");
    finding_shrink(&finding, run->options->timeout);
    run->options->found(run->options->context, &finding);
    input_free(&finding.question.input);
    run->position->tallies[kernel - kernel_table].failed = true;
    run->position->kernel = NULL;
    return true;
}

static bool run_to_end(struct run *run, struct error *error)
{
    for (;;) {
        struct verdict verdict = isolate(work_through_cases, run, false);
        if (run->options->show_progress)
            status_line_clear();
        if (verdict.outcome == OUTCOME_RIGHT)
            return true;
        if (!report_fault(run, &verdict, error))
            return false;
        if (run->options->kernel)
            return true;
    }
}

bool check_problem(lode_problem problem, const struct check_options *options, struct tally *tallies,
                   struct error *error)
{
    size_t tally_bytes = kernel_count * sizeof *tallies;
    struct run run = {.problem = problem, .options = options};
    run.position = shared_new(sizeof *run.position + tally_bytes);
    if (!run.position)
        return FAIL(error, "out of memory");
    cases_list(problem, options->seed, options->quick, &run.cases);
    run.count = options->input ? options->input->count * VARIANTS : run.cases.count;

    memcpy(run.position->tallies, tallies, tally_bytes);
    bool finished = run_to_end(&run, error);
    memcpy(tallies, run.position->tallies, tally_bytes);
    shared_free(run.position, sizeof *run.position + tally_bytes);
    return finished;
}
