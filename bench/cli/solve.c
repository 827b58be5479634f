/* lode solve: read a file, check that the solve fits in memory, solve each case, print. */
#include "commands.h"

#include "clock.h"
#include "draw.h"
#include "float_scores.h"
#include "internal.h"
#include "mapped_file.h"
#include "overwrite.h"
#include "placement.h"
#include "progress.h"
#include "resources.h"
#include "solve_result.h"

#include <math.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* A solve shows its progress once it has run this long, and then updates it this often. */
#define PROGRESS_DELAY 0.5
#define PROGRESS_INTERVAL 0.1
#define LEAST_TO_FORESEE 0.05 /* of the whole; on less, the time left would be a wild guess */

struct solving {
    struct solve_request request;
    struct input input;
    struct answer answer;
    size_t current; /* the case that the progress is in, */
    size_t parts;   /* out of this many */
    double start_time;
    double progress_time; /* when to show it next */
};

static int show_progress(void *context, double fraction)
{
    struct solving *solving = context;
    if (clock_seconds() >= solving->progress_time) {
        double done = ((double)solving->current + fraction) / (double)solving->parts;
        double left = ceil((clock_seconds() - solving->start_time) * (1 - done) / done);
        if (done >= LEAST_TO_FORESEE)
            progress_show("solving: %3.0f%%, about %.0f s left", 100 * done, left);
        else
            progress_show("solving: %3.0f%%", 100 * done);
        solving->progress_time = clock_seconds() + PROGRESS_INTERVAL;
    }
    return 0;
}

static void pin_threads(const struct call *call, const struct input *input)
{
    if (!solver_gains_by_pinning(call->solver, input->problem->id, input_items(input)))
        return;
    struct placement plan;
    placement_default(&plan);
    /* Without memory for the list the threads run unpinned, and give the same answer. */
    (void)lode_set_cpus(call->solver, plan.cpus, (size_t)plan.count);
}

/* Finds out before any solve whether every case can be solved, and allocates the answers. */
static bool prepare(struct solving *solving, struct error *error)
{
    const struct solve_request *request = &solving->request;
    const struct input *input = &solving->input;
    struct call call = request->call;
    size_t scratch = 0, answers = input->count * sizeof *solving->answer.scores;
    lode_status status = LODE_OK;
    for (size_t task = 0; task < request->task_count; task++) {
        call.task = request->tasks[task];
        answers += answer_bytes(&call, input);
        const lode_grid *asked = NULL; /* a case that lies within this one needs no more */
        for (size_t i = 0; i < input->count && status == LODE_OK; i++) {
            const lode_grid *grid = &input->grids[i];
            if (asked && grid->rows <= asked->rows && grid->cols <= asked->cols)
                continue;
            asked = !asked || grid->rows * grid->cols >= asked->rows * asked->cols ? grid : asked;
            size_t least = 0, most = 0;
            status = lode_memory_needed(call.solver, input->problem->id, call.task, grid->type,
                                        grid->rows, grid->cols, &least, &most);
            scratch = max_size(scratch, least);
        }
    }
    if (!solve_request_status(request, status, error))
        return false;

    size_t needed = scratch > SIZE_MAX - answers ? SIZE_MAX : scratch + answers;
    if (!fits_in_memory(needed))
        return FAIL(error,
                    "not enough memory: solving %s with kernel '%s' needs %zu MiB beside "
                    "the input, and %zu MiB are available",
                    request->file, call.kernel, (needed >> 20) + 1, memory_available("") >> 20);
    for (size_t task = 0; task < request->task_count && status == LODE_OK; task++) {
        call.task = request->tasks[task];
        status = answer_allocate(&solving->answer, &call, input) ? LODE_OK : LODE_ERROR_MEMORY;
    }
    return solve_request_status(request, status, error);
}

static void draw_on_terminal(const struct drawing *drawing)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    const char *plain = getenv("NO_COLOR");
    draw_text(stdout, drawing, size.ws_col ? size.ws_col : 80, !plain || !*plain);
}

/* Fails at the first cell that liblode refuses. */
static bool check_cells(const struct solving *solving, struct error *error)
{
    const struct input *input = &solving->input;
    const bool smallest = solving->request.call.workload.goal == LODE_MIN;
    for (const lode_grid *grid = input->grids; grid < input->grids + input->count; grid++) {
        for (size_t i = 0; i < grid->rows * grid->cols; i++) {
            const double cell = cell_value(grid->cells, grid->type, i);
            char batch[32] = "";
            if (!cell_is_invalid(cell, smallest))
                continue;
            if (input->count > 1)
                snprintf(batch, sizeof batch, "%td, ", grid - input->grids);
            const char *file = solving->request.file;
            return FAIL(error, "%s: element [%s%zu, %zu]%s is %s; %s",
                        strcmp(file, "-") ? file : "<stdin>", batch, i / grid->cols, i % grid->cols,
                        solving->request.read.columns.count ? " of the chosen columns" : "",
                        isnan(cell) ? "NaN"
                        : smallest  ? "-inf"
                                    : "inf",
                        wall_advice(&solving->request));
        }
    }
    return true;
}

