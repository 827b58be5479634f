#include "commands.h"

#include "history.h"
#include "metric_options.h"
#include "output_file.h"
#include "overwrite.h"
#include "printable.h"
#include "text.h"
#include "words.h"

#include <string.h>

static const struct option_spec options[] = {
    {"threshold", "PERCENT", "the smallest step or drift to report (default 1)", 0},
    {"filter", "REGEX", "follow only the cases that match; after a '-', all others", 0},
    METRIC_OPTIONS,
    {"ignore", "A,B", "properties of the machine to ignore, such as host,clock", 0},
    {"skip-damaged", NULL, "warn of a file that cannot be read, and go on without it", 0},
    {"json", NULL, "print JSON in place of the table", 0},
    {"out", "FILE.html", "also write one offline page of plots", 'o'},
    FORCE_OPTION,
    {0},
};

static const struct file_kind page_kind = {
    "a page of lode history", .start = "^<!DOCTYPE html>.*<title>Performance history</title>"};

static bool read_ignored(const char *list, bool *ignored, struct error *error)
{
    char words[256] = "";
    APPEND_TEXT(words, "%s", list);
    for (char *rest = *list ? words : NULL; rest;) {
        int fact = 0;
        if (!parse_choice("--ignore", strsep(&rest, ","), fact_names, &fact, error))
            return false;
        ignored[fact] = true;
    }
    return true;
}

static bool write_results(const struct arguments *arguments, const struct history *history,
                          struct error *error)
{
    for (size_t i = 0; i < history->warning_count; i++)
        print_diagnostic("lode: warning: %s", history->warnings[i]);
    if (!option_value(arguments, "json"))
        history_write_table(history, stdout);
    else if (!history_write_json(history, stdout))
        return FAIL(error, "out of memory");
    const char *page = option_value(arguments, "out");
    struct output_file output;
    if (!page)
        return true;
    if (!output_open(&output, page, error))
        return false;
    history_write_page(history, output.stream);
    return output_commit(&output, error);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    struct history history = {.threshold = 1,
                              .skips_damaged = option_value(arguments, "skip-damaged") != NULL};
    const char *page = option_value(arguments, "out");
    if (page && strcmp(page, "-") == 0) {
        error_set(error, "--out needs a file, because the table goes to standard output");
        return EXIT_CANNOT;
    }
    for (int i = 0; i < arguments->operand_count; i++)
        protect_input(arguments->operands[i]);
    bool good =
        option_real(arguments, "--threshold", 0, 10000, &history.threshold, error) &&
        name_filter_parse("--filter", option_value(arguments, "filter"), &history.filter, error) &&
        metric_options_read(arguments, &history.metric, error) &&
        read_ignored(option_or(arguments, "ignore", ""), history.ignored, error) &&
        claim_output(page, &page_kind, error) &&
        history_read(&history, arguments->operands, arguments->operand_count, error) &&
        history_analyse(&history, error) && write_results(arguments, &history, error);
    history_free(&history);
    return good ? EXIT_GOOD : EXIT_CANNOT;
}

const struct command history_command = {
    .name = "history",
    .operands = "FILE...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "find when each case got slower or faster, over many runs",
    .description =
        "Reads runs, oldest first: the JSON of lode, Google Benchmark, hyperfine or nanobench, or\n"
        "a list of name, unit and value.\n"
        "Reports each case's steps and slow drift, the worst first. One odd run is not a step.\n"
        "A change of machine, compiler or library is marked, and not blamed on the code.\n"
        "\n"
        "The status is 0 whatever it finds.\n",
    .examples = "  lode history nightly/*.json\n"
                "  lode history nightly/*.json -o history.html\n"
                "  lode history nightly/*.json --metric bytes_per_second\n"
                "  lode history nightly/*.json --filter BM_Parse --threshold 5 --json\n",
    .options = options,
    .run = run,
};
