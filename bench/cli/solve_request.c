#include "solve_request.h"

#include "kernel_table.h"
#include "reading.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const struct option_spec solve_options[] = {
    {"kernel", "K", "auto (the default), or a kernel that 'lode info' lists", 0},
    {"threads", "N", "use up to N threads (default: chosen from the input's size)", 0},
    {"sweep", "right|down", "gold: go left to right (the default) or top to bottom", 0},
    {"min", NULL, "gold: find the smallest sum", 0},
    {"final", NULL, "gold: print the best score for each cell of the last column or row", 0},
    {"path", NULL, "also print an optimal path, or the fish caught, counting from 0", 0},
    {"json", NULL, "print one JSON object per case: score, kernel, threads and seconds", 0},
    {"draw", "FILE.svg", "draw the grid as a heat map with an optimal path on it", 0},
    FORCE_OPTION,
    READING_OPTIONS,
    {NULL, NULL, NULL, 0},
};

static bool names_other_picture(const char *path)
{
    static const char *const others[] = {".png", ".jpg",  ".jpeg", ".gif", ".bmp", ".webp",
                                         ".tif", ".tiff", ".pgm",  ".ppm", ".pdf", ".eps"};
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < sizeof others / sizeof *others; i++) {
        if (strcasecmp(extension, others[i]) == 0)
            return true;
    }
    return false;
}

static bool check_fit(const struct arguments *arguments, const struct solve_request *request,
                      struct error *error)
{
    const struct workload *workload = &request->call.workload;
    const struct problem *problem = workload->problem;
    bool goes_that_way = !problem->has_colours && workload->sweep == LODE_SWEEP_DOWN;
    const char *gold_only[] = {"sweep", "min", "final", NULL};
    const char *given = option_first_given(arguments, gold_only + goes_that_way);
    if (given && !problem->has_sweeps)
        return FAIL(error, "--%s is for gold only", given);
    if (!problem->solve[request->tasks[0]] ||
        !problem->solve[request->tasks[request->task_count - 1]])
        return FAIL(error, "%s cannot give that path or final line", problem->name);
    if (request->draw && problem->has_colours)
        return FAIL(error, "--draw is for gold and starry; --path lists the fish caught");
    if (request->draw && strcmp(request->draw, "-") == 0)
        return FAIL(error, "--draw needs a file, since the score goes to standard output");
    if (request->draw && names_other_picture(request->draw))
        return FAIL(error, "--draw writes SVG, so '%s' needs to end in .svg", request->draw);
    return true;
}

/* How much a solve needs may depend on the data. It is refused before the system has to kill it. */
static size_t refused_bytes;

static void *allocate_what_fits(void *context, size_t bytes)
{
    (void)context;
    void *block = fits_in_memory(bytes) ? malloc(bytes) : NULL;
    refused_bytes = block ? 0 : bytes;
    return block;
}

static void release(void *context, void *block)
{
    (void)context;
    free(block);
}

bool solve_request_parse(const struct arguments *arguments, struct solve_request *request,
                         struct error *error)
{
    const struct problem *problem = NULL;
    int sweep = LODE_SWEEP_RIGHT;
    uint64_t threads = 0;
    if (!problem_parse("PROBLEM", arguments->operands[0], &problem, error) ||
        !option_choice(arguments, "--sweep", sweep_names, &sweep, error) ||
        !option_whole(arguments, "--threads", 1, LODE_MAX_THREADS, &threads, error))
        return false;
    lode_goal goal = option_value(arguments, "min") ? LODE_MIN : LODE_MAX;
    *request = (struct solve_request){
        .file = arguments->operands[1],
        .call = {.workload = {problem, .sweep = (lode_sweep)sweep, .goal = goal},
                 .kernel = option_or(arguments, "kernel", "auto"),
                 .threads = (int)threads,
                 .allocator = {allocate_what_fits, release, NULL}},
        .final = option_value(arguments, "final") != NULL,
        .path = option_value(arguments, "path") != NULL,
        .json = option_value(arguments, "json") != NULL,
        .draw = option_value(arguments, "draw"),
    };
    if (request->final)
        request->tasks[request->task_count++] = LODE_TASK_FINAL;
    if (request->path || request->draw)
        request->tasks[request->task_count++] = LODE_TASK_PATH;
    if (request->task_count == 0) /* either of those comes with its score */
        request->tasks[request->task_count++] = LODE_TASK_SCORE;
    return reading_parse(arguments, &request->read, error) && check_fit(arguments, request, error);
}

lode_status solve_request_run(const struct solve_request *request, const struct input *cases,
                              struct answer *answer)
{
    struct call call = request->call;
    lode_status status = LODE_OK;
    for (size_t i = 0; i < request->task_count && status == LODE_OK; i++) {
        call.task = request->tasks[i];
        status = call_run(&call, cases, answer);
        if (call.task == LODE_TASK_FINAL)
            answer->scores[0] = line_best(
                answer->line, workload_width(&call.workload, cases->grids), call.workload.goal);
    }
    return status;
}

const char *wall_advice(const struct solve_request *request)
{
    return request->call.workload.goal == LODE_MIN ? "with --min a wall is inf"
                                                   : "a wall is -inf, or inf with --min";
}

bool solve_request_status(const struct solve_request *request, lode_status status,
                          struct error *error)
{
    const struct problem *problem = request->call.workload.problem;
    const char *name = request->call.kernel;
    const struct kernel *kernel = NULL;
    switch (status) {
    case LODE_OK:
        return true;
    case LODE_ERROR_UNKNOWN_KERNEL:
        return FAIL(error, "unknown kernel '%s' ('lode info' lists them)", name);
    case LODE_ERROR_CPU:
        return FAIL(error,
                    "this CPU lacks the instructions of kernel '%s' ('lode info' lists "
                    "those that it runs)",
                    name);
    case LODE_ERROR_UNSUPPORTED:
        kernel = kernel_find(problem->id, name);
        if (kernel && kernel->role == KERNEL_RUNG && !problem->has_sweeps)
            return FAIL(error, "kernel '%s' is a teaching rung: it gives only the score, of %s",
                        name,
                        problem->has_colours ? "fish with 32-bit values" : "at most 4096 rows");
        if (kernel && kernel->role == KERNEL_RUNG)
            return FAIL(error,
                        "kernel '%s' is a teaching rung: it gives only the largest score, "
                        "with --sweep %s, of cells from 0 to 255",
                        name, kernel_sweeps(kernel, LODE_SWEEP_DOWN) ? "down" : "right");
        return FAIL(error, "kernel '%s' does not take this %s input", name, problem->name);
    case LODE_ERROR_VALUE:
        return FAIL(error, "%s: a cell is NaN or the wrong infinity; %s", request->file,
                    wall_advice(request));
    case LODE_ERROR_MEMORY:
        if (refused_bytes == 0)
            return FAIL(error, "not enough memory to solve %s", request->file);
        return FAIL(error, "not enough memory: solving %s needs at least %zu MiB more",
                    request->file, (refused_bytes >> 20) + 1);
    default:
        return FAIL(error, "cannot solve %s: %s", request->file, lode_status_text(status));
    }
}
