#include "timing.h"

#include "clock.h"
#include "resources.h"
#include "split.h"
#include "stats.h"

#include <math.h>
#include <stdio.h>

/* Short solves are repeated until a repetition lasts this long. */
#define REPETITION_SECONDS 0.02

static struct rank_call plan(const struct bench_case *of, const char *kernel, size_t halo,
                             struct ranks *ranks)
{
    return (struct rank_call){ranks,
                              {of->workload, LODE_TASK_SCORE, kernel, .threads = of->threads},
                              .share = share_plan(&of->workload, halo, ranks->rank, ranks->size)};
}

static bool generate(struct rank_call *local, struct error *error)
{
    const struct workload *whole = &local->call.workload;
    const struct share *share = &local->share;
    struct input *input = &local->input;
    if (share->cases && !input_allocate(input, whole->problem, whole->type, share->rows,
                                        share->cols, share->cases, error))
        return false;
    for (size_t i = 0; i < share->cases; i++)
        workload_fill(whole, share->first_case + i, share->top, share->left, &input->grids[i],
                      input_colours(input, i));
    return answer_allocate(&local->answer, &local->call, input) ||
           FAIL(error, "not enough memory for the scores");
}

/* Collective: readies a planned call to be solved again and again. */
static bool prepare(struct rank_call *local, struct error *error)
{
    lode_status status = rank_call_open(local);
    if (status == LODE_ERROR_MEMORY)
        error_set(error, "not enough memory for a solver");
    else if (status != LODE_OK)
        error_set(error, "--kernel %s: %s", local->call.kernel, lode_status_text(status));
    return ranks_agree(local->ranks, status == LODE_OK && generate(local, error), error) &&
           slabs_prepare(local, false, error);
}

/* Collective: one whole solve. The digest weighs each case's score by its place in the batch. */
static bool solve(struct rank_call *local, uint64_t *digest, struct error *error)
{
    const struct share *share = &local->share;
    int64_t *scores = local->answer.scores;
    if (share->split != SPLIT_CASES) {
        bool solved = share->split == SPLIT_SLABS ? slabs_score(local, 0, scores, error)
                                                  : chunks_score(local, scores, error);
        *digest = (uint64_t)scores[0];
        return solved;
    }
    lode_status status =
        share->cases ? call_run(&local->call, &local->input, &local->answer) : LODE_OK;
    if (!rank_call_agree(local, status, error))
        return false;
    *digest = 0;
    for (size_t i = 0; i < share->cases; i++)
        *digest += (uint64_t)scores[i] * (2 * (share->first_case + i) + 1);
    ranks_reduce(local->ranks, digest, 1, MPI_UINT64_T, MPI_SUM);
    return true;
}

static bool solve_once(struct rank_call local, uint64_t *digest, struct error *error)
{
    bool solved = prepare(&local, error) && solve(&local, digest, error);
    rank_call_close(&local);
    return solved;
}

/*
 * Collective. The root solves a small input alone with the reference. A large one may not fit
 * there, so the ranks share it, with another kernel and another halo than the one under test.
 */
static bool find_expected(struct timing *timing, struct ranks *ranks, size_t halo,
                          struct error *error)
{
    const struct bench_case *of = &timing->of;
    uint64_t *digest = &timing->expected.digest;
    bool small = workload_suits_reference(&of->workload);
    const char *kernel = small ? "reference" : "scalar";
    snprintf(timing->expected.kernel, sizeof timing->expected.kernel, "%s", kernel);
    if (!small)
        return solve_once(plan(of, kernel, halo > 1 ? halo - 1 : 2, ranks), digest, error);
    struct ranks alone = ranks_of(MPI_COMM_SELF);
    bool solved = ranks->rank != ROOT || solve_once(plan(of, kernel, 0, &alone), digest, error);
    ranks_rest(ranks);
    solved = ranks_agree(ranks, solved, error);
    MPI_Bcast(digest, 1, MPI_UINT64_T, ROOT, ranks->comm);
    return solved;
}

