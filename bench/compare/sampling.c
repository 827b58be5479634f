/*
 * A round takes one sample of every undecided case. That spreads each case's samples over the whole
 * run, so a disturbance of a second touches a few samples of every case rather than all of one.
 */
#include "sampling.h"

#include "clock.h"
#include "printable.h"
#include "progress.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

static const double DEFAULT_BUDGET = 25;

/* When a log gets its first line of progress, and how long after that its next. */
static const double FIRST_REPORT_SECONDS = 5, REPORT_SECONDS = 15;

struct sampler {
    struct gate *gate;
    sample_fn *take;
    void *context;
    double alpha; /* of each case */
    double deadline;
};

enum side random_side(void)
{
    return lrand48() % 2 ? NEW : BASE;
}

const int *core_for_round(const struct gate *gate, size_t round)
{
    return &gate->plan.cpus[round % (size_t)gate->plan.cores];
}

void gate_progress(struct gate *gate, const char *format, ...)
{
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    progress_show("%s", line);
    double now = clock_seconds();
    if (is_terminal(STDERR_FILENO) ||
        now < fmax(gate->next_report, gate->started + FIRST_REPORT_SECONDS))
        return;
    print_diagnostic("lode: %s", line);
    gate->next_report = now + REPORT_SECONDS;
}

void gate_progress_undecided(struct gate *gate, double deadline)
{
    gate_progress(gate, "%zu of %zu cases undecided, at most %.0f s left",
                  gate_count(gate, VERDICT_INCONCLUSIVE), gate->count,
                  fmax(0, deadline - clock_seconds()));
}

void gate_note_undecided(struct gate *gate, double budget)
{
    for (size_t index = 0; index < gate->count; index++) {
        struct gate_case *item = &gate->cases[index];
        if (item->finding.verdict == VERDICT_INCONCLUSIVE && !*item->note)
            item->note =
                pool_text(&gate->pool, "undecided when the --budget of %g s ran out", budget);
    }
}

static void look(const struct sampler *sampler, struct gate_case *item)
{
    item->finding = changes_look(&item->changes, sampler->alpha, sampler->gate->options.threshold);
}

static bool record(struct gate_case *item, const struct paired_sample *sample)
{
    if (!changes_add(&item->changes, sample->change))
        return false;
    item->samples++;
    /* For display only: BASE's running geometric mean. NEW's follows from the change. */
    double so_far = item->samples > 1 ? item->values[BASE] : sample->seconds[BASE];
    item->values[BASE] = so_far * pow(sample->seconds[BASE] / so_far, 1 / (double)item->samples);
    return true;
}

static bool run_round(const struct sampler *sampler, size_t round, struct error *error)
{
    for (size_t i = 0; i < sampler->gate->count; i++) {
        struct gate_case *item = &sampler->gate->cases[i];
        if (item->finding.verdict != VERDICT_INCONCLUSIVE)
            continue;
        /* The first round always runs to its end, so that no budget hides a wrong answer. */
        if (round > 0 && clock_seconds() >= sampler->deadline)
            break;
        struct paired_sample sample = {0};
        if (!sampler->take(sampler->context, round, i, &sample, error))
            return false;
        if (!gate_accept(sampler->gate, item, sample.attempts))
            continue;
        if (!record(item, &sample))
            return FAIL(error, "out of memory");
        if (changes_are_due(&item->changes))
            look(sampler, item);
    }
    return true;
}

/* A case that the budget cut short gets one more look, at the samples since its last. */
static void conclude(const struct sampler *sampler, struct gate_case *item)
{
    if (!case_is_timed(item))
        return;
    if (item->changes.count > item->changes.judged)
        look(sampler, item);
    item->values[NEW] = item->values[BASE] * exp(item->finding.change);
}

bool sample_until_decided(struct gate *gate, sample_fn *take, void *context, struct error *error)
{
    double budget = gate->options.budget > 0 ? gate->options.budget : DEFAULT_BUDGET;
    struct sampler sampler = {gate, take, context, gate_case_alpha(gate), gate->started + budget};
    bool good = true;
    for (size_t round = 0; good && gate_count(gate, VERDICT_INCONCLUSIVE) &&
                           (!round || clock_seconds() < sampler.deadline);
         round++) {
        gate_progress_undecided(gate, sampler.deadline);
        good = run_round(&sampler, round, error);
    }
    for (size_t i = 0; good && i < gate->count; i++)
        conclude(&sampler, &gate->cases[i]);
    gate_note_undecided(gate, budget);
    return good;
}
