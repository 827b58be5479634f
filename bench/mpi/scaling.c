#include "scaling.h"

#include "printable.h"
#include "share.h"
#include "table.h"
#include "text.h"
#include "timing.h"
#include "write.h"

#include <math.h>
#include <omp.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct scaling {
    const struct scaling_plan *plan;
    struct ranks world;
    char partial_out[PATH_MAX]; /* where the results go until they are whole */
    struct results results;     /* at the root, as are all rows */
    int timed;                  /* cases so far */
    struct row single;          /* the case on one rank, which both curves share */
    bool has_single;
};

struct curve {
    enum series series;
    struct table table;
    struct expected expected; /* strong scaling has one input, so its answer is found once */
    struct row first;         /* that the others are measured against */
};

/* Collective: times a case on the first ranks while the rest sleep. The root has its figures. */
static enum timing_status time_on_some(const struct ranks *world, struct timing *timing,
                                       struct error *error)
{
    MPI_Comm comm;
    MPI_Comm_split(world->comm, world->rank < timing->of.ranks ? 0 : MPI_UNDEFINED, world->rank,
                   &comm);
    int status = TIMING_FAILED;
    if (comm != MPI_COMM_NULL) {
        struct ranks some = ranks_of(comm);
        status = (int)timing_run(timing, &some, error);
        MPI_Comm_free(&comm);
    }
    ranks_rest(world);
    MPI_Bcast(&status, 1, MPI_INT, ROOT, world->comm);
    MPI_Bcast(error->text, sizeof error->text, MPI_CHAR, ROOT, world->comm);
    return (enum timing_status)status;
}

static void print_point(struct curve *curve, const struct row *row)
{
    if (curve->first.ranks == 0)
        curve->first = *row;
    double speedup = row->items_per_second / curve->first.items_per_second;
    struct table *table = &curve->table;
    table_cell(table, "%zu", row->ranks);
    table_cell(table, "%zu", row->threads);
    table_cell(table, row->halo ? "%zu" : "-", row->halo);
    table_cell(table, "%.3f", 1e3 * row->seconds);
    table_cell(table, "%.3f", row->items_per_second / 1e9);
    table_cell(table, "%.2f", speedup);
    table_cell(table, "%.0f%%", 100 * speedup * (double)curve->first.ranks / (double)row->ranks);
    table_cell(table, "%.1f%%", 100 * row->communication_seconds / row->seconds);
    table_cell(table, "%.1f%%", 100 * row->spread);
    table_cell(table, "%.0f", (double)row->peak_bytes / 0x1p20);
    table_cell(table, " %s", row->baseline);
    fflush(stdout);
}

/* A launcher or a scheduler may kill the job at any time, so a file is kept up to date. */
static bool write_results(struct scaling *scaling, bool partial, struct error *error)
{
    const char *out = scaling->plan->out;
    struct stat file;
    if (!out || (partial && stat(out, &file) == 0 && !S_ISREG(file.st_mode)))
        return true; /* a stream can be written only once */
    scaling->results.partial = partial;
    if (!results_write(&scaling->results, partial ? scaling->partial_out : out,
                       &(struct result_form){0}, error))
        return false;
    if (!partial && strcmp(scaling->partial_out, out) != 0)
        unlink(scaling->partial_out);
    return true;
}

static bool claim_outputs(struct scaling *scaling, struct error *error)
{
    static const struct file_kind kind =
        RESULT_FILES("lode-mpi bench", .name = "a result file of lode-mpi bench");
    const char *out = scaling->plan->out;
    return !out || (claim_output(out, &kind, error) &&
                    partial_output(out, &kind, scaling->partial_out, error));
}

/* Collective: times a case, and has the root print and record it, or why it is left out. */
static enum timing_status run_point(struct scaling *scaling, struct curve *curve, int ranks,
                                    struct error *error)
{
    const struct scaling_plan *plan = scaling->plan;
    struct ranks *world = &scaling->world;
    bool strong = curve->series == SERIES_STRONG, root = world->rank == ROOT;
    struct timing timing = {.of = plan->first, .halo = plan->halo, .expected = curve->expected};
    timing.of.ranks = ranks;
    timing.of.series = ranks == 1 ? plan->first.series : curve->series;
    enum timing_status status = strong || share_grow(&timing.of.workload, ranks, error)
                                    ? time_on_some(world, &timing, error)
                                    : TIMING_TOO_LARGE;
    if (status == TIMING_TOO_LARGE && root) {
        printf("%6d  left out: %s\n", ranks, error->text);
        results_leave_out(&scaling->results, case_name(&timing.of).text, error->text);
    }
    if (status != TIMING_DONE)
        return status;

