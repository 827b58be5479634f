#include "bench_request.h"

#include "export.h"
#include "io.h"
#include "kernel_table.h"
#include "overwrite.h"
#include "reading.h"
#include "words.h"
#include "workload_options.h"
#include "write.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

const struct file_kind bench_results =
    RESULT_FILES("lode bench", .name = "a result file of lode bench");

/* ---- The workload ---- */

/* A file's name goes into case names, and from there into pages and spreadsheets. */
static void label_file(const char *path, char *label, size_t size)
{
    snprintf(label, size, "file:%s", strcmp(path, "-") == 0 ? "stdin" : basename(path));
    for (char *letter = label + strlen("file:"); *letter; letter++) {
        if (!isalnum((unsigned char)*letter) && !strchr("._-", *letter))
            *letter = '_';
    }
}

static bool read_file(const struct arguments *arguments, const struct problem *problem,
                      struct bench_request *request, struct error *error)
{
    const char *path = option_value(arguments, "input");
    const char *other =
        option_first_given(arguments, (const char *[]){"size", "pattern", "cells", "count", NULL});
    if (other)
        return FAIL(error, "--%s describes a generated input, so it cannot go with --input", other);
    struct read_options options = {0};
    if (!reading_parse(arguments, &options, error))
        return false;

    if (!input_read(path, problem, &options, &request->file, error))
        return false;
    label_file(path, request->file_label, sizeof request->file_label);
    request->workload = workload_of_input(&request->file, request->file_label);
    return input_items(&request->file) > 0 || FAIL(error, "%s holds nothing to time", path);
}

static bool read_generated(const struct arguments *arguments, const struct problem *problem,
                           struct workload *workload, struct error *error)
{
    struct size_name usual = problem_size_name(problem, problem->usual_rows, problem->usual_cols);
    uint64_t count = 1;
    bool good = workload_options_read(arguments, problem, usual.text, workload, error) &&
                option_whole(arguments, "--count", 1, 100000000, &count, error);
    workload->count = count;
    return good;
}

static bool read_workload(const struct arguments *arguments, struct bench_request *request,
                          struct error *error)
{
    if (!reading_has_input(arguments, error))
        return false;
    const char *given =
        option_first_given(arguments, (const char *[]){"input", "size", "pattern", "cells", "count",
                                                       "sweep", "min", "path", NULL});
    request->own_workload = given != NULL;
    if (!given)
        return true;
    bool ladder = request->suite == SUITE_LADDER;
    const struct problem *problem = request->choices.problem;
    if (!problem && !ladder)
        return FAIL(error, "--%s needs a PROBLEM: gold, fishing or starry", given);
    problem = problem ? problem : &gold_problem;

    /* The sweep is read first, since a file may take long. */
    struct workload asked = {problem, .sweep = ladder && problem->has_sweeps ? LODE_SWEEP_DOWN
                                                                             : LODE_SWEEP_RIGHT};
    struct workload *workload = &request->workload;
    if (!sweep_options_read(arguments, &asked, error) ||
        !(option_value(arguments, "input") ? read_file(arguments, problem, request, error)
                                           : read_generated(arguments, problem, workload, error)))
        return false;
    workload->sweep = asked.sweep;
    workload->goal = asked.goal;
    request->task = option_value(arguments, "path") ? LODE_TASK_PATH : LODE_TASK_SCORE;
    return request->task == LODE_TASK_SCORE || workload->count == 1 ||
           FAIL(error, "--path times one case, and this input has %zu", workload->count);
}

/* ---- Kernels and threads ---- */

/* The name is kept from the table, which outlives the option's copy. */
static bool add_kernel(struct bench_request *request, const char *name, struct error *error)
{
    struct choices *choices = &request->choices;
    const struct kernel *kernel = NULL;
    for (lode_problem id = 0; problems[id] && !kernel; id++) {
        if (!choices->problem || choices->problem->id == id)
            kernel = kernel_find(id, name);
    }
    if (!kernel)
        return FAIL(error, "%s has no kernel '%s' (see 'lode info')",
                    choices->problem ? choices->problem->name : "lode", name);
    if (!kernel_runs_here(kernel))
        return FAIL(error, "this CPU lacks the instructions of the kernel %s", name);
    const struct workload *workload = &request->workload;
    if (request->own_workload && !kernel_takes(kernel, request->task, workload->type,
                                               workload->rows, workload->sweep, workload->goal))
        return FAIL(error, "the kernel %s does not take %s%s (see 'lode info')", name,
                    workload_name(workload).text,
                    request->task == LODE_TASK_PATH ? " with --path" : "");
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
    if (request->export && !(request->export_kind = export_kind(request->export, error)))
        return false;
    protect_input(option_value(arguments, "input"));
    return claim_output(flags->out, &bench_results, error) &&
           claim_output(request->export, request->export_kind, error);
}

static bool read_duration(const struct arguments *arguments, struct bench_request *request,
                          struct error *error)
{
    enum { USUAL_SECONDS = 600, MOST_SECONDS = 30 * 24 * 3600 };
    request->duration = USUAL_SECONDS;
    if (option_value(arguments, "duration") && request->suite != SUITE_SOAK)
        return FAIL(error, "--duration goes with --suite soak");
    return option_real(arguments, "--duration", 0.001, MOST_SECONDS, &request->duration, error);
}

static bool read_seed(const struct arguments *arguments, struct bench_request *request,
                      struct error *error)
{
    request->choices.seed = DEFAULT_SEED;
    if (option_value(arguments, "seed") && request->suite != SUITE_SHAPES)
        return FAIL(error, "--seed goes with --suite shapes");
    return option_whole(arguments, "--seed", 0, UINT64_MAX, &request->choices.seed, error);
}

bool bench_request_read(const struct arguments *arguments, struct bench_request *request,
                        struct error *error)
{
    int suite = SUITE_QUICK;
    if ((arguments->operand_count > 0 &&
         !problem_parse("PROBLEM", arguments->operands[0], &request->choices.problem, error)) ||
        !option_choice(arguments, "--suite", suite_names, &suite, error))
        return false;
    request->suite = (enum suite)suite;
    if (!isa_limit_check(error) || !read_outputs(arguments, request, error))
        return false;
    request->shows_rows = option_value(arguments, "rows");
    return read_duration(arguments, request, error) && read_seed(arguments, request, error) &&
           name_filter_parse("--filter", request->flags.filter, &request->choices.filter, error) &&
           read_list(arguments, "threads", add_threads, request, error) &&
           (is_rate_run(request) ? pinning_choose_all : pinning_choose)(
               &request->pinning, option_value(arguments, "pin"),
               option_value(arguments, "core-kind"), error) &&
           read_workload(arguments, request, error) &&
           read_list(arguments, "kernel", add_kernel, request, error);
}

void bench_request_free(struct bench_request *request)
{
    input_free(&request->file);
    name_filter_free(&request->choices.filter);
    pool_free(&request->flags.pool);
}
