#include "trial.h"

#include "call.h"
#include "cells.h"
#include "job.h"
#include "resources.h"
#include "stats.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Short solves are repeated until a repetition lasts this long. */
#define REPETITION_SECONDS 0.02

/* A generated share, ready to be solved again and again. */
struct run {
    struct job job;
    int64_t *scores; /* one for each case of the share */
};

static struct shape shape_of(const struct workload *workload)
{
    return (struct shape){workload->problem, max_size(workload->count, 1), workload->rows,
                          workload->cols};
}

static struct job plan_job(const struct workload *workload, size_t halo, struct crew *crew)
{
    struct shape shape = shape_of(workload);
    return (struct job){.crew = crew,
                        .goal = workload->goal,
                        .share = share_plan(&shape, workload->sweep, halo, crew->rank, crew->size)};
}

static bool generate(const struct workload *workload, struct job *job, struct error *error)
{
    const struct share *share = &job->share;
    if (share->cases == 0)
        return true;
    struct input *input = &job->input;
    if (!input_allocate(input, workload->problem, workload->type, share->rows, share->cols,
                        share->cases, error))
        return false;
    for (size_t i = 0; i < share->cases; i++)
        workload_fill(workload, share->first_case + i, share->top, share->left, &input->grids[i],
                      input_colours(input, i));
    return true;
}

static bool make_solver(const struct bench_case *of, struct job *job, struct error *error)
{
    int threads = job_threads(job->crew, of->threads);
    job->solver = lode_solver_new();
    if (!job->solver)
        return FAIL(error, "not enough memory for a solver");
    lode_set_threads(job->solver, threads);
    lode_set_sweep(job->solver, of->workload.sweep);
    lode_set_goal(job->solver, of->workload.goal);
    lode_status status = lode_set_kernel(job->solver, of->kernel);
    return status == LODE_OK ||
           FAIL(error, "--kernel %s: %s", of->kernel, lode_status_text(status));
}

/* Collective. Whether or not it succeeds, run_close() frees it. */
static bool run_open(struct run *run, const struct bench_case *of, size_t halo, struct crew *crew,
                     struct error *error)
{
    run->job = plan_job(&of->workload, halo, crew);
    run->scores = calloc(run->job.share.cases + 1, sizeof *run->scores);
    bool fine = make_solver(of, &run->job, error) &&
                (run->scores || FAIL(error, "not enough memory for the scores")) &&
                generate(&of->workload, &run->job, error);
    return crew_agree(crew, fine, error) && fine && job_prepare(&run->job, false, error);
}

static void run_close(struct run *run)
{
    job_free(&run->job);
    lode_solver_free(run->job.solver);
    free(run->scores);
}

/* Collective: one whole solve. The digest weighs each case's score by its place in the batch. */
static bool run_solve(struct run *run, uint64_t *digest, struct error *error)
{
    struct job *job = &run->job;
    if (job->share.split != SPLIT_CASES) {
        int64_t score = 0;
        bool solved = job_score_together(job, 0, &score, error);
        *digest = (uint64_t)score;
        return solved;
    }
    lode_status status =
        job->share.cases ? job->input.problem->solve[LODE_TASK_SCORE](
                               job->solver, &job->input, &(struct answer){.scores = run->scores})
                         : LODE_OK;
    if (!crew_agree(job->crew, job_status_ok(status, error), error))
        return false;
    *digest = 0;
    for (size_t i = 0; i < job->share.cases; i++)
        *digest += (uint64_t)run->scores[i] * (2 * (job->share.first_case + i) + 1);
    double start = MPI_Wtime();
    MPI_Allreduce(MPI_IN_PLACE, digest, 1, MPI_UINT64_T, MPI_SUM, job->crew->comm);
    job->crew->communicating += MPI_Wtime() - start;
    return true;
}

static bool solve_once(const struct bench_case *of, size_t halo, struct crew *crew,
                       uint64_t *digest, struct error *error)
{
    struct run run;
    bool solved = run_open(&run, of, halo, crew, error) && run_solve(&run, digest, error);
    run_close(&run);
    return solved;
}

/*
 * Collective. The root solves a small input alone with the reference. A large one may not fit
 * there, so the ranks share it, with another kernel and another halo than the one under test.
 */