    scaling->timed++;
    if (strong) { /* the ranks that sat out will need it */
        curve->expected = timing.expected;
        MPI_Bcast(&curve->expected, sizeof curve->expected, MPI_BYTE, ROOT, world->comm);
    }
    if (root) {
        timing.row = results_add(&scaling->results, &timing.of, timing.row);
        print_point(curve, &timing.row);
    }
    if (ranks == 1) {
        scaling->single = timing.row;
        scaling->has_single = true;
    }
    bool written = !root || write_results(scaling, true, error);
    return ranks_agree(world, written, error) ? TIMING_DONE : TIMING_FAILED;
}

static enum timing_status run_curve(struct scaling *scaling, enum series series,
                                    struct error *error)
{
    const struct scaling_plan *plan = scaling->plan;
    char rate[32] = "";
    APPEND_TEXT(rate, "G%s/s", plan->first.workload.problem->item);
    const struct column columns[] = {
        {"ranks", 6},  {"threads", 7},  {"halo", 5},          {"time ms", 10},
        {rate, 8},     {"speed-up", 8}, {"efficiency", 10},   {"in MPI", 7},
        {"spread", 7}, {"peak MiB", 9}, {" verified by", -1}, {0}};
    struct curve curve = {series, .table = {stdout, TABLE_TEXT, .columns = columns}};
    printf(series == SERIES_STRONG ? "Strong scaling: %s\n" : "Weak scaling: %s for each rank\n",
           workload_name(&plan->first.workload).text);
    table_head(&curve.table);
    for (int i = 0; i < plan->points; i++) {
        enum timing_status status = TIMING_DONE;
        if (plan->rank_counts[i] > 1 || !scaling->has_single)
            status = run_point(scaling, &curve, plan->rank_counts[i], error);
        else if (scaling->world.rank == ROOT)
            print_point(&curve, &scaling->single);
        if (status == TIMING_WRONG || status == TIMING_FAILED)
            return status;
    }
    return TIMING_DONE;
}

static bool finish(struct scaling *scaling, int ranks_on_node, struct error *error)
{
    results_finish(&scaling->results, ranks_on_node);
    for (size_t i = 0; i < scaling->results.warning_count; i++)
        print_diagnostic("warning: %s", scaling->results.warnings[i]);
    return write_results(scaling, false, error);
}

static void record_launch(struct scaling *scaling, int nodes, bool oversubscribed)
{
    char library[MPI_MAX_LIBRARY_VERSION_STRING];
    int length = 0;
    MPI_Get_library_version(library, &length);
    library[strcspn(library, ",\n")] = '\0';
    scaling->results.machine.mpi = pool_text(&scaling->results.pool, "%s", library);
    scaling->results.machine.nodes = (size_t)nodes;
    if (oversubscribed)
        RESULTS_WARN(&scaling->results, "There are more ranks than CPUs, so they take turns, and "
                                        "these times do not show how the solve scales.");
}

enum exit_status scaling_run(const struct scaling_plan *plan, struct error *error)
{
    struct scaling scaling = {.plan = plan, .world = ranks_of(MPI_COMM_WORLD)};
    struct ranks *world = &scaling.world;
    bool root = world->rank == ROOT;
    if (!ranks_agree(world, !root || claim_outputs(&scaling, error), error))
        return EXIT_CANNOT;
    if (root)
        results_start(&scaling.results, "lode-mpi bench");
    double ranks_on_node = ranks_sum_on_node(world, 1);
    double nodes = 1 / ranks_on_node;
    ranks_reduce(world, &nodes, 1, MPI_DOUBLE, MPI_SUM);
    bool oversubscribed = ranks_largest(world, ranks_on_my_cpus(world) > omp_get_num_procs()) > 0;
    if (root)
        record_launch(&scaling, (int)lround(nodes), oversubscribed);

    enum timing_status status = TIMING_DONE;
    if (plan->first.series & SERIES_STRONG)
        status = run_curve(&scaling, SERIES_STRONG, error);
    if (plan->first.series & SERIES_WEAK && status == TIMING_DONE) {
        printf("%s", plan->first.series & SERIES_STRONG ? "\n" : "");
        status = run_curve(&scaling, SERIES_WEAK, error);
    }
    fflush(stdout);
    if (status == TIMING_WRONG && root)
        print_diagnostic("lode-mpi: %s", error->text);
    bool done = status == TIMING_DONE &&
                (scaling.timed || FAIL(error, "no case could be run: %s", error->text)) &&
                ranks_agree(world, !root || finish(&scaling, (int)ranks_on_node, error), error);
    results_free(&scaling.results);
    return done ? EXIT_GOOD : status == TIMING_WRONG ? EXIT_BAD_VERDICT : EXIT_CANNOT;
}
