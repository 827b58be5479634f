#include "runs.h"

#include <stdlib.h>
#include <string.h>

const char *const scope_names[] = {"one thread", "all threads", "the same threads"};

/* A number, "all" or "auto". A small input may use fewer. */
static const char *asked_threads(const struct row *row)
{
    const char *last = strrchr(row->name, '/');
    return last && strncmp(last, "/threads:", strlen("/threads:")) == 0
               ? last + strlen("/threads:")
               : phrase("%zu", row->threads);
}

static bool is_in_scope(const struct report_run *run, const struct row *row, enum scope scope)
{
    const char *asked = asked_threads(row);
    if (scope == ONE_THREAD)
        return same_text(asked, "1") && row->ranks <= 1;
    return scope == AS_ASKED || same_text(asked, "all") || same_text(asked, "auto") ||
           workers_of(row) == run->all_threads;
}

/* Two files of one name and size are told apart by their answers. */
const char *input_of(const struct row *row, enum scope scope)
{
    return phrase("%s\n%s\n%s\n%s\n%zu", row->workload,
                  row->task && *row->task ? row->task : "score", or_empty(row->score),
                  scope == AS_ASKED ? asked_threads(row) : "", scope == AS_ASKED ? row->ranks : 0);
}

static int by_input(const void *a, const void *b)
{
    const struct indexed_row *first = a, *second = b;
    const int order = strcmp(first->input, second->input);
    return order ? order : (first->row > second->row) - (first->row < second->row);
}

static struct rows index_rows(const struct report_run *run, enum scope scope)
{
    struct indexed_row *all = report_allocate(run->results->row_count, sizeof *all);
    size_t count = 0;
    for (size_t i = 0; i < run->results->row_count; i++) {
        const struct row *row = &run->results->rows[i];
        if (is_in_scope(run, row, scope))
            all[count++] = (struct indexed_row){input_of(row, scope), row};
    }
    qsort(all, count, sizeof *all, by_input);
    return (struct rows){all, count};
}

struct rows rows_on(const struct report_run *run, enum scope scope, const char *input)
{
    const struct rows rows = run->rows[scope];
    size_t first = 0, end = rows.count;
    while (first < end) {
        const size_t middle = (first + end) / 2;
        if (strcmp(rows.all[middle].input, input) < 0)
            first = middle + 1;
        else
            end = middle;
    }
    while (end < rows.count && strcmp(rows.all[end].input, input) == 0)
        end++;
    return (struct rows){rows.all + first, end - first};
}

const struct score *score_of(const struct report_run *run, enum scope scope)
{
    const struct score_record *record = &run->results->score;
    const struct score *score = scope == ONE_THREAD ? &record->one_thread : &record->all_threads;
    return scope != AS_ASKED && score->value > 0 ? score : NULL;
}

/* ---- Names ---- */

static const char *stem_of(const char *path)
{
    const char *name = basename(path), *dot = strrchr(name, '.');
    return same_text(path, "-")
               ? "standard input"
               : phrase("%.*s", dot && dot > name ? (int)(dot - name) : (int)strlen(name), name);
}

static const char *folder_of(const char *path)
{
    char *folder = realpath(phrase("%.*s.", (int)(basename(path) - path), path), NULL);
    const char *name = phrase("%s", folder ? basename(folder) : "");
    free(folder);
    return name;
}

static bool clashes(const char *const *labels, size_t count, size_t place)
{
    size_t uses = 0;
    for (size_t i = 0; i < count; i++)
        uses += same_text(labels[i], labels[place]);
    return uses > 1;
}

/* By its file's name, and where names clash by its folder, then its place. */
static void label_runs(char *const *paths, size_t count, struct report_run *runs)
{
    const char **stems = report_allocate(count, sizeof *stems);
    const char **longer = report_allocate(count, sizeof *longer);
    for (size_t i = 0; i < count; i++)
        stems[i] = stem_of(paths[i]);
    for (size_t i = 0; i < count; i++)
        longer[i] =
            clashes(stems, count, i) ? phrase("%s/%s", folder_of(paths[i]), stems[i]) : stems[i];
    for (size_t i = 0; i < count; i++)
        runs[i].label = clashes(longer, count, i) ? phrase("%s #%zu", longer[i], i + 1) : longer[i];
}

/* How the run was kept from the whole CPU. A rate run takes every hardware thread, and others every
 * core. */
static const char *limits_of(const struct report_run *run)
{
    const struct results *results = run->results;
    const bool is_rate = results->row_count > 0 && results->rows->level;
    const size_t whole = is_rate ? results->machine.hardware_threads : results->machine.cores;
    struct phrases limits = {0};
    add_phrase(&limits, results->machine.isa_limit);
    if (results->placement.policy && run->all_threads < whole)
        add_phrase(&limits, phrase("%zu of %zu %s", run->all_threads, whole,
                                   is_rate ? "hardware threads" : "cores"));
    return limits.count ? phrase("limited to %s", listed(limits)) : "";
}

static void describe(struct report_run *run)
{
    const struct results *results = run->results;
    const struct grade_record *grade = &results->grade;
    run->all_threads = results->placement.all_threads;
    for (size_t i = 0; !results->placement.all_threads && i < results->row_count; i++) {
        if (workers_of(&results->rows[i]) > run->all_threads)
            run->all_threads = workers_of(&results->rows[i]);
    }
    const struct machine *machine = &results->machine;
    run->design = machine->microarchitecture ? machine->microarchitecture
                  : machine->cpu             ? machine->cpu
                                             : "unknown CPU";
    run->name = phrase("%s (%s)", run->design, run->label);
    run->limits = limits_of(run);
    run->title = *run->limits ? phrase("%s, %s", run->name, run->limits) : run->name;
    run->grade = !grade->verdict
                     ? ""
                     : phrase("%s: %s, %.4g of %g points", or_empty(grade->submission),
                              grade->verdict, fmax(0, grade->points), fmax(0, grade->most));
    for (enum scope scope = 0; scope < SCOPES; scope++)
        run->rows[scope] = index_rows(run, scope);
}

bool runs_read(char *const *paths, size_t count, struct report_run *read, struct runs *runs,
               struct error *error)
{
    label_runs(paths, count, read);
    for (size_t i = 0; i < count; i++) {
        if (!result_file_read(paths[i], NEED_RECORD, &read[i].file, error))
            return false;
        read[i].results = &read[i].file.results, read[i].place = i;
        describe(&read[i]);
        APPEND(runs->all, runs->count, &read[i]);
    }
    return true;
}
