/* lode bench: plans the cases, verifies and times them, and writes the results. */
#include "bench_request.h"
#include "commands.h"
#include "export.h"
#include "fill.h"
#include "frozen_plan.h"
#include "interrupt.h"
#include "printable.h"
#include "reading.h"
#include "run.h"
#include "score.h"
#include "shim.h"
#include "soak.h"

#include <stdio.h>
#include <string.h>

/* Other commands keep the variables, since the programs that they start may have their own. */
static void before_libraries_load(int argc, char **argv, char **environment)
{
    if (argc > 1 && strcmp(argv[1], "bench") == 0)
        shim_clear_environment(environment);
}
__attribute__((used, section(".preinit_array"))) static __typeof__(before_libraries_load) *preinit =
    before_libraries_load;

static bool make_plan(const struct bench_request *request, struct plan *plan, struct error *error)
{
    *plan = (struct plan){&request->pinning, &request->choices, .memory = memory_budget()};
    if (request->file.count) /* it is in memory already */
        plan->memory = SIZE_MAX;
    if (!request->own_workload && is_rate_run(request)) {
        if (!frozen_offer(plan, request->suite == SUITE_SOAK ? SERIES_SOAK : SERIES_SCORE, error))
            return false;
    } else if (!request->own_workload)
        suite_offer(plan, request->suite);
    else if (!suite_offer_on(plan, request->suite, request->workload, request->task))
        return FAIL(error, "the suite %s cannot run on a chosen input%s; pick cases with --filter",
                    suite_names[request->suite],
                    request->task == LODE_TASK_PATH ? " with --path" : "");
    if (plan->pool.failed)
        return FAIL(error, "not enough memory");
    if (plan->count > 0)
        return true;
    if (plan->left_out)
        return FAIL(error, "cannot run %s: %s", plan->left_out->name, plan->left_out->reason);
    return FAIL(error, "no case matches '%s' (see --list)",
                request->flags.filter ? request->flags.filter : "");
}

static void list_cases(const struct plan *plan)
{
    for (size_t i = 0; i < plan->count; i++)
        puts(case_name(&plan->cases[i]).text);
    console_print_left_out(plan->left_out, plan->left_out_count);
}

/* A run that ended early, or has no rows, leaves a finished one in its place. */
static bool place_for(const struct results *results, const char *path, const struct file_kind *kind,
                      char place[PATH_MAX], struct error *error)
{
    snprintf(place, PATH_MAX, "%s", path);
    if ((results->partial || results->row_count == 0) && !partial_output(path, kind, place, error))
        return false;
    if (strcmp(place, path) != 0)
        print_diagnostic(
            "lode: note: %s holds a finished run, so this partial run is written to %s", path,
            place);
    return true;
}

/* One failure does not cost the rest. */
static bool write_results(const struct bench_request *request, const struct results *results,
                          struct error *error)
{
    const struct gbench_flags *flags = &request->flags;
    struct result_form shown = flags->form;
    shown.rows = flags->shows_aggregates_only ? ROWS_AGGREGATES : shown.rows;
    char place[PATH_MAX];
    bool written = !request->export ||
                   (place_for(results, request->export, request->export_kind, place, error) &&
                    export_write(results, request->export, place, error));
    written &= !flags->out || (place_for(results, flags->out, &bench_results, place, error) &&
                               results_write(results, place, &flags->form, error));
    written &= !flags->json || results_write(results, "-", &shown, error);
    return written;
}

static enum exit_status conclude(const struct run *run, const struct plan *plan,
                                 struct error *error)
{
    size_t rows = run->results.row_count;
    if (run->wrong_answers > 0)
        return EXIT_BAD_VERDICT;
    if (interrupt_seen())
        error_set(error, "interrupted with %zu of %zu cases timed; the results are marked partial",
                  rows, plan->count);
    else if (rows == 0)
        error_set(error, "not enough memory for any case");
    else
        return EXIT_GOOD;
    return EXIT_CANNOT;
}

static void warn_of_oversubscription(struct run *run, const struct plan *plan)
{
    int most = 0;
    for (size_t i = 0; i < plan->count; i++)
        most = plan->cases[i].threads > most ? plan->cases[i].threads : most;
    if (most > run->pinning->most)
        RESULTS_WARN(&run->results,
                     "Some rows ask for %d threads but there is room for only %d, so the CPUs are "
                     "oversubscribed.",
                     most, run->pinning->most);
}

/* A rate run has its rows only at its end, and they are shown in the order of the plan. */
static void print_rows(struct run *run, const struct plan *plan)
{
    for (const struct bench_case *of = plan->cases; of < plan->cases + plan->count; of++) {
        for (size_t i = 0; i < run->results.row_count; i++) {
            if (strcmp(run->results.rows[i].name, case_name(of).text) == 0)
                console_print_row(&run->console, of, &run->results.rows[i]);
        }
    }
}

