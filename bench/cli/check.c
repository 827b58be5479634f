/* lode check: tests the kernels against the reference, and saves what they get wrong. */
#include "commands.h"

#include "check.h"
#include "io.h"
#include "printable.h"
#include "reading.h"
#include "table.h"

#include <inttypes.h>
#include <stdlib.h>

enum { DEFAULT_TIMEOUT = 300, MOST_TIMEOUT = 1000000 };

static const struct option_spec options[] = {
    {"kernel", "K", "test this kernel alone", 0},
    {"seed", "N", "picks the inputs and settings (default 1)", 0},
    {"quick", NULL, "fewer and smaller inputs, for emulators and sanitizers", 0},
    {"input", "FILE", "test on this input alone, in every setting; needs PROBLEM", 0},
    READING_OPTIONS,
    {"timeout", "SECONDS", "a longer solve counts as stuck (default 300)", 0},
    {0},
};

struct check_request {
    bool wanted[PROBLEM_COUNT];
    const char *kernel;
    struct check_options options;
    struct input input;
};

/* `lode solve` repeats a trial that needs none of the check's own machinery. */
static void print_solve_command(const struct counterexample *example, const char *path)
{
    const struct setting *setting = &example->setting;
    const struct check_case *checked = &example->checked;
    if (example->result.end == TRIAL_CRASHED || setting->tiny_blocks || setting->padding ||
        setting->call == CALL_BATCH || setting->call == CALL_HALVES)
        return;
    const struct problem *problem = checked->input.problem;
    printf("  solve it:   lode solve %s %s --kernel %s", problem->name, path,
           example->kernel->name);
    if (setting->threads > 0)
        printf(" --threads %d", setting->threads);
    if (problem->has_sweeps)
        printf(" --sweep %s%s", sweep_names[checked->workload.sweep],
               checked->workload.goal == LODE_MIN ? " --min" : "");
    puts(setting->call == CALL_PATH ? " --path" : setting->call == CALL_FINAL ? " --final" : "");
}

static void report_finding(void *context, const struct counterexample *example)
{
    const struct check_request *request = context;
    const char *problem = problems[example->kernel->problem]->name;
    counterexample_print(example, stdout);

    /* Another name for a user's input, which may be the file that an earlier check saved. */
    char path[128];
    snprintf(path, sizeof path, "lode-check-%s-%s%s.npy", problem, example->kernel->name,
             request->options.input ? "-shrunk" : "");
    struct error error;
    if (input_write(path, &example->checked.input, &error)) {
        printf("  reproduce:  lode check %s --kernel %s --input %s\n", problem,
               example->kernel->name, path);
        print_solve_command(example, path);
    } else {
        print_diagnostic("lode: warning: %s", error.text);
    }
    putchar('\n');
}

static bool choose_problems(const struct arguments *arguments, struct check_request *request,
                            struct error *error)
{
    const struct problem *named = NULL;
    if (arguments->operand_count > 0 &&
        !problem_parse("PROBLEM", arguments->operands[0], &named, error))
        return false;
    bool any = false;
    for (lode_problem id = 0; problems[id]; id++) {
        if (named && named->id != id)
            continue;
        const struct kernel *kernel = request->kernel ? kernel_find(id, request->kernel) : NULL;
        if (kernel && !kernel_runs_here(kernel))
            return FAIL(error, "this CPU lacks the instructions of the kernel %s", kernel->name);
        request->wanted[id] = kernel || !request->kernel;
        any |= request->wanted[id];
    }
    if (!any)
        return FAIL(error, "%s has no kernel '%s' (see 'lode info')", named ? named->name : "lode",
                    request->kernel);

    const char *path = option_value(arguments, "input");
    if (!path)
        return reading_has_input(arguments, error);
    if (!named)
        return FAIL(error, "--input needs PROBLEM: gold, fishing or starry");
    request->options.input = &request->input;
    struct read_options read = {.keeps_floats = true}; /* as in a saved counterexample */
    return reading_parse(arguments, &read, error) &&
           input_read(path, named, &read, &request->input, error);
}

