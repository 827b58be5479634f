#include "rank_call.h"

#include "affinity.h"
#include "resources.h"

#include <math.h>
#include <omp.h>
#include <stdlib.h>
#include <sys/resource.h>

lode_status rank_call_open(struct rank_call *local)
{
    int sharers = ranks_on_my_cpus(local->ranks);
    int level = MPI_THREAD_SINGLE;
    MPI_Query_thread(&level);
    if (level < MPI_THREAD_FUNNELED) /* this MPI allows no other thread in the process */
        local->call.threads = 1;
    if (local->call.threads == 0 && sharers > 1) {
        /* The CPUs and a quota are shared out, but OMP_NUM_THREADS is a limit for each rank. */
        double cpus = omp_get_num_procs(), quota = cpu_quota("");
        double fair = (quota > 0 ? fmin(cpus, quota) : cpus) / sharers;
        local->call.threads = (int)fmax(1, fmin(fair, usable_threads()));
    }
    return call_open(&local->call);
}

void rank_call_close(struct rank_call *local)
{
    input_free(&local->input);
    answer_free(&local->answer);
    free(local->line);
    call_close(&local->call);
}

bool rank_call_fits(const struct rank_call *local, lode_type type, struct error *error)
{
    const struct share *share = &local->share;
    double available = (double)memory_available("");
    double mine = (double)share->cases * (double)share->rows * (double)share->cols;
    mine *= (double)item_bytes(local->call.workload.problem, type);
    double on_node = ranks_sum_on_node(local->ranks, mine);
    /* `ulimit -v` limits each process by itself, so what it leaves is not shared. */
    struct rlimit limit;
    bool limited = getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
    double needed = limited ? mine : on_node;
    bool fits = needed <= available ||
                FAIL(error, "not enough memory: the %s needs %.0f MiB and has %.0f MiB",
                     limited ? "rank" : "node", needed / 0x1p20, available / 0x1p20);
    return ranks_agree(local->ranks, fits, error);
}

bool rank_call_agree(const struct rank_call *local, lode_status status, struct error *error)
{
    if (status == LODE_ERROR_UNSUPPORTED && local->share.split != SPLIT_CASES)
        error_set(error, "this kernel cannot share one case between ranks: "
                         "use --kernel scalar, autovec or auto");
    else if (status != LODE_OK)
        error_set(error, "cannot solve: %s", lode_status_text(status));
    return ranks_agree(local->ranks, status == LODE_OK, error);
}
