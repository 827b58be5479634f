/* lode solve: read a file, check that the solve fits in memory, solve each case, print. */
#include "commands.h"

#include "cells.h"
#include "clock.h"
#include "draw.h"
#include "output_file.h"
#include "resources.h"
#include "solve_result.h"
#include "status_line.h"

#include <math.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* A solve shows its progress once it has run this long, and then updates it this often. */
#define PROGRESS_DELAY 0.5
#define PROGRESS_INTERVAL 0.1
#define LEAST_TO_FORESEE 0.05 /* of the whole; on less, the time left would be a wild guess */

struct job {
    struct solve_request request;
    struct input input;
    lode_solver *solver;
    int64_t *scores; /* a score a case, or the final line of one case */
    size_t *path;
    size_t current; /* the case that the progress is in, */
    size_t parts;   /* out of this many */
    double start_time;
    double progress_time; /* when to show it next */
    bool progress_shown;
};

static int show_progress(void *context, double fraction)
{
    struct job *job = context;
    if (clock_seconds() >= job->progress_time) {
        double done = ((double)job->current + fraction) / (double)job->parts;
        double left = ceil((clock_seconds() - job->start_time) * (1 - done) / done);
        if (done >= LEAST_TO_FORESEE)
            status_line_show("solving: %3.0f%%, about %.0f s left", 100 * done, left);
        else
            status_line_show("solving: %3.0f%%", 100 * done);
        job->progress_time = clock_seconds() + PROGRESS_INTERVAL;
        job->progress_shown = true;
    }
    return 0;
}

static void clear_progress(struct job *job)
{
    if (job->progress_shown)
        status_line_clear();
    job->progress_shown = false;
}

static bool wants_path(const struct solve_request *request)
{
    return request->path || request->draw;
}

static bool goes_down(const struct solve_request *request)
{
    return request->problem == LODE_STARRY || request->sweep == LODE_SWEEP_DOWN;
}

/* The size of one case, and of the answers to it. */
struct extent {
    lode_type type;
    size_t rows, cols;
    size_t steps; /* the most entries of a path */
    size_t line;  /* the entries of the final line */
};

static struct extent extent_of(const struct job *job, size_t i)
{
    if (job->input.problem == LODE_FISHING) {
        const lode_fish *fish = &job->input.fish[i];
        return (struct extent){fish->type, fish->count, 1, fish->count, 0};
    }
    const lode_grid *grid = &job->input.grids[i];
    bool down = goes_down(&job->request);
    return (struct extent){grid->type, grid->rows, grid->cols, down ? grid->rows : grid->cols,
                           down ? grid->cols : grid->rows};
}

/* Raises *scratch to the least that a task needs on a case. */
static lode_status count_scratch(const struct job *job, lode_task task, struct extent extent,
                                 size_t *scratch)
{
    size_t least = 0;
    size_t most = 0;
    lode_status status = lode_memory_needed(job->solver, job->input.problem, task, extent.type,
                                            extent.rows, extent.cols, &least, &most);
    *scratch = max_size(*scratch, least);
    return status;
}

/* Finds out before any solve whether every case can be solved, and allocates the answers. */
static bool prepare(struct job *job, struct error *error)
{
    const struct solve_request *request = &job->request;
    size_t scratch = 0;
    size_t scores = job->input.count;
    size_t steps = 1;
    lode_status status = LODE_OK;
    for (size_t i = 0; i < job->input.count && status == LODE_OK; i++) {
        struct extent extent = extent_of(job, i);
        status = count_scratch(job, wants_path(request) ? LODE_TASK_PATH : LODE_TASK_SCORE, extent,
                               &scratch);
        if (request->final && status == LODE_OK)
            status = count_scratch(job, LODE_TASK_FINAL, extent, &scratch);
        scores = max_size(scores, request->final ? extent.line : 0);
        steps = max_size(steps, wants_path(request) ? extent.steps : 0);
    }
    if (!solve_request_status(request, status, error))
        return false;

    size_t answers = scores * sizeof *job->scores + steps * sizeof *job->path;
    size_t needed = scratch > SIZE_MAX - answers ? SIZE_MAX : scratch + answers;
    if (!fits_in_memory(needed))
        return FAIL(error,
                    "not enough memory: solving %s with kernel '%s' needs %zu MiB beside "
                    "the input, and %zu MiB are available",
                    request->file, request->kernel, (needed >> 20) + 1, memory_available("") >> 20);
    job->scores = calloc(max_size(scores, 1), sizeof *job->scores);
    job->path = calloc(steps, sizeof *job->path);
    return solve_request_status(request, job->scores && job->path ? LODE_OK : LODE_ERROR_MEMORY,
                                error);
}

