/* lode check: tests the kernels against the reference, and saves what they get wrong. */
#include "commands.h"

#include "check.h"
#include "gen.h"
#include "io.h"
#include "reading.h"
#include "words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

enum { PROBLEMS = 3, DEFAULT_TIMEOUT = 300, MOST_TIMEOUT = 1000000 };

static const struct option_spec options[] = {
    {"kernel", "K", "test this kernel alone", 0},
    {"seed", "N", "picks the inputs and settings (default 1)", 0},
    {"quick", NULL, "fewer and smaller inputs, for emulators and sanitizers", 0},
    {"input", "FILE", "test on this input alone, in every setting; needs PROBLEM", 0},
    READING_OPTIONS,
    {"timeout", "SECONDS", "a longer solve counts as stuck (default 300)", 0},
    {0},
};

struct request {
    bool wanted[PROBLEMS];
    const char *kernel;
    struct check_options options;
    struct input input;
};

/* `lode solve` repeats a trial that needs none of the check's own machinery. */
static void print_solve_command(const struct finding *finding, const char *path)
{
    const struct setting *setting = &finding->setting;
    const struct question *question = &finding->question;
    if (finding->verdict.outcome == OUTCOME_CRASHED || setting->tiny_blocks || setting->padding ||
        setting->call == CALL_BATCH || setting->call == CALL_HALVES)
        return;
    lode_problem problem = finding->kernel->problem;
    printf("  solve it:   lode solve %s %s --kernel %s", problem_names[problem], path,
           finding->kernel->name);
    if (setting->threads > 0)
        printf(" --threads %d", setting->threads);
    if (problem == LODE_GOLD)
        printf(" --sweep %s%s", sweep_names[question->sweep],
               question->goal == LODE_MIN ? " --min" : "");
    puts(setting->call == CALL_PATH ? " --path" : setting->call == CALL_FINAL ? " --final" : "");
}

static void report_finding(void *context, const struct finding *finding)
{
    const struct request *request = context;
    const char *problem = problem_names[finding->kernel->problem];
    finding_print(finding, stdout);

    /* Another name for a user's input, which may be the file that an earlier check saved. */
    char path[128];
    snprintf(path, sizeof path, "lode-check-%s-%s%s.npy", problem, finding->kernel->name,
             request->options.input ? "-shrunk" : "");
    struct error error;
    if (input_write(path, &finding->question.input, &error)) {
        printf("  reproduce:  lode check %s --kernel %s --input %s\n", problem,
               finding->kernel->name, path);
        print_solve_command(finding, path);
    } else {
        fprintf(stderr, "lode: warning: %s\n", error.text);
    }
    putchar('\n');
}

static bool choose_problems(const struct arguments *arguments, struct request *request,
                            struct error *error)
{
    int named = -1;
    if (arguments->operand_count > 0 &&
        !parse_choice("PROBLEM", arguments->operands[0], problem_names, &named, error))
        return false;
    bool any = false;
    for (int problem = 0; problem < PROBLEMS; problem++) {
        if (named >= 0 && named != problem)
            continue;
        const struct kernel *kernel =
            request->kernel ? kernel_find((lode_problem)problem, request->kernel) : NULL;
        if (kernel && !kernel_runs_here(kernel))
            return FAIL(error, "this CPU lacks the instructions of the kernel %s", kernel->name);
        request->wanted[problem] = kernel || !request->kernel;
        any |= request->wanted[problem];
    }
    if (!any)
        return FAIL(error, "%s has no kernel '%s' (see 'lode info')",
                    named >= 0 ? problem_names[named] : "lode", request->kernel);

    const char *path = option_value(arguments, "input");
    if (!path)
        return reading_has_input(arguments, error);
    if (named < 0)
        return FAIL(error, "--input needs PROBLEM: gold, fishing or starry");
    request->options.input = &request->input;
    struct read_options read = {0};
    return reading_parse(arguments, &read, error) &&
           input_read(path, (lode_problem)named, &read, &request->input, error);
}

static bool read_request(const struct arguments *arguments, struct request *request,
                         struct error *error)
{
    const char *seed = option_value(arguments, "seed");
    request->kernel = option_value(arguments, "kernel");
    request->options = (struct check_options){.seed = GEN_DEFAULT_SEED,
                                              .quick = option_value(arguments, "quick") != NULL,
                                              .show_progress = isatty(STDERR_FILENO),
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
    printf("%-8s %-16s ", problem_names[kernel->problem], kernel->name);
    if (!kernel_runs_here(kernel))
        puts("skipped: this CPU lacks its instructions");
    else if (tally->trials == 0)
        puts("skipped: it does not take this input");
    else
        printf("%-6s %6zu trials\n", tally->failed ? "FAILED" : "ok", tally->trials);
}

static enum exit_status print_summary(const struct request *request, const struct tally *tallies,
                                      struct error *error)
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

static bool check_all(struct request *request, struct tally *tallies, struct error *error)
{
    for (int index = 0; index < PROBLEMS; index++) {
        lode_problem problem = (lode_problem)index;
        if (!request->wanted[problem])
            continue;
        const struct kernel *only = request->kernel ? kernel_find(problem, request->kernel) : NULL;
        request->options.kernel = only;
        if (!check_problem(problem, &request->options, tallies, error))
            return false;
        for (size_t row = 0; row < kernel_count; row++) {
            const struct kernel *kernel = &kernel_table[row];
            if (only ? kernel == only && tallies[row].trials > 0 : kernel->problem == problem)
                print_tally(kernel, &tallies[row]);
        }
    }
    return true;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct request request = {0};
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
        "Tests every kernel that this CPU runs against the reference, on awkward shapes and\n"
        "hostile patterns, with several thread counts and with buffers against guard pages.\n"
        "A failing input is shrunk and saved in the current folder, and the exit status is 1.\n",
    .examples = "  lode check\n"
                "  lode check --kernel avx2 --seed 7\n"
                "  lode check gold --input mine.npy\n",
    .options = options,
    .run = run,
};
