#include "soak.h"

#include "clock.h"
#include "findings.h"
#include "interrupt.h"
#include "progress.h"
#include "rate.h"

#include <math.h>
#include <stdlib.h>

/*
 * A point of the curve covers one round at first, then a share of the time so far, and at most a
 * share of the whole. So the minutes in which a CPU heats up are shown closely, and a week takes
 * under 500 points.
 */
#define SHARE_OF_PAST 0.03
#define SHARE_OF_WHOLE 0.01

enum { LINES_SHOWN = 10 };

/* Sums over the rounds of a point, or of the whole soak. */
struct totals {
    double solves, seconds, cpu_seconds;
};

struct soak {
    struct rate rate;
    struct totals *cases; /* of the current point */
    struct soak_cpu
        *cpus; /* which hold sums until the end: of logarithms of scores, and of clocks */
    double clock_sum;
    size_t point_rounds, rounds, core_turns;
};

static bool goes_on(const struct run *run)
{
    return !run->wrong_answers && !interrupt_seen();
}

static double log_score(const struct rate_case *timed, double seconds)
{
    return log(REFERENCE_SCORE * frozen_cases[timed->frozen].reference_seconds / seconds);
}

/* Only the cases within a core's own caches tell how fast that core is. */
static void run_round(struct soak *soak)
{
    struct rate *rate = &soak->rate;
    for (size_t i = 0; i < rate->case_count; i++) {
        struct rate_case *timed = &rate->cases[i];
        const struct sample sample = rate_turn(rate, timed);
        if (!goes_on(rate->run))
            return;
        const double solves = (double)sample.iterations;
        soak->cases[i].solves += solves, soak->cases[i].seconds += solves * sample.seconds;
        soak->cases[i].cpu_seconds += solves * sample.cpu_seconds;
        if (frozen_cases[timed->frozen].level > LEVEL_L2)
            continue;
        soak->core_turns++;
        for (size_t k = 0; k < rate->copy_count; k++)
            soak->cpus[k].score +=
                log_score(timed, rate->copies[k].seconds / rate->copies[k].solves);
    }
    rate_read_clocks(rate);
    for (size_t k = 0; k < rate->copy_count; k++) {
        soak->cpus[k].clock_hertz += rate->copies[k].clock_hertz;
        soak->clock_sum += rate->copies[k].clock_hertz / (double)rate->copy_count;
    }
    soak->point_rounds++, soak->rounds++;
}

/* A point is also one repetition of each row. */
static struct soak_point end_point(struct soak *soak, double seconds)
{
    struct results *results = &soak->rate.run->results;
    double sum = 0;
    for (size_t i = 0; i < soak->rate.case_count; i++) {
        struct rate_case *timed = &soak->rate.cases[i];
        const struct totals all = soak->cases[i];
        POOL_APPEND(&results->pool, timed->samples, timed->sample_count,
                    (struct sample){(uint64_t)all.solves, all.seconds / all.solves,
                                    all.cpu_seconds / all.solves});
        sum += log_score(timed, all.seconds / all.solves);
        soak->cases[i] = (struct totals){0};
    }
    const struct soak_point point = {seconds, exp(sum / (double)soak->rate.case_count),
                                     soak->clock_sum / (double)soak->point_rounds};
    POOL_APPEND(&results->pool, results->soak.points, results->soak.point_count, point);
    POOL_APPEND(&results->pool, results->clock_readings, results->clock_reading_count,
                point.clock_hertz);
    soak->clock_sum = 0, soak->point_rounds = 0;
    return point;
}

static void run_rounds(struct soak *soak, double duration)
{
    struct run *run = soak->rate.run;
    const double start = clock_seconds();
    double now = 0, point_start = 0, next_line = 0;
    while (now < duration && goes_on(run)) {
        progress_show("[%.0f of %.0f s] soaking", now, duration);
        run_round(soak);
        now = clock_seconds() - start;
        const bool is_last = now >= duration || !goes_on(run);
        if (!soak->point_rounds ||
            (!is_last && now - point_start < fmin(SHARE_OF_PAST * now, SHARE_OF_WHOLE * duration)))
            continue;
        const struct soak_point point = end_point(soak, point_start = now);
        if (now >= next_line || is_last)
            console_print_soak_point(&run->console, point, next_line == 0);
        next_line = (floor(now / duration * LINES_SHOWN) + 1) * duration / LINES_SHOWN;
    }
    run->results.soak.seconds = now;
}

static void record(struct soak *soak)
{
    const struct rate *rate = &soak->rate;
    struct results *results = &rate->run->results;
    struct soak_record *record = &results->soak;
    record->threads = rate->copy_count, record->cores = rate_cores(rate);
    for (size_t i = 0; i < rate->case_count; i++)
        record->answers += rate->cases[i].solves;
    for (size_t k = 0; k < rate->copy_count && soak->rounds > 0; k++) {
        const struct soak_cpu sums = soak->cpus[k];
        POOL_APPEND(&results->pool, record->cpus, record->cpu_count,
                    (struct soak_cpu){
                        (size_t)rate->copies[k].cpu, (size_t)rate->copies[rate->copies[k].like].cpu,
                        soak->core_turns ? exp(sums.score / (double)soak->core_turns) : 0,
                        .clock_hertz = sums.clock_hertz / (double)soak->rounds});
    }
    soak_find(results, rate->run->pinning->pins);
}

bool soak_run(struct run *run, const struct plan *plan, double seconds, struct error *error)
{
    struct soak soak = {.cases = calloc(plan->count, sizeof *soak.cases)};
    bool good = rate_start(&soak.rate, run, plan, plan->cases->threads, error);
    soak.cpus = calloc(soak.rate.copy_count, sizeof *soak.cpus);
    good = good && ((soak.cases && soak.cpus) || FAIL(error, "not enough memory"));
    if (good) {
        good = rate_open(&soak.rate, error);
        if (good)
            run_rounds(&soak, seconds);
        rate_close(&soak.rate);
    }
    run->results.partial = !good || !goes_on(run);
    if (good)
        record(&soak);
    rate_finish(&soak.rate);
    free(soak.cases);
    free(soak.cpus);
    return good;
}
