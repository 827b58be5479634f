#include "scaling.h"

#include "trial.h"
#include "write.h"

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

struct scaling {
    const struct scaling_plan *plan;
    struct crew world;
    struct results results; /* at the root */
    int timed;              /* cases so far */
    struct trial single;    /* the case on one rank, which both curves share */
    bool has_single;
};

struct curve {
    enum series series;
    struct expected expected; /* strong scaling has one input, so its answer is found once */
    int first_ranks;          /* of the point that the others are measured against; 0 before it */
    double first_rate;
};

/* Weak scaling gives every rank the same share, so the input grows where it is cut. */
static bool grow(struct workload *workload, int ranks, struct error *error)
{
    size_t *side = &workload->rows;
    size_t most = workload->problem->has_colours ? LODE_MAX_FISH : LODE_MAX_GRID_SIDE;
    if (workload->problem->has_colours && workload->type == LODE_I32)
        most = LODE_MAX_I32_FISH;
    if (workload->problem->has_stars)
        side = &workload->count;
    else if (workload->problem->has_sweeps && workload->sweep == LODE_SWEEP_DOWN)
        side = &workload->cols;
    bool within = *side <= most / (size_t)ranks;
    if (within)
        *side *= (size_t)ranks;
    return within || FAIL(error, "the input would be larger than lode allows");
}

/* Collective: runs a trial on the first ranks while the rest sleep. The root has its figures. */
static enum outcome run_on_some(const struct crew *world, struct trial *trial, struct error *error)
{
    MPI_Comm comm;
    MPI_Comm_split(world->comm, world->rank < trial->of.ranks ? 0 : MPI_UNDEFINED, world->rank,
                   &comm);
    int outcome = TRIAL_FAILED;
    if (comm != MPI_COMM_NULL) {
        struct crew crew = crew_of(comm);
        outcome = (int)trial_run(trial, &crew, error);
        MPI_Comm_free(&comm);
    }
    crew_rest(world);
    MPI_Bcast(&outcome, 1, MPI_INT, ROOT, world->comm);
    MPI_Bcast(error->text, sizeof error->text, MPI_CHAR, ROOT, world->comm);
    return (enum outcome)outcome;
}

static void print_heading(const struct bench_case *first, enum series series)
{
    printf("%s scaling: %s%s\n", series == SERIES_STRONG ? "Strong" : "Weak",
           workload_name(&first->workload).text, series == SERIES_STRONG ? "" : " for each rank");
    printf("%6s %7s %5s %10s %8s %8s %10s %7s %7s %9s  %s\n", "ranks", "threads", "halo", "time ms",
           first->workload.problem->has_colours ? "Gfish/s" : "Gcell/s", "speed-up", "efficiency",
           "in MPI", "spread", "peak MiB", "verified by");
}

static void print_point(const struct trial *trial, struct curve *curve)
{
    const struct row *row = &trial->row;
    double items_per_second = (double)row->items / row->seconds;
    if (curve->first_ranks == 0) {
        curve->first_ranks = trial->of.ranks;
        curve->first_rate = items_per_second;
    }
    double speedup = items_per_second / curve->first_rate;
    char halo[24] = "-";
    if (trial->halo)
        snprintf(halo, sizeof halo, "%zu", trial->halo);
    printf("%6d %7d %5s %10.3f %8.3f %8.2f %9.0f%% %6.1f%% %6.1f%% %9.0f  %s\n", trial->of.ranks,
           (int)row->threads, halo, 1e3 * row->seconds, items_per_second / 1e9, speedup,
           100 * speedup * curve->first_ranks / trial->of.ranks,
           100 * row->communication_seconds / row->seconds, 100 * row->spread,
           trial->peak_bytes / 0x1p20, row->baseline);
    fflush(stdout);
}

static bool write_results(struct scaling *scaling, bool partial, struct error *error)
{
    scaling->results.partial = partial;
    return !scaling->plan->out ||
           results_write(&scaling->results, scaling->plan->out, &(struct result_form){0}, error);
}

/* A launcher or a scheduler may kill the job at any time, so the file is kept up to date. */
static bool record_point(struct scaling *scaling, struct trial *trial, struct curve *curve,
                         struct error *error)
{
    trial->row.halo = trial->halo;
    trial->row.peak_bytes = (size_t)trial->peak_bytes;
    trial->row = results_add(&scaling->results, &trial->of, trial->row);
    print_point(trial, curve);

    struct stat out;
    bool is_stream =
        scaling->plan->out && stat(scaling->plan->out, &out) == 0 && !S_ISREG(out.st_mode);
    return is_stream || write_results(scaling, true, error);
}

static void record_left_out(struct scaling *scaling, const struct bench_case *of,
                            const char *reason)
{
    printf("%6d  left out: %s\n", of->ranks, reason);
    results_leave_out(&scaling->results, case_name(of).text, reason);
}

