/* lode solve: read a file, check that the solve fits in memory, solve each case, print. */
#include "commands.h"

#include "clock.h"
#include "draw.h"
#include "output_file.h"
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

/* The tasks that each case needs, in the order that they run. A path comes with its score. */
static size_t list_tasks(const struct solve_request *request, lode_task tasks[2])
{
    size_t count = 0;
    if (request->final)
        tasks[count++] = LODE_TASK_FINAL;
    if (request->path || request->draw)
        tasks[count++] = LODE_TASK_PATH;
    if (count == 0)
        tasks[count++] = LODE_TASK_SCORE;
    return count;
}

/* Finds out before any solve whether every case can be solved, and allocates the answers. */
static bool prepare(struct solving *solving, struct error *error)
{
    const struct solve_request *request = &solving->request;
    const struct input *input = &solving->input;
    struct call call = request->call;
    lode_task tasks[2];
    size_t task_count = list_tasks(request, tasks);
    size_t scratch = 0, answers = input->count * sizeof *solving->answer.scores;
    lode_status status = LODE_OK;
    for (size_t task = 0; task < task_count; task++) {
        call.task = tasks[task];
        answers += answer_bytes(&call, input);
        for (size_t i = 0; i < input->count && status == LODE_OK; i++) {
            const lode_grid *grid = &input->grids[i];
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
    for (size_t task = 0; task < task_count && status == LODE_OK; task++) {
        call.task = tasks[task];
        status = answer_allocate(&solving->answer, &call, input) ? LODE_OK : LODE_ERROR_MEMORY;
    }
    return solve_request_status(request, status, error);
}

/* Runs the request's tasks on some of the cases, which share the time equally. */
static bool solve_cases(struct solving *solving, const struct input *cases,
                        struct solve_result *result, struct error *error)
{
    struct call call = solving->request.call;
    struct answer *answer = &solving->answer;
    size_t width = workload_width(&call.workload, cases->grids);
    lode_task tasks[2];
    lode_status status = LODE_OK;
    double start = clock_seconds();
    for (size_t i = 0, count = list_tasks(&solving->request, tasks); i < count && !status; i++) {
        call.task = tasks[i];
        status = call_run(&call, cases, answer);
        if (call.task == LODE_TASK_FINAL)
            answer->scores[0] = line_best(answer->line, width, call.workload.goal);
    }
    *result = (struct solve_result){
        .seconds = (clock_seconds() - start) / (double)cases->count,
        .score = answer->scores[0],
        .decimals = cases->decimals,
        .final = answer->line,
        .final_count = width,
        .path = answer->path,
        .path_count = answer->steps,
        .kernel = lode_last_kernel(call.solver),
        .threads = lode_last_threads(call.solver),
    };
    progress_clear();
    return solve_request_status(&solving->request, status, error);
}

/* Scores alone: one call takes all the cases. */
static bool solve_together(struct solving *solving, struct error *error)
{
    struct solve_result result;
    if (!solve_cases(solving, &solving->input, &result, error))
        return false;
    for (size_t i = 0; i < solving->input.count && !ferror(stdout); i++) {
        result.score = solving->answer.scores[i];
        solve_result_print(&solving->request, &result);
    }
    return true;
}

static void draw_on_terminal(const struct drawing *drawing)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    const char *plain = getenv("NO_COLOR");
    draw_text(stdout, drawing, size.ws_col ? size.ws_col : 80, !plain || !*plain);
}

static bool solve_in_turn(struct solving *solving, struct error *error)
{
    const struct solve_request *request = &solving->request;
    bool terminal = isatty(STDOUT_FILENO);
    bool sketch = terminal && request->path && !request->json && !solving->input.colours;
    solving->parts = solving->input.count;
    for (size_t i = 0; i < solving->input.count && !ferror(stdout); i++) {
        solving->current = i;
        struct solve_result result;
        const struct input one = input_case(&solving->input, i);
        if (!solve_cases(solving, &one, &result, error))
            return false;
        struct drawing drawing = {
            .problem = one.problem,
            .grid = one.grids,
            .decimals = result.decimals,
            .down = workload_goes_down(&request->call.workload),
            .path = result.path,
            .score = result.score,
        };
        if (request->draw && !draw_svg(request->draw, &drawing, error))
            return false;
        solve_result_print(request, &result);
        if (sketch)
            draw_on_terminal(&drawing);
    }
    return true;
}

static bool solve_file(struct solving *solving, struct error *error)
{
    const struct solve_request *request = &solving->request;
    if ((request->draw && !output_check(request->draw, error)) ||
        !input_read(request->file, request->call.workload.problem, &request->read, &solving->input,
                    error))
        return false;
    if (request->draw && solving->input.count > 1)
        return FAIL(error, "--draw takes one grid, and %s holds %zu", request->file,
                    solving->input.count);
    solve_request_pin(&request->call, input_items(&solving->input));
    if (!prepare(solving, error))
        return false;
    solving->start_time = clock_seconds();
    solving->progress_time = solving->start_time + PROGRESS_DELAY;
    if (isatty(STDERR_FILENO))
        lode_set_progress(request->call.solver, show_progress, solving);
    return solving->answer.line || solving->answer.path ? solve_in_turn(solving, error)
                                                        : solve_together(solving, error);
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
    .description = "Prints the best score of each case in FILE, one a line. PROBLEM is gold, "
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
