#include "commands.h"

#include "compare.h"
#include "folders.h"
#include "harness/command/cases.h"
#include "metric_options.h"
#include "output/output.h"
#include "output_file.h"
#include "overwrite.h"
#include "printable.h"
#include "revisions/bisect.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static const struct option_spec options[] = {
    {"threshold", "PERCENT", "the smallest change that counts (default 3)", 0},
    {"memory-threshold", "PERCENT", "also fail a case whose peak memory grows by more", 0},
    {"harness", "KIND", "command: time a whole program; results: read the results it prints", 0},
    {"cases", "FILE", "named cases for two commands, each with its arguments", 0},
    {"same-output", NULL, "two commands must write the same to standard output", 0},
    {"filter", "REGEX", "compare only the cases that match; after a '-', all others", 0},
    {"allow", "REGEX", "cases that NEW may lack, or that either side may fail to run", 0},
    {"budget", "SECONDS", "time limit for measuring (default 25, more for many or slow cases)", 0},
    {"timeout", "SECONDS", "when a program counts as hung (the default depends on the harness)", 0},
    {"profile", "SECONDS", "time to find a slower case's functions (default 5; 0 for none)", 0},
    {"kernel", "K", "the kernel that two lode programs run (default auto)", 0},
    METRIC_OPTIONS,
    {"sequential", NULL, "never run two Google Benchmark programs at once", 0},
    {"json", NULL, "print JSON in place of the table", 0},
    {"markdown", "FILE", "also write the table as Markdown, for a job summary", 0},
    {"junit", "FILE", "also write JUnit XML", 0},
    {"keep", "DIR", "keep the profiles and builds in a numbered folder there", 0},
    FORCE_OPTION,
    {"revisions", NULL, "BASE and NEW are git revisions, which are built; NEW may be left out", 0},
    {"build", "COMMAND", "the shell command that builds a revision (default: builds lode)", 0},
    {"benchmark", "PATH", "the program that it makes, from the root (default build/lode)", 0},
    {"uncommitted", NULL, "NEW is the working tree, and BASE is HEAD unless it is named", 0},
    {"bisect", NULL, "find the first commit that is slower than BASE, and print it last", 0},
    {"layouts", "N", "the maximum number of code layouts to confirm a slowdown (default 16)", 0},
    {"lode", "PATH", "run the comparison with this lode program", 0},
    {0},
};

static const char *const revision_modes[] = {"revisions", "uncommitted", "bisect", NULL};
static const char *const revision_options[] = {"build", "benchmark", "layouts", NULL};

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

/*
 * Finds how many operands name a side, and the programs' arguments, which follow a "--". If the
 * sides follow one too, there is a second.
 */
static bool split_operands(const struct arguments *arguments, int *sides,
                           struct gate_options *chosen, struct error *error)
{
    char *const *operands = arguments->operands;
    bool revisions = option_first_given(arguments, revision_modes);
    bool uncommitted = option_value(arguments, "uncommitted");
    int count = arguments->operand_count, first = *sides = count - arguments->after_dashes;
    if (*sides < (uncommitted ? 0 : revisions ? 1 : SIDES)) {
        while (*sides < count && strcmp(operands[*sides], "--") != 0)
            ++*sides;
        first = *sides + (*sides < count);
    }
    chosen->arguments = (const char *const *)operands + first;
    if (uncommitted && *sides > 1)
        return FAIL(error, "--uncommitted stands for NEW, so it takes only BASE");
    if (*sides > SIDES)
        return FAIL(error, "unexpected argument '%s': the programs' own go after '--'",
                    operands[SIDES]);
    return uncommitted || *sides >= (revisions ? 1 : SIDES) ||
           FAIL(error, "compare needs %s (see 'lode compare --help')",
                revisions ? "BASE [NEW]" : "BASE NEW");
}

static bool check_modes(const struct arguments *arguments, struct error *error)
{
    const char *stray = option_first_given(arguments, revision_options);
    if (stray && !option_first_given(arguments, revision_modes))
        return FAIL(error, "--%s goes with --revisions", stray);
    const char *clash =
        option_first_given(arguments, (const char *[]){"uncommitted", "json", NULL});
    return !clash || !option_value(arguments, "bisect") ||
           FAIL(error, "--bisect searches commits and prints a hash, so it cannot take --%s",
                clash);
}

