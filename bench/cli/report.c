/* lode report: reads the result files, and prints the verdict or has the page drawn. */
#include "commands.h"

#include "overwrite.h"
#include "page.h"
#include "text.h"

#include <dirent.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct option_spec options[] = {
    {"out", "FILE.html", "write the page; - is standard output", 'o'},
    {"figures", "DIR", "write each plot there as SVG and PNG", 0},
    FORCE_OPTION,
    {0},
};

static int has_figure_name(const struct dirent *entry)
{
    return fnmatch("+([-a-z0-9]).@(svg|png)", entry->d_name, FNM_EXTMATCH) == 0;
}

/* The plots' names are known only once they are drawn, so any picture's name may be one. */
static bool claim_figures(const char *folder, struct error *error)
{
    static const struct file_kind picture = {"a picture", .start = "^(.PNG|<[?]xml .*<svg|<svg)"};
    struct dirent **entries;
    int count = *folder ? scandir(folder, &entries, has_figure_name, NULL) : -1;
    bool claimed = true;
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX] = "";
        APPEND_TEXT(path, "%s/%s", folder, entries[i]->d_name);
        claimed = claimed && claim_output(path, &picture, error);
        free(entries[i]);
    }
    if (count >= 0)
        free(entries);
    return claimed;
}

static bool check_files(const struct arguments *arguments, const char *out, const char *figures,
                        struct error *error)
{
    static const struct file_kind page = {"a page of lode report",
                                          .start = "^<!DOCTYPE html>.*<title>lode report"};
    for (int i = 0; i < arguments->operand_count; i++) {
        if (strcmp(arguments->operands[i], "-") == 0 && isatty(STDIN_FILENO))
            return FAIL(error, "standard input is a terminal, not a result file");
        protect_input(arguments->operands[i]);
    }
    return claim_output(out, &page, error) && (!figures || claim_figures(figures, error));
}

static bool report(const struct arguments *arguments, struct error *error)
{
    const char *out = option_value(arguments, "out");
    const char *figures = option_value(arguments, "figures");
    if (!out && figures && !*figures)
        return FAIL(error, "--figures needs the name of a folder");
    const size_t count = (size_t)arguments->operand_count;
    struct report_run *read = report_allocate(count, sizeof *read);
    struct runs runs = {0};
    bool good = check_files(arguments, out, figures, error) &&
                runs_read(arguments->operands, count, read, &runs, error);
    if (good) {
        const struct report made = report_of(runs);
        if (out || figures)
            good = page_write(&made, out, figures, error);
        else
            report_print(&made, stdout);
    }
    for (size_t i = 0; i < count; i++)
        result_file_free(&read[i].file);
    phrases_free();
    return good;
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    return report(arguments, error) ? EXIT_GOOD : EXIT_CANNOT;
}

const struct command report_command = {
    .name = "report",
    .operands = "RESULTS...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "say which run is faster and why, and plot the results",
    .description =
        "Reads the files that 'lode bench', 'lode grade' and 'lode-mpi bench' write with --out.\n"
        "It prints which run is faster, by how much and why. With -o it writes that and the plots\n"
        "as one page that works offline. Of three or more runs, the first is the baseline.\n"
        "Only the page and the plots need Python, with matplotlib; LODE_PYTHON chooses which "
        "Python.\n",
    .examples = "  lode report mine.json theirs.json\n"
                "  lode report mine.json -o report.html\n"
                "  lode report mine.json theirs.json -o both.html --figures plots\n",
    .options = options,
    .run = run,
};