static struct solve_result result_of(const struct job *job, double seconds)
{
    return (struct solve_result){.decimals = job->input.decimals,
                                 .kernel = lode_last_kernel(job->solver),
                                 .threads = lode_last_threads(job->solver),
                                 .seconds = seconds};
}

/* Scores alone: one call takes all the cases, which share its time equally. */
static bool solve_together(struct job *job, struct error *error)
{
    double start = clock_seconds();
    lode_status status = input_solve(job->solver, &job->input, job->scores);
    struct solve_result result =
        result_of(job, (clock_seconds() - start) / (double)job->input.count);
    clear_progress(job);
    for (size_t i = 0; i < job->input.count && status == LODE_OK && !ferror(stdout); i++) {
        result.score = job->scores[i];
        solve_result_print(&job->request, &result);
    }
    return solve_request_status(&job->request, status, error);
}

static lode_status find_path(struct job *job, size_t i, int64_t *score, size_t *steps)
{
    const struct input *input = &job->input;
    if (input->problem == LODE_FISHING)
        return lode_fishing_path(job->solver, &input->fish[i], score, job->path, steps);
    return input->problem == LODE_GOLD
               ? lode_gold_path(job->solver, &input->grids[i], score, job->path)
               : lode_starry_path(job->solver, &input->grids[i], score, job->path);
}

static lode_status solve_case(struct job *job, size_t i, struct solve_result *result)
{
    const struct solve_request *request = &job->request;
    struct extent extent = extent_of(job, i);
    int64_t score = 0;
    lode_status status = LODE_OK;
    double start = clock_seconds();
    if (request->final) {
        status = lode_gold_final(job->solver, &job->input.grids[i], job->scores);
        score = solve_result_best(job->scores, extent.line, request->goal);
    }
    if (wants_path(request) && status == LODE_OK)
        status = find_path(job, i, &score, &extent.steps);
    *result = result_of(job, clock_seconds() - start);
    result->score = score;
    result->final = job->scores;
    result->final_count = extent.line;
    result->path = job->path;
    result->path_count = extent.steps;
    return status;
}

static void draw_on_terminal(const struct drawing *drawing)
{
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    const char *plain = getenv("NO_COLOR");
    draw_text(stdout, drawing, size.ws_col ? size.ws_col : 80, !plain || !*plain);
}

static bool solve_in_turn(struct job *job, struct error *error)
{
    const struct solve_request *request = &job->request;
    bool terminal = isatty(STDOUT_FILENO);
    bool sketch = terminal && request->path && !request->json && request->problem != LODE_FISHING;
    job->parts = job->input.count;
    for (size_t i = 0; i < job->input.count && !ferror(stdout); i++) {
        job->current = i;
        struct solve_result result;
        lode_status status = solve_case(job, i, &result);
        clear_progress(job);
        if (!solve_request_status(request, status, error))
            return false;
        struct drawing drawing = {
            .problem = request->problem,
            .grid = request->problem == LODE_FISHING ? NULL : &job->input.grids[i],
            .decimals = result.decimals,
            .down = goes_down(request),
            .path = job->path,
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

static bool solve_file(struct job *job, struct error *error)
{
    const struct solve_request *request = &job->request;
    if ((request->draw && !output_check(request->draw, error)) ||
        !input_read(request->file, request->problem, &request->read, &job->input, error))
        return false;
    if (request->draw && job->input.count > 1)
        return FAIL(error, "--draw takes one grid, and %s holds %zu", request->file,
                    job->input.count);
    solve_request_pin(job->solver, request->problem, input_items(&job->input));
    if (!prepare(job, error))
        return false;
    job->start_time = clock_seconds();
    job->progress_time = job->start_time + PROGRESS_DELAY;
    if (isatty(STDERR_FILENO))
        lode_set_progress(job->solver, show_progress, job);
    return request->final || wants_path(request) ? solve_in_turn(job, error)
                                                 : solve_together(job, error);
}

static enum exit_status run_solve(const struct arguments *arguments, struct error *error)
{
    struct job job = {.parts = 1};
    if (!solve_request_parse(arguments, &job.request, error))
        return EXIT_CANNOT;
    job.solver = solve_request_solver(&job.request, error);
    bool good = job.solver && solve_file(&job, error);
    free(job.scores);
    free(job.path);
    input_free(&job.input);
    lode_solver_free(job.solver);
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