static bool read_cases(const char *path, struct gate_options *chosen, struct pool *pool,
                       struct error *error)
{
    struct command_cases cases;
    if (!path)
        return true;
    if (*chosen->arguments)
        return FAIL(error, "with --cases, the programs' arguments go in that file");
    if (!command_cases_read(path, chosen->same_output, &cases, pool, error))
        return false;
    protect_input(path);
    for (const struct command_case *item = cases.items; item < cases.items + cases.count; item++) {
        protect_input(item->input);
        for (const char *const *word = item->arguments; *word; word++)
            protect_input(**word == '/' ? *word : pool_text(pool, "%s/%s", item->folder, *word));
    }
    chosen->cases = pool_copy(pool, &cases, sizeof cases);
    return !pool->failed || FAIL(error, "out of memory");
}

static bool read_options(const struct arguments *arguments, struct gate_options *chosen,
                         struct pool *pool, struct error *error)
{
    *chosen = (struct gate_options){
        .threshold = 3,
        .profile_seconds = 5,
        .gates_memory = option_value(arguments, "memory-threshold") != NULL,
        .harness = option_value(arguments, "harness"),
        .same_output = option_value(arguments, "same-output") != NULL,
        .filter = option_value(arguments, "filter"),
        .allow = option_value(arguments, "allow"),
        .kernel = option_value(arguments, "kernel"),
        .sequential = option_value(arguments, "sequential") != NULL,
    };
    int sides = 0;
    uint64_t layouts = 16;
    if (!check_modes(arguments, error) || !split_operands(arguments, &sides, chosen, error) ||
        !option_whole(arguments, "--layouts", 0, MOST_LAYOUTS, &layouts, error))
        return false;
    chosen->relinker.layouts = (int)layouts;
    for (int side = BASE; side < SIDES; side++)
        chosen->paths[side] = side < sides ? arguments->operands[side] : "HEAD";
    /* The programs' arguments may name files too, as in --corpus=FILE. */
    for (int i = 0; i < arguments->operand_count; i++) {
        const char *equals = strchr(arguments->operands[i], '=');
        protect_input(arguments->operands[i]);
        protect_input(equals ? equals + 1 : NULL);
    }
    if (!read_cases(option_value(arguments, "cases"), chosen, pool, error))
        return false;
    for (int i = 0; i < REPORTS; i++) {
        if (!claim_output(option_value(arguments, reports[i].option), &reports[i].kind, error))
            return false;
    }
    return metric_options_read(arguments, &chosen->metric, error) &&
           option_real(arguments, "--memory-threshold", 0, 1e9, &chosen->memory_threshold, error) &&
           option_real(arguments, "--profile", 0, 1e6, &chosen->profile_seconds, error) &&
           option_real(arguments, "--threshold", 0.01, 10000, &chosen->threshold, error) &&
           option_real(arguments, "--budget", 0.001, 1e6, &chosen->budget, error) &&
           option_real(arguments, "--timeout", 0.001, 1e6, &chosen->timeout, error);
}

