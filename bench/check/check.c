/*
 * A child works through the cases, noting in shared memory which trial it is on. When it stops
 * early, for whatever reason, the parent makes that case again, shrinks it, and starts another
 * child from there without the faulty kernel.
 */
#include "check.h"

#include "isolate.h"
#include "progress.h"
#include "spinning.h"

#include <math.h>
#include <string.h>

enum {
    DRAWS = 2,                     /* settings for each kernel on a seeded case */
    MOST_REFERENCE_CELLS = 500,    /* the reference takes trials too, for its paths and strides */
    VARIANTS = TYPE_COUNT * 2 * 2, /* types, sweeps and goals of a user's case */
};

struct cursor {
    size_t index;                /* of the case */
    const struct kernel *kernel; /* NULL between trials */
    struct setting setting;
    struct tally tallies[];
};

struct checker {
    const struct problem *problem;
    const struct check_options *options;
    struct case_list cases;
    size_t count;
    struct cursor *cursor; /* shared */
};

enum made { MADE, NO_SUCH_CASE, NO_MEMORY };

/* Copies the values into `to`, unless its type cannot hold them. Any infinity becomes a wall. */
static bool convert(const lode_grid *values, lode_goal goal, struct input *to)
{
    lode_type type = to->grids->type;
    for (size_t i = 0; i < values->rows * values->cols; i++) {
        double value = grid_value(values, i / values->cols, i % values->cols);
        value = !isinf(value) ? value : goal == LODE_MIN ? INFINITY : -INFINITY;
        if (!cell_is_float(type) && !(value >= cell_lowest(type) && value <= cell_highest(type)))
            return false;
        input_set(to, i, value);
        if (cell_value(to->grids->cells, type, i) != value && !isnan(value))
            return false;
    }
    return true;
}

/* A file need not keep the type that showed a fault, so every type that holds it is tried. */
static enum made make_variant(const struct input *input, size_t index, struct check_case *checked)
{
    size_t variant = index % VARIANTS;
    lode_type type = (lode_type)(variant / 4);
    const struct problem *problem = input->problem;
    if (!problem_takes(problem, type) || (!problem->has_sweeps && variant % 4 != 0))
        return NO_SUCH_CASE;
    const struct input one = input_case(input, index / VARIANTS);
    checked->workload = workload_of_input(&one, "file");
    checked->workload.sweep = variant & 2 ? LODE_SWEEP_RIGHT : LODE_SWEEP_DOWN;
    checked->workload.goal = variant & 1 ? LODE_MIN : LODE_MAX;
    struct error unused;
    if (!input_allocate(&checked->input, problem, type, one.grids->rows, one.grids->cols, 1,
                        &unused))
        return NO_MEMORY;
    if (one.colours && one.grids->rows > 0)
        memcpy((uint8_t *)checked->input.colours[0], one.colours[0], one.grids->rows);
    if (convert(one.grids, checked->workload.goal, &checked->input))
        return MADE;
    input_free(&checked->input);
    return NO_SUCH_CASE;
}

static enum made make_case(const struct checker *checker, struct check_case *checked,
                           struct random *random)
{
    if (checker->options->input)
        return make_variant(checker->options->input, checker->cursor->index, checked);
    return case_make(&checker->cases, checker->cursor->index, checked, random) ? MADE : NO_MEMORY;
}

static bool is_on_trial(const struct checker *checker, const struct kernel *kernel,
                        const struct check_case *checked)
{
    if (kernel->problem != checker->problem->id ||
        checker->cursor->tallies[kernel - kernel_table].failed)
        return false;
    if (checker->options->kernel)
        return kernel == checker->options->kernel;
    if (kernel->role == KERNEL_REFERENCE)
        return checker->options->input || input_items(&checked->input) <= MOST_REFERENCE_CELLS;
    return kernel_runs_here(kernel);
}

static bool hold_trial(const struct checker *checker, struct fixture *fixture,
                       const struct kernel *kernel, struct setting setting,
                       struct trial_result *result)
{
    checker->cursor->kernel = kernel;
    checker->cursor->setting = setting;
    checker->cursor->tallies[kernel - kernel_table].trials++;
    isolate_allow(checker->options->timeout);
    if (!trial_run(fixture, kernel, &setting, result))
        return false;
    isolate_allow(0);
    checker->cursor->kernel = NULL;
    return true;
}

