/*
 * A round takes one sample of every undecided case. That spreads each case's samples over the whole
 * run, so a disturbance of a second touches a few samples of every case rather than all of one.
 */
#include "sampling.h"

#include "clock.h"
#include "progress.h"

#include <math.h>
#include <stdlib.h>

/* The default budget, which grows for programs with many benchmarks. */
static const double DEFAULT_SECONDS = 25, DEFAULT_SECONDS_A_BENCHMARK = 3;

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
    double so_far = item->samples > 1 ? item->seconds[BASE] : sample->seconds[BASE];
    item->seconds[BASE] = so_far * pow(sample->seconds[BASE] / so_far, 1 / (double)item->samples);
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
    item->seconds[NEW] = item->seconds[BASE] * exp(item->finding.change);
    if (item->finding.verdict == VERDICT_INCONCLUSIVE)
        item->note = pool_text(&sampler->gate->pool, "undecided when the --budget of %g s ran out",
                               sampler->deadline - sampler->gate->started);
}

bool sample_until_decided(struct gate *gate, sample_fn *take, void *context, struct error *error)
{
    size_t undecided = gate_count(gate, VERDICT_INCONCLUSIVE);
    double budget = gate->options.budget;
    double benchmarks = gate->kind == KIND_BENCHMARK ? (double)undecided : 0;
    if (budget == 0)
        budget = fmax(DEFAULT_SECONDS, DEFAULT_SECONDS_A_BENCHMARK * benchmarks);
    struct sampler sampler = {gate, take, context, GATE_ALPHA / fmax(1, (double)undecided),
                              gate->started + budget};
    srand48((long)fmod(gate->started * 1e9, 0x1p31));

    bool good = true;
    for (size_t round = 0; good && undecided && (!round || clock_seconds() < sampler.deadline);
         round++) {
        progress_show("%zu of %zu cases undecided after %.0f of at most %.0f s", undecided,
                      gate->count, clock_seconds() - gate->started, budget);
        good = run_round(&sampler, round, error);
        undecided = gate_count(gate, VERDICT_INCONCLUSIVE);
    }
    progress_clear();
    for (size_t i = 0; good && i < gate->count; i++)
        conclude(&sampler, &gate->cases[i]);
    return good;
}
