/* lode-mpi solve: every rank reads and solves its own share of a file, and the root prints. */
#include "mpi_commands.h"

#include "npy.h"
#include "solve_result.h"
#include "split.h"

#include <stdlib.h>
#include <string.h>

/* ---- Reading. Like solving, it is collective. ---- */

/* `form` gives the slab's decimals and floats. */
static bool read_share(struct rank_call *local, const struct npy_file *file, uint64_t scale,
                       struct npy_slab form, struct scale_advice *advice, struct error *error)
{
    const struct share *share = &local->share;
    struct npy_slab slab = {share->first_case, share->cases, share->top,    share->left,
                            share->rows,       share->cols,  form.decimals, form.floats};
    input_free(&local->input);
    *advice = (struct scale_advice){false, MAX_SCALE};
    return share->cases == 0 || npy_read_slab(file, slab, scale, &local->input, advice, error);
}

/* Floats become whole numbers with the same decimals and scale on every rank, or stay on all. */
static bool read_shares(struct rank_call *local, const struct npy_file *file,
                        struct read_options options, struct error *error)
{
    struct ranks *ranks = local->ranks;
    struct scale_advice advice;
    const bool may_keep = file->header.kind == 'f' && takes_floats(file->problem, &options);
    struct npy_slab form = {.floats = may_keep ? TRIES_DECIMALS : NEEDS_DECIMALS};
    bool fine = read_share(local, file, options.scale, form, &advice, error);
    form.decimals = (int)ranks_largest(ranks, local->input.decimals);
    if (fine && local->input.decimals != form.decimals)
        fine = read_share(local, file, options.scale, form, &advice, error);
    if (!ranks_agree(ranks, fine || advice.needed, error))
        return false;
    if (ranks_agree(ranks, fine, error))
        return true;
    if (may_keep) {
        local->call.workload.type = npy_float_type(&file->header);
        form = (struct npy_slab){.floats = KEEPS_FLOATS};
        return rank_call_fits(local, local->call.workload.type, error) &&
               ranks_agree(ranks, read_share(local, file, 0, form, &advice, error), error);
    }
    uint64_t finest = (uint64_t)-ranks_largest(ranks, -(double)advice.finest);
    return options.auto_scale
               ? read_shares(local, file, (struct read_options){.scale = finest}, error)
               : suggest_scale(error, finest);
}

static bool load(struct rank_call *local, const struct npy_file *file,
                 const struct solve_request *request, size_t halo, struct error *error)
{
    struct ranks *ranks = local->ranks;
    const struct npy_header *header = &file->header;
    /* One name may be different files on different nodes. */
    if (!ranks_have_same(ranks, header->count) || !ranks_have_same(ranks, header->rows) ||
        !ranks_have_same(ranks, header->cols) || !ranks_have_same(ranks, header->data_bytes))
        return FAIL(error, "%s is not the same array on every rank", file->name);
    if (!npy_check_shape(file, &request->read, error))
        return false;
    struct workload *whole = &local->call.workload;
    whole->count = header->count;
    whole->rows = header->rows;
    whole->cols = whole->problem->has_colours ? 1 : header->cols;
    local->share = share_plan(whole, halo, ranks->rank, ranks->size);
    if (!rank_call_fits(local, LODE_U8, error) || !read_shares(local, file, request->read, error))
        return false;
    uint64_t rounded_to = (uint64_t)ranks_largest(ranks, (double)local->input.rounded_to);
    if (ranks->rank == ROOT) {
        const lode_grid shape = {.rows = whole->rows, .cols = whole->cols};
        solve_result_tell_rounding(request, rounded_to, workload_steps(whole, &shape));
    }
    return true;
}

/* ---- Solving. The root always has a share, so it knows the kernel and the decimals. ---- */

/* Makes the rank's own answer, with `width` scores of a line and `steps` of a path for each case.
 */
static lode_status solve_own_cases(struct rank_call *local, const struct solve_request *request,
                                   size_t width, size_t steps)
{
    size_t cases = local->share.cases;
    struct answer *own = &local->answer;
    own->scores = calloc(cases + 1, sizeof *own->scores);
    own->line = calloc(cases * width + 1, sizeof *own->line);
    own->path = calloc(cases * steps + 1, sizeof *own->path);
    if (!own->scores || !own->line || !own->path)
        return LODE_ERROR_MEMORY;
    if (cases && request->tasks[0] == LODE_TASK_SCORE)
        return solve_request_run(request, &local->input, own);
    lode_status status = LODE_OK;
    for (size_t i = 0; i < cases && status == LODE_OK; i++) {
        const struct input one = input_case(&local->input, i);
        struct answer answer = {own->scores + i, own->line + i * width, own->path + i * steps,
                                steps};
        status = solve_request_run(request, &one, &answer);
        own->steps = answer.steps; /* only Fishing's varies, and that has one case */
    }
    return status;
}