/* `random` is a copy, so that a kernel meets the same settings whichever others are tested. */
static bool try_kernel(const struct checker *checker, struct fixture *fixture,
                       const struct kernel *kernel, struct random random,
                       struct trial_result *result)
{
    struct setting settings[SETTINGS];
    size_t count = 0;
    for (size_t number = 0; number < SETTINGS; number++) {
        settings[count] = setting_number(number);
        count += setting_applies(&settings[count], kernel, fixture->checked);
    }
    bool every = checker->options->input != NULL;
    size_t trials = every ? count : min_size(count, DRAWS);
    for (size_t i = 0; i < trials; i++) {
        if (!hold_trial(checker, fixture, kernel,
                        settings[every ? i : random_below(&random, count)], result))
            return false;
    }
    return true;
}

static bool try_case(const struct checker *checker, struct fixture *fixture,
                     struct trial_result *result)
{
    struct check_case checked;
    struct random random = {0};
    enum made made = make_case(checker, &checked, &random);
    if (made != MADE)
        return made == NO_SUCH_CASE || TRIAL_FAIL(result, TRIAL_UNKNOWN, "out of memory");
    bool right = fixture_pose(fixture, &checked, result);
    for (size_t row = 0; right && row < kernel_count; row++) {
        if (is_on_trial(checker, &kernel_table[row], &checked))
            right = try_kernel(checker, fixture, &kernel_table[row], random, result);
    }
    input_free(&checked.input);
    return right;
}

static void work_through_cases(void *context, struct trial_result *result)
{
    const struct checker *checker = context;
    struct fixture fixture = {0};
    discourage_spinning();
    for (size_t *index = &checker->cursor->index; *index < checker->count; ++*index) {
        if (!try_case(checker, &fixture, result))
            break;
    }
    fixture_free(&fixture);
}

static void show_progress(const void *context)
{
    const struct checker *checker = context;
    progress_show("%s: case %zu of %zu", checker->problem->name,
                  min_size(checker->cursor->index + 1, checker->count), checker->count);
}

static bool report_fault(const struct checker *checker, const struct trial_result *result,
                         struct error *error)
{
    const struct kernel *kernel = checker->cursor->kernel;
    if (result->end == TRIAL_UNKNOWN)
        return FAIL(error, "cannot check %s: %s", checker->problem->name, result->reason.text);
    if (!kernel)
        return FAIL(error, "the %s reference gave no answer: %s", checker->problem->name,
                    result->reason.text);
    struct counterexample example = {.kernel = kernel, .setting = checker->cursor->setting};
    example.result = *result;
    struct random unused;
    if (make_case(checker, &example.checked, &unused) != MADE)
        return FAIL(error, "out of memory");
    counterexample_shrink(&example, checker->options->timeout);
    checker->options->found(checker->options->context, &example);
    input_free(&example.checked.input);
    checker->cursor->tallies[kernel - kernel_table].failed = true;
    checker->cursor->kernel = NULL;
    return true;
}

static bool run_to_end(struct checker *checker, struct error *error)
{
    for (;;) {
        struct trial_result result =
            isolate((struct isolated){work_through_cases, checker, .show_progress = show_progress});
        progress_clear();
        if (result.end == TRIAL_RIGHT)
            return true;
        if (!report_fault(checker, &result, error))
            return false;
        if (checker->options->kernel)
            return true;
    }
}

bool check_problem(const struct problem *problem, const struct check_options *options,
                   struct tally *tallies, struct error *error)
{
    size_t tally_bytes = kernel_count * sizeof *tallies;
    struct checker checker = {.problem = problem, .options = options};
    checker.cursor = shared_new(sizeof *checker.cursor + tally_bytes);
    if (!checker.cursor)
        return FAIL(error, "out of memory");
    cases_list(problem, options->seed, options->quick, &checker.cases);
    checker.count = options->input ? options->input->count * VARIANTS : checker.cases.count;

    memcpy(checker.cursor->tallies, tallies, tally_bytes);
    bool finished = run_to_end(&checker, error);
    memcpy(tallies, checker.cursor->tallies, tally_bytes);
    shared_free(checker.cursor, sizeof *checker.cursor + tally_bytes);
    return finished;
}
