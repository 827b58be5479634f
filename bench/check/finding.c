#include "finding.h"

#include "cells.h"
#include "isolate.h"
#include "shrink.h"
#include "single_case.h"
#include "spinning.h"
#include "words.h"

#include <inttypes.h>

enum {
    SHRINK_SECONDS = 20,
    RACE_ATTEMPTS = 3, /* a fault between threads may not show every time */
    MOST_PRINTED_ROWS = 20,
    MOST_PRINTED_COLS = 40,
};

struct retrial {
    struct finding *finding;
    unsigned timeout;
    struct question question;
    struct setting setting;
};

static void retry(void *context, struct verdict *verdict)
{
    struct retrial *retrial = context;
    struct rig rig = {0};
    if (retrial->setting.threads != 1)
        discourage_spinning();
    isolate_allow(retrial->timeout);
    if (rig_pose(&rig, &retrial->question, verdict))
        trial_run(&rig, retrial->finding->kernel, &retrial->setting, verdict);
    rig_free(&rig);
}

/* If the fault shows, the finding takes on the setting and the new verdict. */
static bool fails_with(struct retrial *retrial, const struct input *input, struct setting setting)
{
    struct finding *finding = retrial->finding;
    retrial->question = (struct question){*input, finding->question.sweep, finding->question.goal};
    retrial->setting = setting;
    if (case_values(input).rows == 1)
        retrial->setting.padding = 0;
    if (!setting_applies(&retrial->setting, finding->kernel, &retrial->question))
        return false;
    for (int attempt = 0; attempt < (setting.threads == 1 ? 1 : RACE_ATTEMPTS); attempt++) {
        struct verdict verdict = isolate(retry, retrial, true);
        if (verdict.outcome == finding->verdict.outcome) {
            finding->verdict = verdict;
            finding->setting = retrial->setting;
            return true;
        }
    }
    return false;
}

static bool still_fails(void *context, const struct input *candidate)
{
    struct retrial *retrial = context;
    return fails_with(retrial, candidate, retrial->finding->setting);
}

/* Drops each feature of the setting that the fault does not need. */
static void simplify_setting(struct retrial *retrial)
{
    const struct input *input = &retrial->finding->question.input;
    const struct setting *current = &retrial->finding->setting;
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

void finding_shrink(struct finding *finding, unsigned timeout)
{
    if (finding->verdict.outcome == OUTCOME_STUCK)
        return; /* every step would take the whole timeout */
    struct retrial retrial = {.finding = finding, .timeout = timeout};
    simplify_setting(&retrial);
    shrink_input(&finding->question.input, still_fails, &retrial, SHRINK_SECONDS);
    simplify_setting(&retrial);
}

static void print_cells(const struct input *input, FILE *out)
{
    lode_grid values = case_values(input);
    for (size_t row = 0; row < values.rows; row++) {
        fputs("   ", out);
        for (size_t col = 0; col < values.cols; col++) {
            int32_t value = grid_at(&values, row, col);
            if (input->problem == LODE_FISHING)
                fprintf(out, " (%d,%" PRId32 ")", input->fish->colours[col], value);
            else if (input->problem == LODE_STARRY && value == LODE_STAR)
                fputs(" *", out);
            else
                fprintf(out, " %" PRId32, value);
        }
        fputc('\n', out);
    }
}

void finding_print(const struct finding *finding, FILE *out)
{
    const struct input *input = &finding->question.input;
    lode_grid values = case_values(input);
    char setting[200];
    setting_describe(&finding->setting, &finding->question, setting, sizeof setting);
    fprintf(out, "FAILED %s %s: %s\n  setting:    %s\n", problem_names[input->problem],
            finding->kernel->name, finding->verdict.reason, setting);
    if (input->problem == LODE_FISHING)
        fprintf(out, "  input:      %zu fish\n", values.cols);
    else
        fprintf(out, "  input:      %zux%zu\n", values.rows, values.cols);
    if (values.rows <= MOST_PRINTED_ROWS && values.cols <= MOST_PRINTED_COLS)
        print_cells(input, out);
}
