/*
 * A score is the geometric mean, over the cases, of a reference time over the case's median time.
 *
 * A machine drifts, so neighbouring passes are alike, and their scatter says too little. So the
 * interval comes from the scores of a few blocks of passes, each a stretch of the run (the method
 * of batch means).
 */
#include "score.h"

#include "kernel_sets.h"

#include <math.h>
#include <string.h>

enum { REFERENCE_SCORE = 1000, BLOCKS = 4 };

/* An interval that reaches further than this share of the score makes it too noisy to quote. */
static const double TOO_NOISY = 0.05;

enum bound { ARITHMETIC, MEMORY, ANY_BOUND };

/*
 * Of each problem, two inputs fit in any last cache, and the third comes from memory. Starry Field
 * does so much with each square that even then arithmetic binds it. The reference times are those
 * of one Zen 4 core at about 3.4 GHz in a virtual machine, rounded.
 */
static const struct score_case {
    const struct problem *problem;
    const char *pattern;
    size_t count, rows, cols;
    lode_sweep sweep;
    enum bound bound;
    double reference_seconds;
} cases[] = {
    {&gold_problem, "uniform", 1, 512, 8192, LODE_SWEEP_DOWN, ARITHMETIC, 150e-6},
    {&gold_problem, "bytes", 1, 2048, 2048, LODE_SWEEP_RIGHT, ARITHMETIC, 360e-6},
    {&gold_problem, "uniform", 1, 4096, 131072, LODE_SWEEP_DOWN, MEMORY, 27e-3},
    {&fishing_problem, "uniform", 1, 1 << 21, 1, LODE_SWEEP_RIGHT, ARITHMETIC, 130e-6},
    {&fishing_problem, "penalties", 1, 1 << 19, 1, LODE_SWEEP_RIGHT, ARITHMETIC, 50e-6},
    {&fishing_problem, "uniform", 1, 1 << 28, 1, LODE_SWEEP_RIGHT, MEMORY, 38e-3},
    {&starry_problem, "uniform", 1, 1024, 1024, LODE_SWEEP_RIGHT, ARITHMETIC, 3.6e-3},
    {&starry_problem, "uniform", 256, 100, 100, LODE_SWEEP_RIGHT, ARITHMETIC, 4.4e-3},
    {&starry_problem, "uniform", 4096, 32, 512, LODE_SWEEP_RIGHT, ARITHMETIC, 72e-3},
};
enum { CASES = sizeof cases / sizeof *cases };

static const struct part {
    const char *name;
    const struct problem *problem; /* NULL for any */
    enum bound bound;
} parts[] = {
    {"gold", &gold_problem, ANY_BOUND},     {"fishing", &fishing_problem, ANY_BOUND},
    {"starry", &starry_problem, ANY_BOUND}, {"arithmetic-bound", NULL, ARITHMETIC},
    {"memory-bound", NULL, MEMORY},
};

static struct bench_case bench_case_of(const struct score_case *of, int threads)
{
    struct workload workload = workload_of(of->problem, of->pattern, of->rows, of->cols);
    workload.count = of->count;
    workload.sweep = of->sweep;
    return (struct bench_case){workload, LODE_TASK_SCORE, "auto", threads, .series = SERIES_SCORE};
}

void offer_score(struct plan *plan)
{
    for (size_t i = 0; i < CASES; i++) {
        plan_offer(plan, bench_case_of(&cases[i], 1));
        plan_offer(plan, bench_case_of(&cases[i], THREADS_ALL));
    }
}

/* False if one is missing. */
static bool find_rows(const struct results *results, int threads, const struct row *rows[CASES])
{
    for (size_t i = 0; i < CASES; i++) {
        struct bench_case of = bench_case_of(&cases[i], threads);
        struct name name = case_name(&of);
        rows[i] = NULL;
        for (size_t j = 0; j < results->row_count; j++)
            rows[i] = strcmp(results->rows[j].name, name.text) == 0 ? &results->rows[j] : rows[i];
        if (!rows[i])
            return false;
    }
    return true;
}

/* The logarithm of a part's score over one of so many equal stretches of the passes. */
static double log_score(const struct row *const rows[CASES], struct part part, size_t block,
                        size_t blocks)
{
    double sum = 0, count = 0;
    for (size_t i = 0; i < CASES; i++) {
        if ((part.problem && part.problem != cases[i].problem) ||
            (part.bound != ANY_BOUND && part.bound != cases[i].bound))
            continue;
        size_t first = block * rows[i]->repetitions / blocks;
        size_t end = (block + 1) * rows[i]->repetitions / blocks;
        double seconds = samples_summarise(rows[i]->samples + first, end - first, false).median;
        sum += log(REFERENCE_SCORE * cases[i].reference_seconds / seconds);
        count++;
    }
    return sum / count;
}

/* With too few passes it has no interval. */
static struct score_part score_of(const struct row *const rows[CASES], struct part part)
{
    double whole = log_score(rows, part, 0, 1), blocks[BLOCKS];
    if (rows[0]->repetitions < BLOCKS)
        return (struct score_part){part.name, .value = exp(whole)};
    for (size_t block = 0; block < BLOCKS; block++)
        blocks[block] = log_score(rows, part, block, BLOCKS);
    struct interval interval =
        stats_interval(stats_trimmed_mean(blocks, BLOCKS, 0), INTERVAL_ALPHA);
    double reach = hypot((interval.high - interval.low) / 2, DRIFT_ALLOWANCE);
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
    results->score.threads = results->placement.all_threads;
    results->score.version = results->pool.failed ? 0 : SCORE_VERSION;
}
