#include "job.h"

#include "affinity.h"
#include "chunks.h"
#include "internal.h"
#include "resources.h"

#include <math.h>
#include <omp.h>
#include <sys/resource.h>

int job_threads(const struct crew *crew, int chosen)
{
    int sharers = crew_ranks_on_my_cpus(crew);
    if (chosen || sharers == 1)
        return chosen;
    /* The CPUs and a quota are shared out, but OMP_NUM_THREADS is already a limit for each rank. */
    double cpus = omp_get_num_procs();
    double quota = cpu_quota("");
    double fair = (quota > 0 ? fmin(cpus, quota) : cpus) / sharers;
    return (int)fmax(1, fmin(fair, usable_threads()));
}

bool job_fits(const struct job *job, size_t bytes_per_item, struct error *error)
{
    const struct share *share = &job->share;
    double available = (double)memory_available("");
    double mine = (double)share->cases * (double)share->rows * (double)share->cols;
    mine *= (double)bytes_per_item;
    double on_node = crew_sum_on_node(job->crew, mine);
    /* `ulimit -v` limits each process by itself, so what it leaves is not shared. */
    struct rlimit limit;
    bool limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    double needed = limited ? mine : on_node;
    bool fits = needed <= available ||
                FAIL(error, "not enough memory: the %s needs %.0f MiB and has %.0f MiB",
                     limited ? "rank" : "node", needed / 0x1p20, available / 0x1p20);
    return crew_agree(job->crew, fits, error);
}

bool job_prepare(struct job *job, bool for_path, struct error *error)
{
    bool fine = job->share.split != SPLIT_SLABS ||
                sweep_open(&job->sweep, job->crew, job->solver, &job->share.slab, for_path) ||
                FAIL(error, "not enough memory for the lines of scores");
    return crew_agree(job->crew, fine, error);
}

void job_free(struct job *job)
{
    input_free(&job->input);
    sweep_close(&job->sweep);
}

bool job_status_ok(lode_status status, struct error *error)
{
    return status == LODE_OK || FAIL(error, "cannot solve: %s", lode_status_text(status));
}

lode_fish job_fish(const struct job *job)
{
    return job->share.cases ? input_fish(&job->input, 0) : (lode_fish){0};
}

bool job_score_together(struct job *job, size_t index, int64_t *score, struct error *error)
{
    lode_status status = LODE_OK;
    job->summary = fishing_summary_empty();
    if (job->share.cases && job->share.split == SPLIT_SLABS) {
        job->sweep.cells = job->input.grids[index];
        status = sweep_run(&job->sweep);
    } else if (job->share.cases) {
        const lode_fish fish = job_fish(job);
        status = fishing_summarise(job->solver, &fish, &job->summary);
    }
    bool fine = status == LODE_ERROR_UNSUPPORTED
                    ? FAIL(error, "this kernel cannot share one case between ranks: "
                                  "use --kernel scalar, autovec or auto")
                    : job_status_ok(status, error);
    if (!crew_agree(job->crew, fine, error))
        return false;
    *score = job->share.split == SPLIT_SLABS ? sweep_best(&job->sweep, job->goal)
                                             : chunks_score(job->crew, &job->summary);
    return true;
}
