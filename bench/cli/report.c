/* lode report: reads the result files, and hands them to the Python package that draws the page. */
#include "commands.h"

#include "output_file.h"
#include "overwrite.h"
#include "process.h"
#include "read.h"
#include "schema.h"
#include "text.h"
#include "write.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The package's status for a Python that is too old or has no matplotlib. */
enum { EXIT_UNFIT = 3 };

enum { MOST_PAGE_BYTES = 1 << 30 };

static const struct option_spec options[] = {
    {"out", "FILE.html", "write the page; - is standard output", 'o'},
    {"figures", "DIR", "write each plot there as SVG and PNG", 0},
    FORCE_OPTION,
    {0},
};

static bool holds_package(const char *folder)
{
    char entry[PATH_MAX + sizeof "/__main__.py"];
    snprintf(entry, sizeof entry, "%s/__main__.py", folder);
    return access(entry, R_OK) == 0;
}

/* An installed lode has it at a fixed place from itself, and one in a build tree in its source. */
static bool find_package(char package[PATH_MAX], struct error *error)
{
    char *program = realpath("/proc/self/exe", NULL);
    int folder_length = program ? (int)(strrchr(program, '/') - program) : 0;
    snprintf(package, PATH_MAX, "%.*s/%s", folder_length, program ? program : "",
             REPORT_FROM_PROGRAM);
    free(program);
    if (holds_package(package))
        return true;
    if (!holds_package(REPORT_IN_SOURCE))
        return FAIL(error, "cannot find the report's scripts in %s: install lode again", package);
    snprintf(package, PATH_MAX, "%s", REPORT_IN_SOURCE);
    return true;
}

/* Writes a line of JSON for each file, from the checked structs. */
static bool write_runs(const struct arguments *arguments, int runs, struct error *error)
{
    for (int i = 0; i < arguments->operand_count; i++) {
        const char *path = arguments->operands[i];
        struct result_file file;
        if (!result_file_read(path, NEED_RECORD, &file, error))
            return false;
        json_t *run = json_pack("{so so sO}", "path", json_text(path), "context",
                                context_to_json(&file.results, NULL), "facts", file.machine_facts);
        char *line = json_dumps(run, 0);
        bool written = line && dprintf(runs, "%s\n", line) > 0;
        free(line);
        json_decref(run);
        result_file_free(&file);
        if (!written)
            return FAIL(error, "not enough memory");
    }
    return true;
}

/* Runs the package under the first Python that is fit for it. NULL `figures` asks for text. */
static bool run_python(const char *package, const char *figures, int runs,
                       struct process_result *result, struct error *error)
{
    /* -B: the package's folder may be a source tree, or not ours to write in. */
    const char *argv[] = {NULL, "-B", package, figures, NULL};
    const char *chosen = getenv("LODE_PYTHON");
    const char *const usual[] = {"/usr/bin/python3", "python3", NULL};
    const char *const only[] = {chosen, NULL};
    bool is_chosen = chosen && *chosen;
    struct process_spec spec = {.argv = argv,
                                .output = STREAM_PIPE,
                                .errors = STREAM_PIPE,
                                .shared = &runs,
                                .shared_count = 1};
    for (const char *const *python = is_chosen ? only : usual; *python; python++) {
        argv[0] = *python;
        if (!process_run(&spec, INFINITY, MOST_PAGE_BYTES, result, error))
            continue;
        if (result->status.end != PROCESS_EXITED || result->status.code != EXIT_UNFIT)
            return true;
        process_result_free(result);
    }
    return FAIL(error,
                "report needs Python 3.9 or later with matplotlib%s%s: install it with "
                "'apt-get install python3-matplotlib' or 'pip install matplotlib', or set "
                "LODE_PYTHON to a Python that has it",
                is_chosen ? ", which is not what LODE_PYTHON names, " : "",
                is_chosen ? chosen : "");
}

/* The package's own message, like the cause in a traceback, is the last line. */
static bool explain_failure(struct process_result *result, struct error *error)
{
    const char *line = contents_last_line(&result->errors);
    if (result->status.end == PROCESS_EXITED && result->status.code == EXIT_CANNOT)
        return FAIL(error, "%s", line);
    return FAIL(error, "the Python that draws the report %s%s%s",
                process_describe(result->status).text, *line ? ": " : "", line);
}

static bool write_page(const struct contents *page, const char *path, struct error *error)
{
    struct output_file output;
    if (!output_open(&output, path, error))
        return false;
    fwrite(page->text, 1, page->length, output.stream);
    return output_commit(&output, error);
}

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
    if (!out && !figures)
        out = "-";
    else if (!figures)
        figures = "";
    char package[PATH_MAX];
    if (!check_files(arguments, out, figures, error) || !find_package(package, error))
        return false;
    int runs = memfd_create("runs", MFD_CLOEXEC);
    if (runs < 0)
        return FAIL(error, "cannot make a file in memory: %s", strerror(errno));
    struct process_result result;
    bool ran =
        write_runs(arguments, runs, error) && run_python(package, figures, runs, &result, error);
    close(runs);
    if (!ran)
        return false;
    bool done = process_succeeded(result.status) ? !out || write_page(&result.output, out, error)
                                                 : explain_failure(&result, error);
    process_result_free(&result);
    return done;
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
        "It needs Python, and matplotlib to draw; LODE_PYTHON chooses which Python.\n",
    .examples = "  lode report mine.json theirs.json\n"
                "  lode report mine.json -o report.html\n"
                "  lode report mine.json theirs.json -o both.html --figures plots\n",
    .options = options,
    .run = run,
};