/* Collective. The time is that of the slowest rank; CPU time and communication are of them all. */
static enum timing_status repeat(struct rank_call *local, const struct timing *timing,
                                 struct sample *sample, double *communication_share,
                                 struct error *error)
{
    struct ranks *ranks = local->ranks;
    MPI_Barrier(ranks->comm);
    ranks->communicating = 0;
    double cpu_start = clock_cpu_seconds();
    double start = MPI_Wtime();
    for (uint64_t i = 0; i < sample->iterations; i++) {
        uint64_t digest = 0;
        if (!solve(local, &digest, error))
            return TIMING_FAILED;
        if (digest != timing->expected.digest) {
            error_set(error, "%s gives a wrong answer: it differs from that of %s",
                      case_name(&timing->of).text, timing->expected.kernel);
            return TIMING_WRONG;
        }
    }
    double seconds = MPI_Wtime() - start;
    double sums[2] = {clock_cpu_seconds() - cpu_start, ranks->communicating};
    ranks_reduce(ranks, sums, 2, MPI_DOUBLE, MPI_SUM);
    seconds = fmax(ranks_largest(ranks, seconds), MPI_Wtick());
    sample->seconds = seconds / (double)sample->iterations;
    sample->cpu_seconds = sums[0] / (double)sample->iterations;
    *communication_share = sums[1] / ranks->size / seconds;
    return TIMING_DONE;
}

/* Makes Linux measure this process's peak resident memory afresh. */
static void forget_peak_memory(void)
{
    FILE *file = fopen("/proc/self/clear_refs", "we");
    if (file) {
        fputs("5", file);
        fclose(file);
    }
}

static enum timing_status measure(struct timing *timing, struct rank_call *local,
                                  struct error *error)
{
    /* The first solve verifies and makes scratch memory; the second sets the iterations. */
    struct sample warm = {.iterations = 1}, *samples = timing->samples;
    double shares[REPETITIONS];
    enum timing_status status = TIMING_DONE;
    for (int i = 0; i < 2 && status == TIMING_DONE; i++)
        status = repeat(local, timing, &warm, &shares[0], error);
    for (int i = 0; i < REPETITIONS && status == TIMING_DONE; i++) {
        double last = i ? samples[i - 1].seconds : warm.seconds;
        samples[i].iterations = (uint64_t)ceil(REPETITION_SECONDS / last);
        status = repeat(local, timing, &samples[i], &shares[i], error);
    }
    if (status != TIMING_DONE)
        return status;

    timing->row = (struct row){
        .samples = samples,
        .repetitions = REPETITIONS,
        .items = (size_t)workload_items(&timing->of.workload),
        .bytes = (size_t)workload_bytes(&timing->of.workload),
        .kernel_used = lode_last_kernel(local->call.solver),
        .threads = (size_t)ranks_largest(local->ranks, lode_last_threads(local->call.solver)),
        .baseline = timing->expected.kernel,
        .communication_seconds = stats_median(shares, REPETITIONS) *
                                 samples_summarise(samples, REPETITIONS, false).median,
        .halo = local->share.slab.halo,
    };
    double peak = fmax(0, 1024 * system_number("/proc/self", "status", "VmHWM"));
    timing->row.peak_bytes = (size_t)ranks_largest(local->ranks, peak);
    return TIMING_DONE;
}

enum timing_status timing_run(struct timing *timing, struct ranks *ranks, struct error *error)
{
    struct rank_call local = plan(&timing->of, timing->of.kernel, timing->halo, ranks);
    if (!rank_call_fits(&local, timing->of.workload.type, error))
        return TIMING_TOO_LARGE;
    if (!*timing->expected.kernel && !find_expected(timing, ranks, local.share.slab.halo, error))
        return TIMING_FAILED;

    forget_peak_memory();
    enum timing_status status =
        prepare(&local, error) ? measure(timing, &local, error) : TIMING_FAILED;
    rank_call_close(&local);
    return status;
}
