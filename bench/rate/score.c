/*
 * A score is the geometric mean, over the cases, of a reference time over the case's median time.
 *
 * A machine drifts, so neighbouring rounds are alike, and their scatter says too little. So the
 * interval comes from the scores of a few blocks of rounds, each a stretch of the run (the method
 * of batch means).
 */
#include "score.h"

#include "clock.h"
#include "frozen_plan.h"
#include "interrupt.h"
#include "progress.h"
#include "rate.h"

#include <math.h>
#include <string.h>

enum { BLOCKS = 4, CASES = FROZEN_CASES };

/* Unless the user sets the repetitions, passes go on for this long. Each has new memory. */
enum { SCORE_SECONDS = 45, ROUNDS_A_PASS = 4 };

/* An interval that reaches further than this share of the score makes it too noisy to quote. */
static const double TOO_NOISY = 0.05;

/*
 * What differs between runs is more on several threads: a hypervisor may put them on one die or on
 * two, for minutes at a time, which halves or doubles their memory bandwidth.
 */
static const double THREADS_ALLOWANCE = 0.03;

enum bound { ANY_BOUND, ARITHMETIC, MEMORY };

static const struct part {
    const char *name;
    const struct problem *problem; /* NULL for any */
    enum bound bound;
    bool floats;
} parts[] = {
    {"gold", .problem = &gold_problem},        {"fishing", .problem = &fishing_problem},
    {"starry", .problem = &starry_problem},    {"floats", .floats = true},
    {"arithmetic-bound", .bound = ARITHMETIC}, {"memory-bound", .bound = MEMORY},
};

static bool is_in(struct part part, const struct frozen_case *of)
{
    return (!part.problem || part.problem == of->problem) &&
           (!part.floats || cell_is_float(of->type)) &&
           (!part.bound || part.bound == (of->level < LEVEL_L3 ? ARITHMETIC : MEMORY));
}

/* False if one is missing. */
static bool find_rows(const struct results *results, int threads, const struct row *rows[CASES])
{
    for (size_t i = 0; i < CASES; i++) {
        const struct name name = case_name(&(struct bench_case){
            frozen_workload(&frozen_cases[i]), LODE_TASK_SCORE, FROZEN_KERNEL, .threads = threads});
        rows[i] = NULL;
        for (size_t j = 0; j < results->row_count; j++)
            rows[i] = strcmp(results->rows[j].name, name.text) == 0 ? &results->rows[j] : rows[i];
        if (!rows[i])
            return false;
    }
    return true;
}

/* The logarithm of a part's score over one of so many equal stretches of the rounds. */
static double log_score(const struct row *const rows[CASES], struct part part, size_t block,
                        size_t blocks)
{
    double sum = 0, count = 0;
    for (size_t i = 0; i < CASES; i++) {
        if (!is_in(part, &frozen_cases[i]))
            continue;
        size_t first = block * rows[i]->repetitions / blocks;
        size_t end = (block + 1) * rows[i]->repetitions / blocks;
        double seconds = samples_summarise(rows[i]->samples + first, end - first, false).median;
        sum += log(REFERENCE_SCORE * frozen_cases[i].reference_seconds / seconds);
        count++;
    }
    return sum / count;
}

/* With too few rounds it has no interval. */
static struct score_part score_of(const struct row *const rows[CASES], struct part part)
{
    double whole = log_score(rows, part, 0, 1), blocks[BLOCKS];
    if (rows[0]->repetitions < BLOCKS)
        return (struct score_part){part.name, .value = exp(whole)};
    for (size_t block = 0; block < BLOCKS; block++)
        blocks[block] = log_score(rows, part, block, BLOCKS);
    struct interval interval =
        stats_interval(stats_trimmed_mean(blocks, BLOCKS, 0), INTERVAL_ALPHA);
    double reach = hypot((interval.high - interval.low) / 2,
                         rows[0]->threads > 1 ? THREADS_ALLOWANCE : DRIFT_ALLOWANCE);
    return (struct score_part){part.name, exp(whole), exp(whole - reach), exp(whole + reach)};
}

