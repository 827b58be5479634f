#include "matching.h"

#include <string.h>

/*
 * The order of preference, which does not go by times, since that would favour the noisier run. The
 * first three show what a CPU can do. The rest serve where every run has them.
 */
enum { SUBMISSION, AUTO, WIDEST, FROZEN, AVX512, AVX2, SCALAR, OTHER };

static size_t place_among_shared(const struct row *row)
{
    static const char *const names[OTHER] = {"submission", "auto", [AVX512] = "avx512", "avx2",
                                             "scalar"};
    if (row->level && !strchr(row->kernel, '-'))
        return FROZEN;
    size_t place = 0;
    while (place < OTHER && !(names[place] && same_text(names[place], row->kernel)))
        place++;
    return place;
}

size_t preference_of(const struct report_run *run, const struct row *row)
{
    const char *sets = or_empty(run->results->machine.instruction_sets);
    const size_t widest = strstr(sets, "avx512") ? AVX512 : strstr(sets, "avx2") ? AVX2 : SCALAR;
    const size_t place = place_among_shared(row);
    return *sets && place == widest ? WIDEST : place;
}

static bool counts(const struct row *row, unsigned series)
{
    return !series || row->series & series;
}

/* With a kernel, the row that has it. Without, the one that shows what the CPU can do. NULL if
 * there is none. */
static const struct row *find_row(const struct report_run *run, struct rows rows, unsigned series,
                                  const char *kernel)
{
    const struct row *best = NULL;
    for (const struct indexed_row *each = rows.all; each < rows.all + rows.count; each++) {
        if (!counts(each->row, series))
            continue;
        if (kernel && (same_text(kernel, each->row->kernel) ||
                       (each->row->level && same_text(kernel, kernel_run(each->row)))))
            return each->row;
        if (!kernel && preference_of(run, each->row) < (best ? preference_of(run, best) : FROZEN))
            best = each->row;
    }
    return best;
}

/* NULL unless every run has such a row. */
static const struct row **match_kernel(struct runs runs, const struct rows *offers, unsigned series,
                                       const char *kernel)
{
    const struct row **match = report_allocate(runs.count, sizeof(struct row *));
    for (size_t i = 0; i < runs.count; i++) {
        if (!(match[i] = find_row(runs.all[i], offers[i], series, kernel)))
            return NULL;
    }
    return match;
}

/* Each run's own kernel; failing that the best that they share, or else all of those. */
static void match_input(struct runs runs, const struct rows *offers, unsigned series,
                        struct matches *found)
{
    const struct row **best = match_kernel(runs, offers, series, NULL);
    struct matches shared = {0};
    for (size_t i = 0; !best && i < offers->count; i++) {
        const struct row *row = offers->all[i].row,
                         **match = match_kernel(runs, offers, series, row->kernel);
        if (!match && row->level)
            match = match_kernel(runs, offers, series, kernel_run(row));
        if (match && *match == row)
            APPEND(shared.all, shared.count, match);
    }
    for (size_t i = 0; i < shared.count; i++) {
        if (place_among_shared(*shared.all[i]) < (best ? place_among_shared(*best) : OTHER))
            best = shared.all[i];
    }
    for (size_t i = 0; i < (best ? 1 : shared.count); i++)
        APPEND(found->all, found->count, best ? best : shared.all[i]);
}

/* In the order of the first run's file. */
static struct matches match_scope(struct runs runs, unsigned series, enum scope scope)
{
    struct matches found = {0};
    struct rows *offers = report_allocate(runs.count, sizeof *offers);
    const struct results *first = runs.all[0]->results;
    for (size_t index = 0; index < first->row_count; index++) {
        const char *input = input_of(&first->rows[index], scope);
        offers[0] = rows_on(runs.all[0], scope, input);
        if (!offers->count || offers->all->row != &first->rows[index])
            continue;
        for (size_t i = 1; i < runs.count; i++)
            offers[i] = rows_on(runs.all[i], scope, input);
        match_input(runs, offers, series, &found);
    }
    return found;
}

bool match_runs(struct runs runs, unsigned series, struct matches found[SCOPES])
{
    memset(found, 0, SCOPES * sizeof *found);
    bool has_threads = false;
    for (size_t i = 0; i < runs.count; i++)
        has_threads |= runs.all[i]->all_threads > 1;
    found[ONE_THREAD] = match_scope(runs, series, ONE_THREAD);
    if (has_threads || !found[ONE_THREAD].count)
        found[ALL_THREADS] = match_scope(runs, series, ALL_THREADS);
    if (found[ONE_THREAD].count || found[ALL_THREADS].count)
        return true;
    found[AS_ASKED] = match_scope(runs, series, AS_ASKED);
    return found[AS_ASKED].count > 0;
}