static bool find_expected(struct trial *trial, struct crew *crew, size_t halo, struct error *error)
{
    struct bench_case of = trial->of;
    uint64_t *digest = &trial->expected.digest;
    bool found = false;
    if (workload_suits_reference(&of.workload)) {
        of.kernel = "reference";
        struct crew alone = crew_of(MPI_COMM_SELF);
        bool solved = crew->rank != ROOT || solve_once(&of, 0, &alone, digest, error);
        crew_rest(crew);
        found = crew_agree(crew, solved, error);
        MPI_Bcast(digest, 1, MPI_UINT64_T, ROOT, crew->comm);
    } else {
        of.kernel = "scalar";
        found = solve_once(&of, halo > 1 ? halo - 1 : 2, crew, digest, error);
    }
    snprintf(trial->expected.kernel, sizeof trial->expected.kernel, "%s", of.kernel);
    return found;
}

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Collective. The time is that of the slowest rank; CPU time and communication are of them all. */
static enum outcome repeat(struct run *run, const struct trial *trial, struct sample *sample,
                           double *communication_share, struct error *error)
{
    struct crew *crew = run->job.crew;
    MPI_Barrier(crew->comm);
    crew->communicating = 0;
    double cpu_start = cpu_seconds();
    double start = MPI_Wtime();
    for (uint64_t i = 0; i < sample->iterations; i++) {
        uint64_t digest = 0;
        if (!run_solve(run, &digest, error))
            return TRIAL_FAILED;
        if (digest != trial->expected.digest) {
            error_set(error, "%s gives a wrong answer: it differs from that of %s",
                      case_name(&trial->of).text, trial->expected.kernel);
            return TRIAL_WRONG;
        }
    }
    double seconds = MPI_Wtime() - start;
    double sums[2] = {cpu_seconds() - cpu_start, crew->communicating};
    MPI_Allreduce(MPI_IN_PLACE, sums, 2, MPI_DOUBLE, MPI_SUM, crew->comm);
    seconds = fmax(crew_largest(crew, seconds), MPI_Wtick());
    sample->seconds = seconds / (double)sample->iterations;
    sample->cpu_seconds = sums[0] / (double)sample->iterations;
    *communication_share = sums[1] / crew->size / seconds;
    return TRIAL_TIMED;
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

static enum outcome measure(struct trial *trial, struct run *run, struct error *error)
{
    /* The first solve verifies and makes scratch memory; the second sets the iterations. */
    struct sample warm = {.iterations = 1};
    double shares[REPETITIONS];
    enum outcome outcome = TRIAL_TIMED;
    for (int i = 0; i < 2 && outcome == TRIAL_TIMED; i++)
        outcome = repeat(run, trial, &warm, &shares[0], error);
    for (int i = 0; i < REPETITIONS && outcome == TRIAL_TIMED; i++) {
        double last = i ? trial->samples[i - 1].seconds : warm.seconds;
        trial->samples[i].iterations = (uint64_t)ceil(REPETITION_SECONDS / last);
        outcome = repeat(run, trial, &trial->samples[i], &shares[i], error);
    }
    if (outcome != TRIAL_TIMED)
        return outcome;

    struct shape shape = shape_of(&trial->of.workload);
    size_t items = shape.count * shape.rows * shape.cols;
    struct crew *crew = run->job.crew;
    trial->row = (struct row){
        .samples = trial->samples,
        .repetitions = REPETITIONS,
        .items = items,
        .bytes = items * item_bytes(trial->of.workload.problem, trial->of.workload.type),
        .kernel_used = lode_last_kernel(run->job.solver),
        .threads = (size_t)crew_largest(crew, lode_last_threads(run->job.solver)),
        .baseline = trial->expected.kernel,
    };
    trial->row.communication_seconds = stats_median(shares, REPETITIONS) *
                                       samples_summarise(trial->samples, REPETITIONS, false).median;
    trial->peak_bytes = crew_largest(crew, 1024 * system_number("/proc/self", "status", "VmHWM"));
    return TRIAL_TIMED;
}

enum outcome trial_run(struct trial *trial, struct crew *crew, struct error *error)
{
    struct job plan = plan_job(&trial->of.workload, trial->halo, crew);
    if (!job_fits(&plan, item_bytes(trial->of.workload.problem, trial->of.workload.type), error))
        return TRIAL_TOO_LARGE;
    if (!*trial->expected.kernel && !find_expected(trial, crew, plan.share.slab.halo, error))
        return TRIAL_FAILED;

    forget_peak_memory();
    struct run run;
    enum outcome outcome = run_open(&run, &trial->of, trial->halo, crew, error)
                               ? measure(trial, &run, error)
                               : TRIAL_FAILED;
    run_close(&run);
    trial->halo = plan.share.slab.halo;
    return outcome;
}
