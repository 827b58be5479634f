/* lode-mpi solve: every rank opens the file, and reads its own share of it. */
#include "mpi_commands.h"

#include "answers.h"
#include "npy.h"
#include "words.h"

#include <string.h>

static bool read_request(const struct arguments *arguments, struct solve_request *request,
                         uint64_t *halo, struct error *error)
{
    if (!solve_request_parse(arguments, request, error))
        return false;
    if (request->draw)
        return FAIL(error, "--draw needs the whole grid in one process: use 'lode solve --draw'");
    if (strcmp(request->file, "-") == 0)
        return FAIL(error, "every rank reads its own share, so FILE must be a .npy file that all "
                           "of them can open, not standard input");
    const char *text = option_value(arguments, "halo");
    if (text && !request->call.workload.problem->has_sweeps)
        return FAIL(error, "--halo is for gold only");
    return !text || parse_whole("--halo", text, 1, MAX_HALO, halo, error);
}

/* Collective: one name may be different files on different nodes. */
static bool check_same_file(const struct crew *crew, const struct npy_file *file,
                            struct error *error)
{
    const struct npy_header *header = &file->header;
    return (crew_shares(crew, header->count) && crew_shares(crew, header->rows) &&
            crew_shares(crew, header->cols) && crew_shares(crew, header->data_bytes)) ||
           FAIL(error, "%s is not the same array on every rank", file->name);
}

static bool read_share(struct job *job, const struct npy_file *file,
                       const struct read_options *options, int decimals, struct error *error)
{
    const struct share *share = &job->share;
    struct npy_slab slab = {share->first_case, share->cases, share->top, share->left,
                            share->rows,       share->cols,  decimals};
    input_free(&job->input);
    return share->cases == 0 || npy_read_slab(file, slab, options, &job->input, error);
}

/* Collective. Floats become whole numbers, which must have the same scale on every rank. */
static bool load(struct job *job, const struct npy_file *file, const struct read_options *options,
                 int *decimals, struct error *error)
{
    size_t least_item_bytes = file->problem->has_colours ? 2 : 1;
    if (!job_fits(job, least_item_bytes, error) ||
        !crew_agree(job->crew, read_share(job, file, options, 0, error), error))
        return false;
    *decimals = (int)crew_largest(job->crew, job->input.decimals);
    bool fine =
        job->input.decimals == *decimals || read_share(job, file, options, *decimals, error);
    return crew_agree(job->crew, fine, error);
}

static bool solve_file(struct job *job, const struct solve_request *request, size_t halo,
                       struct error *error)
{
    struct crew *crew = job->crew;
    struct npy_file file;
    bool fine =
        crew_agree(crew, npy_open(&file, request->file, request->call.workload.problem, error),
                   error) &&
        check_same_file(crew, &file, error);
    if (fine) {
        struct shape shape = {request->call.workload.problem, file.header.count, file.header.rows,
                              request->call.workload.problem->has_colours ? 1 : file.header.cols};
        job->share = share_plan(&shape, request->call.workload.sweep, halo, crew->rank, crew->size);
        int decimals = 0;
        fine = load(job, &file, &request->read, &decimals, error) &&
               answers_print(job, &shape, request, decimals, error);
    }
    npy_close(&file);
    return fine;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct crew world = crew_of(MPI_COMM_WORLD);
    struct solve_request request;
    uint64_t halo = 0;
    if (!read_request(arguments, &request, &halo, error))
        return EXIT_CANNOT; /* on every rank, as they have the same arguments */
    request.call.threads = job_threads(&world, request.call.threads);
    bool fine = solve_request_status(&request, call_open(&request.call), error);
    struct job job = {
        .crew = &world, .solver = request.call.solver, .goal = request.call.workload.goal};
    fine = crew_agree(&world, fine, error) && solve_file(&job, &request, halo, error);
    job_free(&job);
    lode_solver_free(job.solver);
    return fine ? EXIT_GOOD : EXIT_CANNOT;
}

/* Those of `lode solve`, then --halo. The ones that can do nothing here stay out of --help. */
static const struct option_spec *options(void)
{
    static struct option_spec table[MAX_OPTIONS];
    size_t count = 0;
    for (; solve_options[count].name; count++) {
        const char *name = solve_options[count].name;
        table[count] = solve_options[count];
        if (strcmp(name, "draw") == 0 || strcmp(name, "header") == 0 ||
            strcmp(name, "decimal") == 0)
            table[count].help = NULL;
        if (strcmp(name, "threads") == 0)
            table[count].help = THREADS_HELP;
    }
    table[count] = (struct option_spec){"halo", "N", HALO_HELP, 0};
    return table;
}

struct command mpi_solve_command(void)
{
    return (struct command){
        .name = "solve",
        .operands = "PROBLEM FILE.npy",
        .least_operands = 2,
        .most_operands = 2,
        .summary = "print the best score of each case in a .npy file",
        .description =
            "Prints what 'lode solve' prints. PROBLEM is gold, fishing or starry. Each rank reads\n"
            "only its share of the file: a slab of a grid, a chunk of fish, or some whole cases.\n",
        .examples = "  mpirun -n 4 lode-mpi solve gold mine.npy --sweep down --min --path\n"
                    "  mpirun -n 4 lode-mpi solve starry boards.npy --json\n",
        .options = options(),
        .run = run,
    };
}
