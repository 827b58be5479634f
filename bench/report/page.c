/*
 * The data goes one way. Python gets one JSON document, with the runs and everything that has been
 * concluded about them, and writes the page straight into its file.
 */
#include "page.h"

#include "bounds.h"
#include "output_file.h"
#include "process.h"
#include "schema.h"
#include "split.h"
#include "write.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The package's statuses for a failure that it explains, and for a Python that is too old or has no
 * matplotlib. */
enum { EXIT_EXPLAINED = 2, EXIT_UNFIT = 3, MOST_MESSAGE_BYTES = 1 << 20 };

/* ---- The document ---- */

static json_t *phrases_to_json(struct phrases phrases)
{
    json_t *list = json_array();
    for (size_t i = 0; i < phrases.count; i++)
        list = with_entry(list, json_text(phrases.all[i]));
    return list;
}

static json_t *run_to_json(const struct report_run *run)
{
    json_t *context = context_to_json(run->results, NULL);
    json_t *cases = json_object_get(json_object_get(context, "lode"), "cases");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const struct row *row = &run->results->rows[i];
        json_object_update_new(json_array_get(cases, i),
                               json_pack("{so sf si}", "bound",
                                         json_text(bound_of(run->results, row)), "items_a_cycle",
                                         items_a_cycle(run->results, row), "preference",
                                         (int)preference_of(run, row)));
    }
    return json_pack("{so sO so so so so so so sI}", "context", context, "facts",
                     run->file.machine_facts, "label", json_text(run->label), "design",
                     json_text(run->design), "name", json_text(run->name), "limits",
                     json_text(run->limits), "title", json_text(run->title), "grade",
                     json_text(run->grade), "all_threads", (json_int_t)run->all_threads);
}

/* A match is the index of a case in each run, and a split has the factors of a run over the
 * baseline. */
static json_t *scope_to_json(const struct standings *standings, enum scope scope)
{
    const struct runs runs = standings->runs;
    json_t *speeds = json_array(), *matches = json_array(), *splits = json_array();
    for (size_t run = 0; standings->speeds[scope] && run < runs.count; run++) {
        const struct measured speed = standings->speeds[scope][run];
        speeds = with_entry(speeds, has_interval(speed)
                                        ? json_pack("[fff]", speed.value, speed.down, speed.up)
                                        : json_pack("[f]", speed.value));
    }
    for (size_t i = 0; i < standings->matches[scope].count; i++) {
        json_t *match = json_array();
        for (size_t run = 0; run < runs.count; run++)
            match = with_entry(match, json_integer(standings->matches[scope].all[i][run] -
                                                   runs.all[run]->results->rows));
        matches = with_entry(matches, match);
    }
    for (size_t run = 1;
         standings->matches[scope].count && compares_machines(standings) && run < runs.count;
         run++) {
        const struct split split = split_ratio(standings, scope, run, 0);
        json_t *factors = json_object();
        for (enum cause cause = 0; cause < CAUSES; cause++)
            json_object_set_new(factors, cause_names[cause], json_real(split.factors[cause]));
        splits = with_entry(splits, factors);
    }
    return json_pack("{ss so so so}", "name", scope_names[scope], "speeds", speeds, "matches",
                     matches, "splits", splits);
}

static json_t *report_to_json(const struct report *report)
{
    const struct standings *standings = &report->standings;
    json_t *runs = json_array(), *compared = json_array(), *scopes = json_array();
    for (size_t i = 0; i < report->runs.count; i++)
        runs = with_entry(runs, run_to_json(report->runs.all[i]));
    for (size_t i = 0; i < standings->runs.count; i++)
        compared = with_entry(compared, json_integer((json_int_t)standings->runs.all[i]->place));
    for (enum scope scope = 0; scope < SCOPES; scope++)
        scopes = with_entry(scopes, scope_to_json(standings, scope));
    return json_pack("{so so sb so sf s{so so ss so}}", "runs", runs, "compared", compared,
                     "by_score", standings->by_score, "scopes", scopes, "least_cause", LEAST_CAUSE,
                     "verdict", "headline", json_text(report->headline), "reasons",
                     phrases_to_json(report->reasons), "basis", report->basis, "doubts",
                     phrases_to_json(report->doubts));
}

