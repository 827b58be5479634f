#include "bench_request.h"

#include "export.h"
#include "fill.h"
#include "gen.h"
#include "io.h"
#include "kernel_table.h"
#include "output_file.h"
#include "reading.h"
#include "words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* ---- The workload ---- */

static const char *first_given(const struct arguments *arguments, const char *const *names)
{
    while (*names && !option_value(arguments, *names))
        names++;
    return *names;
}

/* A file's name goes into case names, and from there into pages and spreadsheets. */
static void label_file(const char *path, char *label, size_t size)
{
    snprintf(label, size, "file:%s", strcmp(path, "-") == 0 ? "stdin" : basename(path));
    for (char *letter = label + strlen("file:"); *letter; letter++) {
        if (!isalnum((unsigned char)*letter) && !strchr("._-", *letter))
            *letter = '_';
    }
}

static bool read_file(const struct arguments *arguments, struct bench_request *request,
                      struct error *error)
{
    const char *path = option_value(arguments, "input");
    const char *other =
        first_given(arguments, (const char *[]){"size", "pattern", "cells", "count", NULL});
    if (other)
        return FAIL(error, "--%s describes a generated input, so it cannot go with --input", other);
    struct read_options options = {0};
    if (!reading_parse(arguments, &options, error))
        return false;

    struct workload *workload = &request->workload;
    struct input *file = &request->file;
    if (!input_read(path, workload->problem, &options, file, error))
        return false;
    if (input_items(file) == 0)
        return FAIL(error, "%s holds nothing to time", path);
    label_file(path, request->file_label, sizeof request->file_label);
    workload->pattern = request->file_label;
    workload->count = file->count;
    /* Of cases that differ in shape, the largest speaks for all. */
    for (size_t i = 0; i < file->count; i++) {
        lode_grid shape = file->grids
                              ? file->grids[i]
                              : (lode_grid){NULL, file->fish[i].type, file->fish[i].count, 1, 1};
        if (shape.rows * shape.cols > workload->rows * workload->cols) {
            workload->rows = shape.rows;
            workload->cols = shape.cols;
            workload->type = shape.type;
        }
    }
    return true;
}

static bool read_generated(const struct arguments *arguments, struct workload *workload,
                           struct error *error)
{
    static const char *const usual_sizes[] = {"4096x4096", "16777216", "512x512"};
    const char *size = option_or(arguments, "size", usual_sizes[workload->problem]);
    workload->pattern = option_or(arguments, "pattern", "uniform");
    int type = (int)gen_narrowest_type(workload->pattern);
    uint64_t grids = 1;
    if (!parse_size("--size", size, workload->problem, &workload->rows, &workload->cols, error) ||
        !option_choice(arguments, "--cells", type_names, &type, error) ||
        !option_whole(arguments, "--count", 1, 100000000, &grids, error))
        return false;
    workload->type = (lode_type)type;
    workload->count = grids;
    return workload_check(workload, error);
}

static bool read_workload(const struct arguments *arguments, struct bench_request *request,
                          struct error *error)
{
    const char *input = option_value(arguments, "input");
    if (!reading_has_input(arguments, error))
        return false;
    const char *given =
        first_given(arguments, (const char *[]){"input", "size", "pattern", "cells", "count",
                                                "sweep", "min", "path", NULL});
    request->own_workload = given != NULL;
    if (!given)
        return true;
    bool ladder = request->suite == SUITE_LADDER;
    if (!request->choices.one_problem && !ladder)
        return FAIL(error, "--%s needs a PROBLEM: gold, fishing or starry", given);

    struct workload *workload = &request->workload;
    workload->problem = request->choices.problem;
    given = first_given(arguments, (const char *[]){"sweep", "min", NULL});
    if (given && workload->problem != LODE_GOLD)
        return FAIL(error, "--%s is for gold only", given);
    int index = ladder && workload->problem == LODE_GOLD ? LODE_SWEEP_DOWN : LODE_SWEEP_RIGHT;
    if (!option_choice(arguments, "--sweep", sweep_names, &index, error))
        return false;
    workload->sweep = (lode_sweep)index;
    workload->goal = option_value(arguments, "min") ? LODE_MIN : LODE_MAX;
    request->path = option_value(arguments, "path") != NULL;
    if (!(input ? read_file(arguments, request, error)
                : read_generated(arguments, workload, error)))
        return false;
    return !request->path || workload->count == 1 ||
           FAIL(error, "--path times one case, and this input has %zu", workload->count);
}

/* ---- Kernels and threads ---- */