static bool read_request(const struct arguments *arguments, struct check_request *request,
                         struct error *error)
{
    const char *seed = option_value(arguments, "seed");
    request->kernel = option_value(arguments, "kernel");
    request->options = (struct check_options){.seed = DEFAULT_SEED,
                                              .quick = option_value(arguments, "quick") != NULL,
                                              .found = report_finding,
                                              .context = request};
    if (option_value(arguments, "input") && (seed || request->options.quick))
        return FAIL(error, "--input does not go with %s", seed ? "--seed" : "--quick");
    uint64_t seconds = DEFAULT_TIMEOUT;
    if (!option_whole(arguments, "--timeout", 1, MOST_TIMEOUT, &seconds, error))
        return false;
    request->options.timeout = (unsigned)seconds;
    return option_whole(arguments, "--seed", 0, UINT64_MAX, &request->options.seed, error) &&
           choose_problems(arguments, request, error);
}

static void print_tally(const struct kernel *kernel, const struct tally *tally)
{
    static const struct column columns[] = {
        {"problem", -8}, {"kernel", -16}, {"verdict", -6}, {"trials", 13}, {0}};
    struct table table = {stdout, TABLE_TEXT, .columns = columns};
    table_cell(&table, "%s", problems[kernel->problem]->name);
    table_cell(&table, "%s", kernel->name);
    if (!kernel_runs_here(kernel)) {
        table_cell(&table, "skipped: this CPU lacks its instructions");
    } else if (tally->trials == 0) {
        table_cell(&table, "skipped: it does not take this input");
    } else {
        table_cell(&table, "%s", tally->failed ? "FAILED" : "ok");
        table_cell(&table, "%zu trials", tally->trials);
    }
    table_end_row(&table);
}

static enum exit_status print_summary(const struct check_request *request,
                                      const struct tally *tallies, struct error *error)
{
    size_t tested = 0;
    size_t failed = 0;
    for (size_t row = 0; row < kernel_count; row++) {
        tested += tallies[row].trials > 0;
        failed += tallies[row].failed;
    }
    if (tested == 0) {
        error_set(error, "the kernel %s does not take this input", request->kernel);
        return EXIT_CANNOT;
    }
    printf("%zu of %zu kernels agree with the reference", tested - failed, tested);
    if (!request->options.input)
        printf(" (seed %" PRIu64 ")", request->options.seed);
    putchar('\n');
    return failed ? EXIT_BAD_VERDICT : EXIT_GOOD;
}

static bool check_all(struct check_request *request, struct tally *tallies, struct error *error)
{
    for (lode_problem id = 0; problems[id]; id++) {
        const struct problem *problem = problems[id];
        if (!request->wanted[id])
            continue;
        const struct kernel *only =
            request->kernel ? kernel_find(problem->id, request->kernel) : NULL;
        request->options.kernel = only;
        if (!check_problem(problem, &request->options, tallies, error))
            return false;
        for (size_t row = 0; row < kernel_count; row++) {
            const struct kernel *kernel = &kernel_table[row];
            if (only ? kernel == only && tallies[row].trials > 0 : kernel->problem == id)
                print_tally(kernel, &tallies[row]);
        }
    }
    return true;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct check_request request = {0};
    struct tally *tallies = calloc(kernel_count, sizeof *tallies);
    enum exit_status status = EXIT_CANNOT;
    if (!tallies)
        error_set(error, "out of memory");
    else if (read_request(arguments, &request, error) && check_all(&request, tallies, error))
        status = print_summary(&request, tallies, error);
    input_free(&request.input);
    free(tallies);
    return status;
}

const struct command check_command = {
    .name = "check",
    .operands = "[PROBLEM]",
    .most_operands = 1,
    .summary = "test every kernel against the reference",
    .description =
        "Tests every kernel that this CPU runs against the reference, on edge-case shapes and\n"
        "adversarial data, with several thread counts and with buffers against guard pages.\n"
        "A failing input is shrunk and saved in the current folder, and the exit status is 1.\n",
    .examples = "  lode check\n"
                "  lode check --kernel avx2 --seed 7\n"
                "  lode check gold --input mine.npy\n",
    .options = options,
    .run = run,
};