/* ---- Python ---- */

static bool holds_package(const char *folder)
{
    return access(phrase("%s/__main__.py", folder), R_OK) == 0;
}

/* An installed lode has it at a fixed place from itself, and one in a build tree in its source. */
static bool find_package(const char **package, struct error *error)
{
    char *program = realpath("/proc/self/exe", NULL);
    const char *installed = phrase("%.*s/%s", program ? (int)(strrchr(program, '/') - program) : 0,
                                   or_empty(program), REPORT_FROM_PROGRAM);
    free(program);
    *package = holds_package(installed) ? installed : REPORT_IN_SOURCE;
    return holds_package(*package) ||
           FAIL(error, "cannot find the report's scripts in %s: install lode again", installed);
}

/* The package's own message, like the cause in a traceback, is the last line. */
static bool explain_failure(struct process_result *result, struct error *error)
{
    const char *line = contents_last_line(&result->errors);
    if (result->status.end == PROCESS_EXITED && result->status.code == EXIT_EXPLAINED)
        return FAIL(error, "%s", line);
    return FAIL(error, "the Python that draws the report %s%s%s",
                process_describe(result->status).text, *line ? ": " : "", line);
}

/* Runs the package under the first Python that is fit for it. `page` is -1 for none. */
static bool run_python(const char *package, const char *figures, int document, int page,
                       struct error *error)
{
    /* -B: the package's folder may be a source tree, or not ours to write in. */
    const char *argv[] = {NULL, "-B", package, figures, NULL};
    const char *chosen = or_empty(getenv("LODE_PYTHON"));
    const char *const usual[] = {"/usr/bin/python3", "python3", NULL}, *const only[] = {chosen,
                                                                                        NULL};
    const struct process_spec spec = {.argv = argv,
                                      .output = page < 0 ? STREAM_NULL : STREAM_SHARED,
                                      .errors = STREAM_PIPE,
                                      .shared = (int[]){page < 0 ? document : page, document},
                                      .shared_count = 2};
    for (const char *const *python = *chosen ? only : usual; *python; python++) {
        struct process_result result;
        argv[0] = *python;
        if (!process_run(&spec, INFINITY, MOST_MESSAGE_BYTES, &result, error))
            continue;
        const bool is_fit = result.status.end != PROCESS_EXITED || result.status.code != EXIT_UNFIT;
        const bool good = process_succeeded(result.status) || explain_failure(&result, error);
        process_result_free(&result);
        if (is_fit)
            return good;
    }
    return FAIL(
        error,
        "the page and its plots need Python 3.9 or later with matplotlib%s%s: install it with "
        "'apt-get install python3-matplotlib' or 'pip install matplotlib', or set "
        "LODE_PYTHON to a Python that has it",
        *chosen ? ", which is not what LODE_PYTHON names, " : "", chosen);
}

bool page_write(const struct report *report, const char *out, const char *figures,
                struct error *error)
{
    const char *package;
    struct output_file output = {0};
    const int document = memfd_create("report", MFD_CLOEXEC);
    if (document < 0)
        return FAIL(error, "cannot make a file in memory: %s", strerror(errno));
    json_t *json = report_to_json(report);
    char *text = json_dumps(json, JSON_COMPACT);
    const bool good =
        ((text && dprintf(document, "%s", text) > 0) || FAIL(error, "not enough memory")) &&
        find_package(&package, error) && (!out || output_open(&output, out, error)) &&
        run_python(package, figures, document, out ? fileno(output.stream) : -1, error) &&
        (!out || output_commit(&output, error));
    output_abandon(&output);
    free(text);
    json_decref(json);
    close(document);
    return good;
}