/* The name is kept from the table, which outlives the option's copy. */
static bool add_kernel(struct bench_request *request, const char *name, struct error *error)
{
    struct choices *choices = &request->choices;
    const struct kernel *kernel = NULL;
    for (int problem = LODE_GOLD; problem <= LODE_STARRY && !kernel; problem++) {
        if (!choices->one_problem || problem == (int)choices->problem)
            kernel = kernel_find((lode_problem)problem, name);
    }
    if (!kernel)
        return FAIL(error, "%s has no kernel '%s' (see 'lode info')",
                    choices->one_problem ? problem_names[choices->problem] : "lode", name);
    if (!kernel_runs_here(kernel))
        return FAIL(error, "this CPU lacks the instructions of the kernel %s", name);
    const struct workload *workload = &request->workload;
    if (request->own_workload &&
        !kernel_takes(kernel, request->path ? LODE_TASK_PATH : LODE_TASK_SCORE, workload->type,
                      workload->rows, workload->sweep, workload->goal))
        return FAIL(error, "the kernel %s does not take %s%s (see 'lode info')", name,
                    workload_name(workload).text, request->path ? " with --path" : "");
    choices->kernels[choices->kernel_count++] = strcmp(name, "auto") == 0      ? "auto"
                                                : strcmp(name, "autovec") == 0 ? "autovec"
                                                                               : kernel->name;
    return true;
}

static bool add_threads(struct bench_request *request, const char *word, struct error *error)
{
    struct choices *choices = &request->choices;
    uint64_t count = 0;
    bool all = strcmp(word, "all") == 0;
    if (!all && strcmp(word, "auto") != 0 &&
        !parse_whole("--threads", word, 1, LODE_MAX_THREADS, &count, error))
        return false;
    choices->threads[choices->thread_count++] = all ? THREADS_ALL : (int)count;
    return true;
}

static bool read_list(const struct arguments *arguments, const char *option,
                      bool (*add)(struct bench_request *, const char *, struct error *),
                      struct bench_request *request, struct error *error)
{
    const char *list = option_value(arguments, option);
    if (!list)
        return true;
    char *copy = strdup(list), *rest = copy;
    bool added = copy || FAIL(error, "not enough memory");
    for (int count = 0; added && rest; count++) {
        added = count < MAX_CHOICES ? add(request, strsep(&rest, ","), error)
                                    : FAIL(error, "--%s lists more than %d", option, MAX_CHOICES);
    }
    free(copy);
    return added;
}

/* ---- The whole ---- */

static bool read_outputs(const struct arguments *arguments, struct bench_request *request,
                         struct error *error)
{
    struct gbench_flags *flags = &request->flags;
    if (!gbench_flags_parse(arguments->forwarded, arguments->forwarded_count, flags, error))
        return false;
    const char *out = option_value(arguments, "out"), *filter = option_value(arguments, "filter");
    if ((out && flags->out) || (filter && flags->filter)) {
        const char *twice = out && flags->out ? "out" : "filter";
        return FAIL(error, "--%s and --benchmark_%s mean the same: give one", twice, twice);
    }
    flags->out = out ? out : flags->out;
    flags->filter = filter ? filter : flags->filter;
    flags->list |= option_value(arguments, "list") != NULL;
    if (flags->out && strcmp(flags->out, "-") == 0) {
        flags->out = NULL;
        flags->json = true;
    }
    request->export = option_value(arguments, "export");
    if (flags->out && request->export && strcmp(flags->out, request->export) == 0)
        return FAIL(error, "--out and --export both name %s", flags->out);
    return (!flags->out || output_check(flags->out, error)) &&
           (!request->export || export_check(request->export, error));
}

bool bench_request_read(const struct arguments *arguments, struct bench_request *request,
                        struct error *error)
{
    int problem = LODE_GOLD, suite = SUITE_QUICK;
    request->choices.one_problem = arguments->operand_count > 0;
    if ((request->choices.one_problem &&
         !parse_choice("PROBLEM", arguments->operands[0], problem_names, &problem, error)) ||
        !option_choice(arguments, "--suite", suite_names, &suite, error))
        return false;
    request->choices.problem = (lode_problem)problem;
    request->suite = (enum suite)suite;
    return read_outputs(arguments, request, error) &&
           name_filter_parse("--filter", request->flags.filter, &request->choices.filter, error) &&
           read_list(arguments, "threads", add_threads, request, error) &&
           crew_choose(&request->crew, option_value(arguments, "pin"),
                       option_value(arguments, "core-kind"), error) &&
           read_workload(arguments, request, error) &&
           read_list(arguments, "kernel", add_kernel, request, error);
}

void bench_request_free(struct bench_request *request)
{
    input_free(&request->file);
    name_filter_free(&request->choices.filter);
}