static bool run_suite(const struct bench_request *request, struct run *run, const struct plan *plan,
                      struct error *error)
{
    struct results *results = &run->results;
    results->placement = pinning_record(run->pinning);
    for (size_t i = 0; i < plan->left_out_count; i++)
        results_leave_out(results, plan->left_out[i].name, plan->left_out[i].reason);
    warn_of_oversubscription(run, plan);
    console_print_head(&run->console, results);
    const bool ran = request->suite == SUITE_SCORE  ? score_run(run, plan, error)
                     : request->suite == SUITE_SOAK ? soak_run(run, plan, request->duration, error)
                                                    : run_plan(run, plan, error);
    results_finish(results, 1);
    if (is_rate_run(request) &&
        (request->shows_rows || (!results->score.version && !results->soak.threads)))
        print_rows(run, plan);
    console_print_foot(&run->console, results);
    return ran;
}

static enum exit_status measure(struct bench_request *request, const struct plan *plan,
                                struct error *error)
{
    struct run run = {
        .pinning = &request->pinning,
        .timing = request->flags.timing,
        .file = request->file.count ? &request->file : NULL,
        .cache_roofs = !request->own_workload,
        .is_narrowed = is_narrowed(request),
    };
    console_start(&run.console, !request->flags.json, request->flags.colour);
    run.console.time_unit = request->flags.table_unit;
    run.console.context = request->flags.form.context;
    interrupt_catch();
    results_start_on(&run.results, "lode bench", pinning_first_cpu(run.pinning));
    counters_open(&run.counters, hardware_events);
    run.results.machine.counters = run.counters.summary;
    if (!request->own_workload || request->suite != SUITE_QUICK)
        run.results.suite = suite_names[request->suite];
    if (request->suite == SUITE_SCORE && run.is_narrowed)
        RESULTS_WARN(
            &run.results,
            "There is no score, because the suite's cases, kernels or threads were changed.");

    /* A run that fails late still saves its rows; its own failure is the one to tell. */
    struct error ignored;
    bool ran = run_suite(request, &run, plan, error);
    bool written = write_results(request, &run.results, ran ? error : &ignored);
    enum exit_status status = ran && written ? conclude(&run, plan, error) : EXIT_CANNOT;
    results_free(&run.results);
    counters_close(&run.counters);
    return status;
}

static enum exit_status run_bench(const struct arguments *arguments, struct error *error)
{
    struct bench_request request = {0};
    struct plan plan = {0};
    enum exit_status status = EXIT_GOOD;
    if (!bench_request_read(arguments, &request, error) || !make_plan(&request, &plan, error))
        status = EXIT_CANNOT;
    else if (request.flags.list)
        list_cases(&plan);
    else
        status = measure(&request, &plan, error);
    pool_free(&plan.pool);
    bench_request_free(&request);
    return status;
}

static const struct option_spec options[] = {
    {"suite", "NAME", "the set of cases to run (default: quick)", 0},
    {"duration", "SECONDS", "soak: how long to hold every thread at full load (default: 600)", 0},
    {"rows", NULL, "score, soak: show the row of each case as well as the summary", 0},
    {"seed", "N", "shapes: the seed from which the shapes are drawn (default: 1)", 0},
    {"list", NULL, "print the names of the cases, and run nothing", 0},
    {"filter", "REGEX", "keep the cases whose names match; with a leading -, the others", 0},
    {"kernel", "A,B", "time these kernels", 0},
    {"threads", "1,2", "use these thread counts, which may include 'all' and 'auto'", 0},
    {"input", "FILE", "time this file", 0},
    READING_OPTIONS,
    {"size", "S", "time a generated input of ROWSxCOLS, or of S fish", 0},
    {"pattern", "P", "its pattern, as in 'lode gen' (default: uniform)", 0},
    {"cells", "u8|i16|i32|f32|f64", "its cell type", 0},
    {"count", "N", "make it a batch of N inputs", 0},
    {"sweep", "right|down", "gold: the direction of travel (default: right)", 0},
    {"min", NULL, "gold: find the smallest sum", 0},
    {"path", NULL, "find the path as well as the score", 0},
    {"pin", "POLICY", "cores (default), compact, spread, none, or CPUs such as 0,2-5", 0},
    {"core-kind", "KIND", "on a hybrid CPU: performance (default), efficiency or all", 0},
    {"out", "FILE.json", "write every repetition as Google Benchmark JSON", 'o'},
    {"export", "FILE", "write one median row per case: .csv, .md, or .json for dashboards", 0},
    FORCE_OPTION,
    {0},
};

const struct command bench_command = {
    .name = "bench",
    .operands = "[PROBLEM]",
    .most_operands = 1,
    .summary = "verify the kernels, then time them",
    .description =
        "Checks each kernel's answer, times it on pinned threads, and compares it with the\n"
        "reference and with the speed of merely reading the input. A wrong answer gives status 1.\n"
        "PROBLEM is gold, fishing or starry. Ctrl-C keeps the rows that have been timed.\n"
        "The suites are quick, score, soak, ladder, cache, scaling, patterns, shapes, targets and "
        "full.\n"
        "Google Benchmark's options work too, such as --benchmark_repetitions=20 and\n"
        "--benchmark_min_time=0.1s.\n",
    .examples = "  lode bench\n"
                "  lode bench --suite score --out score.json\n"
                "  lode bench --suite soak --duration 3600 --out soak.json\n"
                "  lode bench --suite full --out mine.json\n"
                "  lode bench gold --input grid.txt --sweep down --min\n"
                "  lode bench gold --size 8192x8192 --kernel autovec,avx2 --threads 1,all\n",
    .options = options,
    .forward_prefix = "--benchmark_",
    .run = run_bench,
};
