#include "counterexample.h"

#include "cells.h"
#include "isolate.h"
#include "shrink.h"
#include "spinning.h"

enum {
    SHRINK_SECONDS = 20,
    RACE_ATTEMPTS = 3, /* a fault between threads may not show every time */
    MOST_PRINTED_ROWS = 20,
    MOST_PRINTED_COLS = 40,
};

struct retrial {
    struct counterexample *example;
    unsigned timeout;
    struct check_case checked;
    struct setting setting;
};

static void retry(void *context, struct trial_result *result)
{
    struct retrial *retrial = context;
    struct fixture fixture = {0};
    if (retrial->setting.threads != 1)
        discourage_spinning();
    isolate_allow(retrial->timeout);
    if (fixture_pose(&fixture, &retrial->checked, result))
        trial_run(&fixture, retrial->example->kernel, &retrial->setting, result);
    fixture_free(&fixture);
}

/* If the fault shows, the example takes on the setting and the new verdict. */
static bool fails_with(struct retrial *retrial, const struct input *input, struct setting setting)
{
    struct counterexample *example = retrial->example;
    retrial->checked = (struct check_case){example->checked.workload, *input};
    retrial->setting = setting;
    if (input->grids->rows == 1)
        retrial->setting.padding = 0;
    if (!setting_applies(&retrial->setting, example->kernel, &retrial->checked))
        return false;
    for (int attempt = 0; attempt < (setting.threads == 1 ? 1 : RACE_ATTEMPTS); attempt++) {
        struct trial_result result = isolate((struct isolated){retry, retrial, .silent = true});
        if (result.end == example->result.end) {
            example->result = result;
            example->setting = retrial->setting;
            return true;
        }
    }
    return false;
}

static bool still_fails(void *context, const struct input *candidate)
{
    struct retrial *retrial = context;
    return fails_with(retrial, candidate, retrial->example->setting);
}

/* Drops each feature of the setting that the fault does not need. */
static void simplify_setting(struct retrial *retrial)
{
    const struct input *input = &retrial->example->checked.input;
    const struct setting *current = &retrial->example->setting;
    struct setting plainer = *current;
    plainer.threads = 1;
    fails_with(retrial, input, plainer);
    plainer = *current;
    plainer.call = CALL_SCORE;
    fails_with(retrial, input, plainer);
    plainer = *current;
    plainer.padding = 0;
    fails_with(retrial, input, plainer);
    plainer = *current;
    plainer.tiny_blocks = false;
    fails_with(retrial, input, plainer);
}

void counterexample_shrink(struct counterexample *example, unsigned timeout)
{
    if (example->result.end == TRIAL_STUCK)
        return; /* every step would take the whole timeout */
    struct retrial retrial = {.example = example, .timeout = timeout};
    simplify_setting(&retrial);
    shrink_input(&example->checked.input, still_fails, &retrial, SHRINK_SECONDS);
    simplify_setting(&retrial);
}

/* A column with colours goes on one line. */
static void print_cells(const struct input *input, FILE *out)
{
    const lode_grid *grid = input->grids;
    for (size_t i = 0, count = input_items(input); i < count; i++) {
        size_t per_line = input->colours ? count : grid->cols;
        double value = cell_value(grid->cells, grid->type, i);
        fputs(i % per_line ? " " : "    ", out);
        if (input->colours)
            fprintf(out, "(%d,%.0f)", input->colours[0][i], value);
        else if (input->problem->has_stars && value == LODE_STAR)
            fputc('*', out);
        else
            fprintf(out, "%.17g", value);
        if ((i + 1) % per_line == 0)
            fputc('\n', out);
    }
}

void counterexample_print(const struct counterexample *example, FILE *out)
{
    const struct input *input = &example->checked.input;
    const lode_grid *grid = input->grids;
    fprintf(out, "FAILED %s %s: %s\n  setting:    %s\n  input:      %s%s%s\n", input->problem->name,
            example->kernel->name, example->result.reason.text,
            setting_name(&example->setting, &example->checked).text,
            problem_size_name(input->problem, grid->rows, grid->cols).text,
            input->colours ? " " : "", input->colours ? input->problem->item : "");
    if (grid->rows <= (input->colours ? MOST_PRINTED_COLS : MOST_PRINTED_ROWS) &&
        grid->cols <= MOST_PRINTED_COLS)
        print_cells(input, out);
}
