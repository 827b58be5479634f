/* lode-mpi bench: turns the command line into a plan for scaling.c. */
#include "mpi_commands.h"

#include "ranks.h"
#include "scaling.h"
#include "share.h"
#include "words.h"
#include "workload_options.h"

#include <stdio.h>
#include <string.h>

static const struct option_spec options[] = {
    {"size", "S", "ROWSxCOLS or a number of fish; for weak scaling, of each rank", 0},
    {"count", "N", "starry: boards in the batch (default 256)", 0},
    {"pattern", "P", "as for lode gen (default uniform)", 0},
    {"cells", "u8|i16|i32|f32|f64", "the type of cells or fish values (default: the narrowest)", 0},
    {"sweep", "right|down", "gold: the direction of travel (default right)", 0},
    {"min", NULL, "gold: find the smallest sum", 0},
    {"kernel", "K", "the kernel that every rank runs (default auto)", 0},
    {"threads", "N", THREADS_HELP, 0},
    {"halo", "N", HALO_HELP, 0},
    {"ranks", "1,2", "the rank counts to time (default: doubling up to all)", 0},
    {"scaling", "strong|weak", "time only one of the two curves", 0},
    {"out", "FILE.json", "write a result file, for lode report", 0},
    FORCE_OPTION,
    {0},
};

enum { MOST_BOARDS = 1 << 24 };

static bool read_workload(const struct arguments *arguments, struct workload *workload,
                          struct error *error)
{
    const struct problem *problem = &gold_problem;
    if (arguments->operand_count > 0 &&
        !problem_parse("PROBLEM", arguments->operands[0], &problem, error))
        return false;
    struct distribution usual = distribution_of(problem);
    if (option_value(arguments, "halo") && usual.split != SPLIT_SLABS)
        return FAIL(error, "--halo is for gold only");
    if (option_value(arguments, "count") && usual.split != SPLIT_CASES)
        return FAIL(error, "--count is for starry only");
    struct size_name size = problem_size_name(problem, usual.rows, usual.cols);
    uint64_t count = usual.count;
    bool good = workload_options_read(arguments, problem, size.text, workload, error) &&
                sweep_options_read(arguments, workload, error) &&
                option_whole(arguments, "--count", 1, MOST_BOARDS, &count, error);
    workload->count = count;
    return good;
}

static bool read_rank_counts(const char *list, int launched, struct scaling_plan *plan,
                             struct error *error)
{
    if (!list) {
        for (int64_t ranks = 1; ranks < launched; ranks *= 2)
            plan->rank_counts[plan->points++] = (int)ranks;
        plan->rank_counts[plan->points++] = launched;
        return true;
    }
    uint64_t previous = 0;
    for (const char *next = list;; next++) {
        char word[32];
        int length = (int)strcspn(next, ",");
        snprintf(word, sizeof word, "%.*s", length, next);
        uint64_t ranks = 0;
        if (!parse_whole("--ranks", word, 1, (uint64_t)launched, &ranks, error))
            return FAIL(error, "%s (the launcher started %d)", error->text, launched);
        if (ranks <= previous || plan->points == MAX_RANK_COUNTS)
            return FAIL(error, "--ranks takes up to %d rising numbers, such as 1,2,4",
                        MAX_RANK_COUNTS);
        plan->rank_counts[plan->points++] = (int)ranks;
        previous = ranks;
        next += length;
        if (!*next)
            return true;
    }
}

static bool read_series(const char *text, unsigned *series, struct error *error)
{
    static const char *const curves[] = {"strong", "weak", NULL};
    int curve = 0;
    if (text && !parse_choice("--scaling", text, curves, &curve, error))
        return false;
    *series = !text ? SERIES_STRONG | SERIES_WEAK : curve == 0 ? SERIES_STRONG : SERIES_WEAK;
    return true;
}

static bool read_plan(const struct arguments *arguments, int launched, struct scaling_plan *plan,
                      struct error *error)
{
    *plan = (struct scaling_plan){.first.kernel = option_or(arguments, "kernel", "auto"),
                                  .out = option_value(arguments, "out")};
    uint64_t threads = THREADS_AUTO, halo = 0;
    if (!read_workload(arguments, &plan->first.workload, error) ||
        !option_whole(arguments, "--threads", 1, LODE_MAX_THREADS, &threads, error) ||
        !option_whole(arguments, "--halo", 1, MAX_HALO, &halo, error) ||
        !read_series(option_value(arguments, "scaling"), &plan->first.series, error) ||
        !read_rank_counts(option_value(arguments, "ranks"), launched, plan, error))
        return false;
    plan->first.threads = (int)threads;
    plan->halo = halo;
    return !plan->out || strcmp(plan->out, "-") != 0 ||
           FAIL(error, "--out needs a file, because the table goes to standard output");
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct ranks world = ranks_of(MPI_COMM_WORLD);
    struct scaling_plan plan;
    bool fine = read_plan(arguments, world.size, &plan, error);
    return ranks_agree(&world, fine, error) ? scaling_run(&plan, error) : EXIT_CANNOT;
}

const struct command mpi_bench_command = {
    .name = "bench",
    .operands = "[PROBLEM]",
    .most_operands = 1,
    .summary = "measure strong and weak scaling",
    .description =
        "Generates each rank's share in place, verifies the answer, then times it on 1, 2, 4, ...\n"
        "of the ranks. Strong scaling keeps the input; weak scaling keeps each rank's share.\n"
        "PROBLEM is gold (the default, 16384x16384), fishing (134217728) or starry (100x100).\n",
    .examples = "  mpirun -n 4 lode-mpi bench --sweep down --out scaling.json\n"
                "  mpirun -n 8 lode-mpi bench fishing --ranks 2,8 --scaling weak\n",
    .options = options,
    .run = run,
};