/* Collective: times a case, and has the root print and record it, or why it is left out. */
static enum outcome run_point(struct scaling *scaling, struct curve *curve, int ranks,
                              struct trial *trial, struct error *error)
{
    const struct scaling_plan *plan = scaling->plan;
    struct crew *world = &scaling->world;
    bool strong = curve->series == SERIES_STRONG;
    *trial = (struct trial){.of = plan->first, .halo = plan->halo, .expected = curve->expected};
    trial->of.ranks = ranks;
    trial->of.series = ranks == 1 ? plan->first.series : curve->series;
    enum outcome outcome = strong || grow(&trial->of.workload, ranks, error)
                               ? run_on_some(world, trial, error)
                               : TRIAL_TOO_LARGE;
    if (outcome == TRIAL_TOO_LARGE && world->rank == ROOT)
        record_left_out(scaling, &trial->of, error->text);
    if (outcome != TRIAL_TIMED)
        return outcome;

    scaling->timed++;
    if (strong) { /* the ranks that sat out will need it */
        curve->expected = trial->expected;
        MPI_Bcast(&curve->expected, sizeof curve->expected, MPI_BYTE, ROOT, world->comm);
    }
    bool recorded = world->rank != ROOT || record_point(scaling, trial, curve, error);
    return crew_agree(world, recorded, error) ? TRIAL_TIMED : TRIAL_FAILED;
}

static enum outcome run_curve(struct scaling *scaling, enum series series, struct error *error)
{
    const struct scaling_plan *plan = scaling->plan;
    struct curve curve = {.series = series};
    print_heading(&plan->first, series);
    for (int i = 0; i < plan->points; i++) {
        int ranks = plan->rank_counts[i];
        if (ranks == 1 && scaling->has_single) {
            if (scaling->world.rank == ROOT)
                print_point(&scaling->single, &curve);
            continue;
        }
        struct trial several;
        enum outcome outcome =
            run_point(scaling, &curve, ranks, ranks == 1 ? &scaling->single : &several, error);
        if (outcome == TRIAL_WRONG || outcome == TRIAL_FAILED)
            return outcome;
        scaling->has_single |= ranks == 1 && outcome == TRIAL_TIMED;
    }
    return TRIAL_TIMED;
}

static bool finish(struct scaling *scaling, int ranks_on_node, struct error *error)
{
    results_finish(&scaling->results, ranks_on_node);
    for (size_t i = 0; i < scaling->results.warning_count; i++)
        fprintf(stderr, "warning: %s\n", scaling->results.warnings[i]);
    return write_results(scaling, false, error);
}

static void record_launch(struct scaling *scaling, int nodes, bool crowded)
{
    char library[MPI_MAX_LIBRARY_VERSION_STRING];
    int length = 0;
    MPI_Get_library_version(library, &length);
    library[strcspn(library, ",\n")] = '\0';
    scaling->results.machine.mpi = pool_text(&scaling->results.pool, "%s", library);
    scaling->results.machine.nodes = (size_t)nodes;
    if (crowded)
        RESULTS_WARN(&scaling->results, "There are more ranks than CPUs, so they take turns, and "
                                        "these times do not show how the solve scales.");
}

enum exit_status scaling_run(const struct scaling_plan *plan, struct error *error)
{
    struct scaling scaling = {.plan = plan, .world = crew_of(MPI_COMM_WORLD)};
    struct crew *world = &scaling.world;
    bool root = world->rank == ROOT;
    if (root)
        results_start(&scaling.results, "lode-mpi bench");
    double ranks_on_node = crew_sum_on_node(world, 1);
    double nodes = 1 / ranks_on_node;
    MPI_Allreduce(MPI_IN_PLACE, &nodes, 1, MPI_DOUBLE, MPI_SUM, world->comm);
    bool crowded = crew_largest(world, crew_ranks_on_my_cpus(world) > omp_get_num_procs()) > 0;
    if (root)
        record_launch(&scaling, (int)lround(nodes), crowded);

    enum outcome outcome = TRIAL_TIMED;
    if (plan->first.series & SERIES_STRONG)
        outcome = run_curve(&scaling, SERIES_STRONG, error);
    if (plan->first.series & SERIES_WEAK && outcome == TRIAL_TIMED) {
        printf("%s", plan->first.series & SERIES_STRONG ? "\n" : "");
        outcome = run_curve(&scaling, SERIES_WEAK, error);
    }
    fflush(stdout);
    if (outcome == TRIAL_WRONG && root)
        fprintf(stderr, "lode-mpi: %s\n", error->text);
    bool done = outcome == TRIAL_TIMED &&
                (scaling.timed || FAIL(error, "no case could be run: %s", error->text)) &&
                crew_agree(world, !root || finish(&scaling, (int)ranks_on_node, error), error);
    results_free(&scaling.results);
    return done ? EXIT_GOOD : outcome == TRIAL_WRONG ? EXIT_BAD_VERDICT : EXIT_CANNOT;
}