static bool write_results(const struct arguments *arguments, const struct gate *gate,
                          struct error *error)
{
    for (size_t i = 0; i < gate->warning_count; i++)
        print_diagnostic("lode: warning: %s", gate->warnings[i]);
    if (option_value(arguments, "json") && !gate_write_json(gate, stdout))
        return FAIL(error, "out of memory");
    if (!option_first_given(arguments, (const char *[]){"json", "bisect", NULL}))
        gate_write_table(gate, stdout);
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

static const enum exit_status statuses[] = {
    [OUTCOME_PASS] = EXIT_GOOD,
    [OUTCOME_FAIL] = EXIT_BAD_VERDICT,
    [OUTCOME_INCONCLUSIVE] = EXIT_TOO_NOISY,
};

static enum exit_status compare_revisions(const struct arguments *arguments,
                                          const struct gate_options *chosen, struct error *error)
{
    struct revision_options asked = {
        .build = option_value(arguments, "build"),
        .benchmark = option_or(arguments, "benchmark", "build/lode"),
        .keep = option_value(arguments, "keep"),
        .uncommitted = option_value(arguments, "uncommitted") != NULL,
        .bisect = option_value(arguments, "bisect") != NULL,
    };
    struct revisions revisions;
    struct gate gate = {0};
    bool good = revisions_open(&revisions, &asked, chosen, error) &&
                (asked.bisect ? bisect_compare_ends(&revisions, &gate, error)
                              : revisions_compare(&revisions, revisions.ends, &gate, error)) &&
                write_results(arguments, &gate, error);
    enum gate_outcome outcome = gate_outcome(&gate);
    good = good && (!asked.bisect || bisect(&revisions, &gate, &outcome, error));
    gate_free(&gate);
    revisions_close(&revisions);
    return good ? statuses[outcome] : EXIT_CANNOT;
}

static enum exit_status compare_paths(const struct arguments *arguments,
                                      struct gate_options *chosen, struct pool *pool,
                                      struct error *error)
{
    const char *keep = option_value(arguments, "keep");
    chosen->keep = keep ? folder_make_numbered(keep, pool, error) : NULL;
    struct gate gate = {0};
    bool good = (!keep || chosen->keep) && gate_run(&gate, chosen, error) &&
                write_results(arguments, &gate, error);
    enum exit_status status = good ? statuses[gate_outcome(&gate)] : EXIT_CANNOT;
    gate_free(&gate);
    return status;
}

/* Becomes another lode, with the same command line but for --lode. It returns only if it cannot. */
static void hand_over(const struct arguments *arguments, const char *lode, struct error *error)
{
    struct pool pool = {0};
    const char **words = NULL;
    size_t count = 0;
    pool_append_words(&pool, &words, &count, (const char *[]){lode, "compare", NULL});
    for (int i = 0; options[i].name; i++) {
        const char *value = arguments->values[i];
        if (value && strcmp(options[i].name, "lode") != 0)
            POOL_APPEND(
                &pool, words, count,
                pool_text(&pool, "--%s%s%s", options[i].name, options[i].value ? "=" : "", value));
    }
    for (int i = 0; i < arguments->operand_count; i++) {
        if (i == arguments->operand_count - arguments->after_dashes)
            POOL_APPEND(&pool, words, count, "--");
        POOL_APPEND(&pool, words, count, arguments->operands[i]);
    }
    POOL_APPEND(&pool, words, count, NULL);
    if (!pool.failed)
        execvp(lode, (char *const *)words);
    error_set(error, "cannot run --lode %s: %s", lode, strerror(errno));
    pool_free(&pool);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    if (option_value(arguments, "lode")) {
        hand_over(arguments, option_value(arguments, "lode"), error);
        return EXIT_CANNOT;
    }
    struct gate_options chosen;
    struct pool pool = {0};
    enum exit_status status = EXIT_CANNOT;
    if (read_options(arguments, &chosen, &pool, error))
        status = option_first_given(arguments, revision_modes)
                     ? compare_revisions(arguments, &chosen, error)
                     : compare_paths(arguments, &chosen, &pool, error);
    pool_free(&pool);
    return status;
}

const struct command compare_command = {
    .name = "compare",
    .operands = "BASE NEW",
    .most_operands = ANY_NUMBER,
    .summary = "gate a change: is NEW slower than BASE?",
    .description =
        "Tells whether NEW is slower than BASE, case by case, even on a noisy machine, and names "
        "the\n"
        "functions that got slower. Both are lode programs, Google Benchmark programs or result\n"
        "files; or, with --harness, any programs at all. Arguments after '--' go to both.\n"
        "With --revisions they are revisions of the git repository here, which lode builds.\n"
        "\n"
        "Status 0: nothing is slower. 1: a case is slower, wrong, errored or missing in NEW, or "
        "over\n"
        "--memory-threshold. 2: nothing could be compared. 3: too noisy to tell, or only NEW can "
        "run\n"
        "a case.\n",
    .examples = "  lode compare --harness command old/lz4 new/lz4 -- -9 -c corpus\n"
                "  lode compare --cases cases.ini old/lz4 new/lz4 --memory-threshold 10\n"
                "  lode compare old/lode build/lode\n"
                "  lode compare old/my_bench new/my_bench --filter BM_Parse --junit gate.xml\n"
                "  lode compare old/my_bench new/my_bench --metric bytes_per_second -- corpus.txt\n"
                "  lode compare monday.json tuesday.json --threshold 5\n"
                "  lode compare --revisions main --build 'make bench' --benchmark bench\n"
                "  lode compare --revisions v1.2 main --bisect --build make --benchmark bench\n",
    .options = options,
    .run = run,
};