static bool solve_whole_cases(struct rank_call *local, const struct solve_request *request,
                              struct solve_result *result, struct error *error)
{
    struct ranks *ranks = local->ranks;
    const struct workload *whole = &local->call.workload;
    const lode_grid shape = {.rows = whole->rows, .cols = whole->cols};
    size_t width = request->final ? workload_width(whole, &shape) : 0;
    size_t steps = request->path ? workload_steps(whole, &shape) : 0;
    lode_status status = solve_own_cases(local, request, width, steps);
    if (!ranks_agree(ranks, solve_request_status(request, status, error), error))
        return false;
    const struct answer *own = &local->answer;
    struct answer *all = &result->answer;
    result->count = whole->count;
    result->width = width;
    all->steps = own->steps;
    size_t entry = local->share.cases * sizeof(int64_t); /* the bytes of one entry of every case */
    all->scores = ranks_gather(ranks, own->scores, entry, NULL, error);
    all->line = all->scores ? ranks_gather(ranks, own->line, entry * width, NULL, error) : NULL;
    all->path = all->line ? ranks_gather(ranks, own->path, entry * steps, NULL, error) : NULL;
    return all->path != NULL;
}

static bool solve_split_case(struct rank_call *local, const struct solve_request *request,
                             size_t index, struct answer *answer, struct error *error)
{
    if (local->share.split == SPLIT_FISH)
        return chunks_score(local, answer->scores, error) &&
               (!request->path || chunks_path(local, answer, error));
    if (!slabs_score(local, index, answer->scores, error))
        return false;
    if (request->final) {
        const struct slab *slab = &local->share.slab;
        answer->line = ranks_gather(local->ranks, local->line + slab->before,
                                    slab->owned * sizeof *local->line, NULL, error);
        if (!answer->line)
            return false;
    }
    return !request->path || slabs_path(local, index, answer, error);
}

/* Times and prints a split case, or all the whole ones at once. */
static bool solve_and_print(struct rank_call *local, const struct solve_request *request,
                            size_t index, struct error *error)
{
    struct ranks *ranks = local->ranks;
    int64_t score = 0;
    struct solve_result result = {.answer.scores = &score,
                                  .count = 1,
                                  .width = local->share.slab.width,
                                  .type = local->call.workload.type,
                                  .decimals = local->input.decimals,
                                  .ranks = ranks->size};
    /* The ranks finish reading at different times, and that is no part of the solve. */
    MPI_Barrier(ranks->comm);
    double start = MPI_Wtime();
    bool fine = local->share.split == SPLIT_CASES
                    ? solve_whole_cases(local, request, &result, error)
                    : solve_split_case(local, request, index, &result.answer, error);
    result.seconds = ranks_largest(ranks, MPI_Wtime() - start);
    result.threads = (int)ranks_largest(ranks, lode_last_threads(local->call.solver));
    if (fine && ranks->rank == ROOT)
        solve_result_print(request, &result);
    if (result.answer.scores == &score)
        result.answer.scores = NULL;
    answer_free(&result.answer);
    return fine;
}

static bool solve_file(struct rank_call *local, const struct solve_request *request, size_t halo,
                       struct error *error)
{
    const struct workload *whole = &local->call.workload;
    struct npy_file file;
    bool fine =
        ranks_agree(local->ranks, npy_open(&file, request->file, whole->problem, error), error) &&
        load(local, &file, request, halo, error);
    npy_close(&file);
    if (local->share.split == SPLIT_CASES)
        return fine && solve_and_print(local, request, 0, error);
    fine = fine && slabs_prepare(local, request->path, error);
    for (size_t i = 0; fine && i < whole->count; i++)
        fine = solve_and_print(local, request, i, error);
    return fine;
}

/* ---- The command ---- */

static bool read_request(const struct arguments *arguments, struct solve_request *request,
                         uint64_t *halo, struct error *error)
{
    if (!solve_request_parse(arguments, request, error))
        return false;
    if (chosen_tail(&request->read.columns) != 1)
        return FAIL(error, "the ranks read whole rows, so --columns can only be 1-");
    if (request->draw)
        return FAIL(error, "--draw needs the whole grid in one process: use 'lode solve --draw'");
    if (strcmp(request->file, "-") == 0)
        return FAIL(error, "every rank reads its own share, so FILE must be a .npy file that all "
                           "of them can open, not standard input");
    if (option_value(arguments, "halo") &&
        distribution_of(request->call.workload.problem).split != SPLIT_SLABS)
        return FAIL(error, "--halo is for gold only");
    return option_whole(arguments, "--halo", 1, MAX_HALO, halo, error);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct ranks world = ranks_of(MPI_COMM_WORLD);
    struct solve_request request;
    uint64_t halo = 0;
    if (!read_request(arguments, &request, &halo, error))
        return EXIT_CANNOT; /* on every rank, as they have the same arguments */
    struct rank_call local = {.ranks = &world, .call = request.call};
    bool fine = solve_request_status(&request, rank_call_open(&local), error);
    request.call = local.call;
    fine = ranks_agree(&world, fine, error) && solve_file(&local, &request, halo, error);
    rank_call_close(&local);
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
        if (strcmp(name, "draw") == 0 || strcmp(name, "force") == 0 ||
            strcmp(name, "header") == 0 || strcmp(name, "decimal") == 0)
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
