#include "commands.h"

#include "gate.h"
#include "output_file.h"
#include "overwrite.h"
#include "printable.h"
#include "wall_times.h"

#include <fnmatch.h>
#include <string.h>

static const struct option_spec options[] = {
    {"threshold", "PERCENT", "the smallest change that counts (default 3)", 0},
    {"filter", "REGEX", "compare only the cases that match; after a '-', all others", 0},
    {"allow", "REGEX", "cases that NEW may lack or fail to run", 0},
    {"budget", "SECONDS", "time for undecided cases (default 25; Google Benchmark 56 or more)", 0},
    {"timeout", "SECONDS", "when a program counts as hung (default 10; Google Benchmark 60)", 0},
    {"kernel", "K", "the kernel that two lode programs run (default auto)", 0},
    {"metric", "NAME", "compare cpu_time or a counter (default real_time)", 0},
    {"more-is-better", NULL, "of that counter (the default for NAME_per_second)", 0},
    {"less-is-better", NULL, "of that counter", 0},
    {"sequential", NULL, "never run two Google Benchmark programs at once", 0},
    {"json", NULL, "print JSON in place of the table", 0},
    {"markdown", "FILE", "also write the table as Markdown, for a job summary", 0},
    {"junit", "FILE", "also write JUnit XML", 0},
    FORCE_OPTION,
    {0},
};

static const struct {
    const char *option;
    void (*write)(const struct gate *gate, FILE *stream);
    struct file_kind kind;
} reports[] = {
    {"markdown", gate_write_markdown, {"the gate's Markdown", .start = "^## Performance gate "}},
    {"junit",
     gate_write_junit,
     {"the gate's JUnit XML", .start = "^<[?]xml .*<testsuite name=\"lode compare\""}}};
enum { REPORTS = sizeof reports / sizeof *reports };

static bool read_metric(const struct arguments *arguments, struct gate_options *chosen,
                        struct error *error)
{
    const char *metric = chosen->metric = option_or(arguments, "metric", "real_time");
    bool more = option_value(arguments, "more-is-better");
    bool less = option_value(arguments, "less-is-better");
    bool is_rate = fnmatch("*_per_second", metric, 0) == 0;
    if (more && (less || metric_is_time(metric)))
        return FAIL(error, "--more-is-better goes with neither --less-is-better nor a time");
    if (!more && !less && !is_rate && !metric_is_time(metric))
        return FAIL(error, "--metric %s needs --more-is-better or --less-is-better", metric);
    chosen->more_is_better = more || (is_rate && !less);
    return true;
}

/* They follow a "--". If BASE and NEW follow one too, there is a second. */
static bool read_program_arguments(const struct arguments *arguments, struct gate_options *chosen,
                                   struct error *error)
{
    int first = SIDES, count = arguments->operand_count;
    if (count > first && count - first != arguments->after_dashes) {
        if (count - first > arguments->after_dashes ||
            strcmp(arguments->operands[first], "--") != 0)
            return FAIL(error, "unexpected argument '%s': the programs' own go after '--'",
                        arguments->operands[first]);
        first++;
    }
    chosen->arguments = arguments->operands + first;
    chosen->argument_count = (size_t)(count - first);
    return true;
}

static bool read_options(const struct arguments *arguments, struct gate_options *chosen,
                         struct error *error)
{
    *chosen = (struct gate_options){
        .paths = {arguments->operands[0], arguments->operands[1]},
        .threshold = 3,
        .filter = option_value(arguments, "filter"),
        .allow = option_value(arguments, "allow"),
        .kernel = option_value(arguments, "kernel"),
        .sequential = option_value(arguments, "sequential") != NULL,
    };
    /* The programs' arguments may name files too, as in --corpus=FILE. */
    for (int i = 0; i < arguments->operand_count; i++) {
        const char *equals = strchr(arguments->operands[i], '=');
        protect_input(arguments->operands[i]);
        protect_input(equals ? equals + 1 : NULL);
    }
    for (int i = 0; i < REPORTS; i++) {
        if (!claim_output(option_value(arguments, reports[i].option), &reports[i].kind, error))
            return false;
    }
    return read_metric(arguments, chosen, error) &&
           read_program_arguments(arguments, chosen, error) &&
           option_real(arguments, "--threshold", 0.01, 10000, &chosen->threshold, error) &&
           option_real(arguments, "--budget", 0.001, 1e6, &chosen->budget, error) &&
           option_real(arguments, "--timeout", 0.001, 1e6, &chosen->timeout, error);
}

static bool write_results(const struct arguments *arguments, const struct gate *gate,
                          struct error *error)
{
    for (size_t i = 0; i < gate->warning_count; i++)
        print_diagnostic("lode: warning: %s", gate->warnings[i]);
    if (!option_value(arguments, "json"))
        gate_write_table(gate, stdout);
    else if (!gate_write_json(gate, stdout))
        return FAIL(error, "out of memory");
    for (int i = 0; i < REPORTS; i++) {
        const char *name = option_value(arguments, reports[i].option);
        struct output_file output;
        if (!name)
            continue;
        if (!output_open(&output, name, error))
            return false;
        reports[i].write(gate, output.stream);
        if (!output_commit(&output, error))
            return false;
    }
    return true;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    static const enum exit_status statuses[] = {
        [OUTCOME_PASS] = EXIT_GOOD,
        [OUTCOME_FAIL] = EXIT_BAD_VERDICT,
        [OUTCOME_INCONCLUSIVE] = EXIT_TOO_NOISY,
    };
    struct gate_options chosen;
    if (!read_options(arguments, &chosen, error))
        return EXIT_CANNOT;
    struct gate gate;
    bool good = gate_run(&gate, &chosen, error) && write_results(arguments, &gate, error);
    enum exit_status status = good ? statuses[gate_outcome(&gate)] : EXIT_CANNOT;
    gate_free(&gate);
    return status;
}

const struct command compare_command = {
    .name = "compare",
    .operands = "BASE NEW",
    .least_operands = 2,
    .most_operands = ANY_NUMBER,
    .summary = "gate a change: is NEW slower than BASE?",
    .description =
        "Tells whether NEW is slower than BASE, case by case, even on a noisy machine. Both are\n"
        "lode programs, Google Benchmark programs of any project, or Google Benchmark JSON files.\n"
        "Arguments after '--' go to both Google Benchmark programs.\n"
        "\n"
        "Status 0: nothing is slower. 1: a case is slower, wrong, errored or missing in NEW.\n"
        "2: nothing could be compared. 3: too noisy to tell.\n",
    .examples = "  lode compare old/lode build/lode\n"
                "  lode compare old/my_bench new/my_bench --filter BM_Parse --junit gate.xml\n"
                "  lode compare old/my_bench new/my_bench --metric bytes_per_second -- corpus.txt\n"
                "  lode compare monday.json tuesday.json --threshold 5\n",
    .options = options,
    .run = run,
};