static struct score score_with_parts(struct results *results, const struct row *const rows[CASES],
                                     const char *scope)
{
    struct score_part whole = score_of(rows, (struct part){.bound = ANY_BOUND});
    struct score score = {whole.value, whole.low, .high = whole.high};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        POOL_APPEND(&results->pool, score.parts, score.part_count, score_of(rows, parts[i]));
    if (score.high == 0)
        results_doubt(results, "With under %d repetitions, the %s score has no interval.", BLOCKS,
                      scope);
    else if (score.high > (1 + TOO_NOISY) * score.value)
        results_doubt(results,
                      "The machine is too noisy: the %s score is known only to within %.0f%%.",
                      scope, 100 * (score.high / score.value - 1));
    return score;
}

void score_compute(struct results *results)
{
    const struct row *one[CASES], *all[CASES];
    if (!find_rows(results, 1, one) || !find_rows(results, THREADS_ALL, all))
        return;
    results->score.one_thread = score_with_parts(results, one, "one-thread");
    results->score.all_threads = score_with_parts(results, all, "all-thread");
    results->score.threads = all[0]->threads;
    results->score.version = results->pool.failed ? 0 : SCORE_VERSION;
}

/* ---- The run ---- */

static bool goes_on(const struct run *run)
{
    return !run->wrong_answers && !interrupt_seen();
}

static bool run_pass(struct rate *rate, size_t rounds, struct error *error)
{
    struct run *run = rate->run;
    const bool opened = rate_open(rate, error);
    for (size_t round = 0; opened && round < rounds && goes_on(run); round++) {
        for (struct rate_case *timed = rate->cases;
             timed < rate->cases + rate->case_count && goes_on(run); timed++) {
            const struct sample sample = rate_turn(rate, timed);
            if (goes_on(run))
                POOL_APPEND(&run->results.pool, timed->samples, timed->sample_count, sample);
        }
        if (goes_on(run))
            rate_read_roofs(rate);
    }
    rate_close(rate);
    return opened;
}

/* The thread counts take turns, so that a slow period reaches them all. */
static bool run_passes(struct run *run, struct rate *rates, size_t count, struct error *error)
{
    const size_t wanted = run->timing.repetitions;
    const double start = clock_seconds();
    double longest = 0;
    for (size_t done = 0; goes_on(run); done += ROUNDS_A_PASS) {
        const double begun = clock_seconds();
        if (wanted ? done >= wanted : begun + longest > start + SCORE_SECONDS)
            break;
        progress_show(
            "[%.0f%%] timing the score",
            100 * (wanted ? (double)done / (double)wanted : (begun - start) / SCORE_SECONDS));
        for (size_t i = 0; i < count && goes_on(run); i++) {
            if (!run_pass(&rates[i], min_size(wanted ? wanted - done : SIZE_MAX, ROUNDS_A_PASS),
                          error))
                return false;
        }
        results_read_clock(&run->results);
        longest = fmax(longest, clock_seconds() - begun);
    }
    return true;
}

bool score_run(struct run *run, const struct plan *plan, struct error *error)
{
    struct results *results = &run->results;
    struct rate rates[MAX_CHOICES];
    size_t count = 0;
    bool good = true;
    for (size_t i = 0; i < plan->count && good; i++) {
        size_t same = 0;
        while (same < count && rates[same].cases->of->threads != plan->cases[i].threads)
            same++;
        if (same == count)
            good = rate_start(&rates[count++], run, plan, plan->cases[i].threads, error);
    }
    good = good && run_passes(run, rates, count, error);
    if (good && count > 0 && !rates->copies->knows_caches)
        results_doubt(results, "The system does not tell the size of its caches, so the inputs "
                               "from memory may fit in them.");
    if (run->timing.iterations || run->timing.seconds < DEFAULT_REPETITION_SECONDS)
        results_doubt(results,
                      "Each timing was shorter than the usual %g s, which lowers the score. Leave "
                      "out --benchmark_min_time.",
                      DEFAULT_REPETITION_SECONDS);
    results->score.cores = good && count > 0 ? rate_cores(&rates[count - 1]) : 0;
    for (size_t i = 0; i < count; i++)
        rate_finish(&rates[i]);
    results->partial = !good || !goes_on(run);
    if (!results->partial && !run->is_narrowed)
        score_compute(results);
    return good;
}