/* Solves, draws and prints one case, or for scores alone any number. */
static bool solve_cases(struct solving *solving, const struct input *cases, struct error *error)
{
    const struct solve_request *request = &solving->request;
    struct answer *answer = &solving->answer;
    const struct call *call = &request->call;
    double start = clock_seconds();
    lode_status status = solve_request_run(request, cases, answer);
    const struct solve_result result = {
        .answer = *answer,
        .count = cases->count,
        .width = workload_width(&call->workload, cases->grids),
        .type = cases->grids->type,
        .decimals = cases->decimals,
        .seconds = clock_seconds() - start,
        .threads = lode_last_threads(call->solver),
    };
    progress_clear();
    const struct drawing drawing = {
        .problem = cases->problem,
        .grid = cases->grids,
        .decimals = cases->decimals,
        .down = workload_goes_down(&call->workload),
        .path = answer->path,
        .score = answer->scores[0],
    };
    if (!mapped_file_check(cases->file, error) ||
        (status == LODE_ERROR_VALUE && !check_cells(solving, error)) ||
        !solve_request_status(request, status, error) ||
        (request->draw && !draw_svg(request->draw, &drawing, error)))
        return false;
    solve_result_print(request, &result);
    if (request->path && !request->json && !cases->colours && isatty(STDOUT_FILENO))
        draw_on_terminal(&drawing);
    return true;
}

static bool solve_file(struct solving *solving, struct error *error)
{
    const struct solve_request *request = &solving->request;
    static const struct file_kind drawing = {"a drawing of lode solve",
                                             .start = "^<svg [^>]*>\n<title>[^<]*: score "};
    protect_input(request->file);
    if (!claim_output(request->draw, &drawing, error) ||
        !input_read(request->file, request->call.workload.problem, &request->read, &solving->input,
                    error))
        return false;
    if (request->draw && solving->input.count > 1)
        return FAIL(error, "--draw takes one grid, and %s holds %zu", request->file,
                    solving->input.count);
    pin_threads(&request->call, &solving->input);
    if (!prepare(solving, error))
        return false;
    size_t steps = 0;
    for (size_t i = 0; i < solving->input.count; i++)
        steps = max_size(steps, workload_steps(&request->call.workload, &solving->input.grids[i]));
    solve_result_tell_rounding(request, solving->input.rounded_to, steps);
    solving->start_time = clock_seconds();
    solving->progress_time = solving->start_time + PROGRESS_DELAY;
    if (isatty(STDERR_FILENO))
        lode_set_progress(request->call.solver, show_progress, solving);
    if (request->tasks[0] == LODE_TASK_SCORE)
        return solve_cases(solving, &solving->input, error);
    bool good = true;
    solving->parts = solving->input.count;
    for (; good && solving->current < solving->parts && !ferror(stdout); solving->current++) {
        const struct input one = input_case(&solving->input, solving->current);
        good = solve_cases(solving, &one, error);
    }
    return good;
}

static enum exit_status run_solve(const struct arguments *arguments, struct error *error)
{
    struct solving solving = {.parts = 1};
    if (!solve_request_parse(arguments, &solving.request, error))
        return EXIT_CANNOT;
    struct call *call = &solving.request.call;
    bool good = solve_request_status(&solving.request, call_open(call), error) &&
                solve_file(&solving, error);
    answer_free(&solving.answer);
    input_free(&solving.input);
    call_close(call);
    return good ? EXIT_GOOD : EXIT_CANNOT;
}

const struct command solve_command = {
    .name = "solve",
    .operands = "PROBLEM FILE",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "print the best score of each case in a file",
    .description = "Prints the best score of each case in FILE, one per line. PROBLEM is gold, "
                   "fishing or starry.\n"
                   "FILE is text, CSV, nested lists, a NumPy .npy array or a PGM image; - is "
                   "standard input.\n",
    .examples = "  lode solve gold mine.csv\n"
                "  lode solve gold photo.pgm --sweep down --min --draw seam.svg\n"
                "  lode solve starry board.txt --path\n"
                "  echo '[(0, 3), (1, 5), (1, 7)]' | lode solve fishing - --path --json\n",
    .options = solve_options,
    .run = run_solve,
};
