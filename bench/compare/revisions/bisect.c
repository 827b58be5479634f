/*
 * It halves one line of descent, judging each commit against the line's oldest. If that ends at a
 * merge, it searches the merged branch in the same way, against the commit that the branch left
 * from. So a branch is not blamed for lacking a speed-up that came after it left.
 */
#include "bisect.h"

#include "output/output.h"
#include "printable.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TRIES = 3, MOST_FOLLOWED = 100 };

enum judgement { UNJUDGED, NOT_SLOWER, SLOWER, UNCLEAR, NOT_BUILT, NOT_RUN };
static const char *const judgement_names[] = {"",          "not slower", "slower", "inconclusive",
                                              "not built", "not run"};

struct place {
    const char *commit;
    enum judgement judgement; /* against the oldest */
    bool checked;             /* judged again, or needing no check */
};

struct search {
    struct revisions *revisions;
    struct repository *repository;
    struct place *line; /* oldest first */
    size_t count;
    size_t low, high;         /* the last place that is not slower, and the first that is */
    struct gate latest;       /* comparison */
    enum judgement judgement; /* of that */
    double profile_seconds;   /* for the comparison that is reported, and no other */
};

/* ---- Judging ---- */

static enum judgement judgement_of(const struct gate *gate)
{
    if (gate_count(gate, VERDICT_SLOWER) || gate_count_memory(gate, MEMORY_GREW))
        return SLOWER;
    if (gate_count(gate, VERDICT_INCONCLUSIVE) || gate_count_memory(gate, MEMORY_UNCLEAR))
        return UNCLEAR;
    return gate_count(gate, VERDICT_UNCHANGED) + gate_count(gate, VERDICT_FASTER) ? NOT_SLOWER
                                                                                  : NOT_RUN;
}

/* An inconclusive comparison is made again, with twice the time. It frees what `gate` held. */
static bool compare_patiently(struct revisions *revisions, const struct build *const builds[SIDES],
                              struct gate *gate, struct error *error)
{
    double budget = revisions->options.budget;
    bool good = true;
    for (int try = 0; good && try < TRIES && (!try || judgement_of(gate) == UNCLEAR); try++) {
        if (try) {
            print_diagnostic("lode: inconclusive, so measuring again");
            revisions->options.budget = 2 * gate->budget;
        }
        gate_free(gate);
        good = revisions_compare(revisions, builds, gate, error);
    }
    revisions->options.budget = budget;
    return good;
}

static enum judgement judge_commits(struct search *search, const char *base, const char *new)
{
    struct builder *builder = &search->revisions->builder;
    const struct build *builds[] = {builder_build(builder, base, NULL),
                                    builder_build(builder, new, NULL)};
    struct gate *gate = &search->latest;
    struct error why;
    if (!builds[BASE] || !builds[NEW] || builds[BASE]->fault || builds[NEW]->fault)
        return NOT_BUILT;
    if (!compare_patiently(search->revisions, builds, gate, &why)) {
        print_diagnostic("lode: %s", why.text);
        return NOT_RUN;
    }
    /* A commit that cannot time every followed case might hide the slow one. */
    bool all_timed = true;
    for (size_t i = 0; i < gate->count; i++)
        all_timed &= case_is_timed(&gate->cases[i]);
    return judgement_of(gate) == NOT_SLOWER && !all_timed ? NOT_RUN : judgement_of(gate);
}

static enum judgement judge_place(struct search *search, size_t index)
{
    struct place *place = &search->line[index];
    place->judgement = judge_commits(search, search->line->commit, place->commit);
    print_diagnostic("lode: %.12s: %s", place->commit, judgement_names[place->judgement]);
    return place->judgement;
}

/* ---- The line of descent ---- */

/* Splits a text at each of the separators, into a list that ends with NULL. */
static char **split(const char *text, const char *separators, struct pool *pool)
{
    char **words = NULL, *rest = text ? pool_copy(pool, text, strlen(text) + 1) : NULL;
    size_t count = 0;
    while (rest && *rest)
        POOL_APPEND(pool, words, count, strsep(&rest, separators));
    POOL_APPEND(pool, words, count, NULL);
    return pool->failed ? NULL : words;
}

/* From `old` to `new`, by first parents wherever they descend from `old`. */
static bool find_line(struct search *search, const char *old, const char *new)
{
    struct pool *pool = &search->repository->pool;
    /* Each row is a commit and its parents. */
    char **rows = split(GIT(search->repository, NULL, "rev-list", "--ancestry-path", "--parents",
                            pool_text(pool, "%s..%s", old, new), "--"),
                        "\n", pool);
    json_t *parents_of = json_object();
    for (size_t i = 0; rows && rows[i]; i++) {
        const char *commit = strsep(&rows[i], " ");
        pool->failed |= json_object_set_new(parents_of, commit, json_string(rows[i])) != 0;
    }
    search->line = NULL, search->count = 0;
    for (const char *commit = new; commit;) {
        POOL_APPEND(pool, search->line, search->count, (struct place){.commit = commit});
        char **parent = split(json_string_value(json_object_get(parents_of, commit)), " ", pool);
        while (parent && *parent && !json_object_get(parents_of, *parent) &&
               strcmp(*parent, old) != 0)
            parent++;
        commit = parent ? *parent : NULL;
    }
    json_decref(parents_of);
    if (pool->failed || search->count < 2)
        return false;
    for (struct place *a = search->line, *b = a + search->count - 1; a < b; a++, b--) {
        struct place swapped = *a;
        *a = *b, *b = swapped;
    }
    search->line[0] = (struct place){old, NOT_SLOWER, true};
    search->line[search->count - 1] = (struct place){new, SLOWER, true};
    return true;
}

/*
 * Finds the bounds, and returns the middle of the longest stretch between them without a judgement,
 * or 0. Broken commits come in stretches too, so the neighbour of one is the worst to try next.
 */
static size_t next_place(struct search *search)
{
    const struct place *line = search->line;
    for (search->high = 0; line[search->high].judgement != SLOWER; search->high++)
        search->low = line[search->high].judgement == NOT_SLOWER ? search->high : search->low;
    size_t chosen = 0;
    for (size_t start = search->low, end = start + 1, longest = 1; end <= search->high; end++) {
        if (line[end].judgement == UNJUDGED)
            continue;
        if (end - start > longest)
            longest = end - start, chosen = (start + end) / 2;
        start = end;
    }
    return chosen;
}

/* Judges a place again, and once more if the two judgements differ. */
static void check_place(struct search *search, size_t index)
{
    enum judgement first = search->line[index].judgement;
    if (!search->line[index].checked && judge_place(search, index) != first)
        judge_place(search, index);
    search->line[index].checked = true;
}

/*
 * One wrong judgement sends a bisection astray, so the two commits that it ends between are
 * compared directly. If that shows nothing they are judged again, and the search continues if
 * either judgement is overturned. The latest comparison is left as the direct one.
 */
static void narrow(struct search *search)
{
    for (;;) {
        for (size_t place; (place = next_place(search));) {
            print_diagnostic("lode: %zu commits are left", search->high - search->low);
            judge_place(search, place);
        }
        const struct place *low = &search->line[search->low], *high = &search->line[search->high];
        print_diagnostic("lode: comparing %.12s with %.12s", high->commit, low->commit);
        search->revisions->options.profile_seconds = search->profile_seconds;
        search->judgement = judge_commits(search, low->commit, high->commit);
        search->revisions->options.profile_seconds = 0;
        if (search->judgement == SLOWER || (low->checked && high->checked))
            return;
        check_place(search, search->low);
        check_place(search, search->high);
    }
}

static char **parents_of_found(struct search *search)
{
    return split(GIT(search->repository, NULL, "log", "-1", "--no-show-signature", "--format=%P",
                     search->line[search->high].commit, "--"),
                 " ", &search->repository->pool);
}

/* Moves to the branch that the commit found has merged, if that branch is slower by itself. */
static bool enter_merged_branch(struct search *search)
{
    const char *before = search->line[search->low].commit;
    char **parent = search->high - search->low == 1 ? parents_of_found(search) : NULL;
    for (; parent && *parent; parent++) {
        const char *fork = strcmp(*parent, before) == 0
                               ? NULL
                               : repository_fork_point(search->repository, before, *parent);
        if (!fork)
            continue;
        enum judgement judgement = judge_commits(search, fork, *parent);
        printf("It merges %.12s. Compared with that branch's fork point %.12s: %s.\n", *parent,
               fork, judgement_names[judgement]);
        if (judgement == SLOWER && strcmp(fork, *parent) != 0)
            return find_line(search, fork, *parent);
    }
    return false;
}

/* ---- Telling ---- */

/* To a tenth, and never -0. */
static double rounded_percent(double change)
{
    return round(10 * shown_percent(change)) / 10 + 0.0;
}

/* `verdicts` has a bit for each that is wanted. */
static void list_cases(const struct gate *gate, unsigned verdicts)
{
    for (size_t i = 0; i < gate->count; i++) {
        const struct finding *finding = &gate->cases[i].finding;
        if (!(verdicts >> finding->verdict & 1) && !gate->cases[i].memory)
            continue;
        printf("  %s: %s", gate->cases[i].label, verdict_names[finding->verdict]);
        if (isfinite(finding->change))
            printf(", %+.9g%%", rounded_percent(finding->change));
        if (isfinite(finding->interval.high))
            printf(" (%+.9g%% to %+.9g%%)", rounded_percent(finding->interval.low),
                   rounded_percent(finding->interval.high));
        putchar('\n');
        struct detail detail;
        for (int line = 0; case_detail(&gate->cases[i], line, &detail); line++)
            printf("    %s\n", detail.text);
    }
}

static bool explains_all(const struct gate *gate)
{
    bool all = true;
    for (size_t i = 0; i < gate->count; i++)
        all &= case_is_worse(&gate->cases[i]) || !case_is_timed(&gate->cases[i]);
    return all;
}

static void report(struct search *search)
{
    struct repository *repository = search->repository;
    const struct gate *gate = &search->latest;
    if (search->high - search->low > 1) {
        printf("\nThe slowdown is in one of %zu commits. Only the last could be judged:\n",
               search->high - search->low);
        for (size_t i = search->low + 1; i <= search->high; i++)
            printf("  %s (%s)\n", repository_title(repository, search->line[i].commit),
                   judgement_names[search->line[i].judgement]);
    } else {
        char **parents = parents_of_found(search);
        printf(parents && parents[0] && parents[1] ? "\nThe slowdown came with the merge %s\n"
                                                   : "\nThe first slower commit is %s\n",
               repository_title(repository, search->line[search->high].commit));
    }
    if (search->judgement == NOT_RUN || search->judgement == NOT_BUILT)
        return;
    for (size_t i = 0; i < gate->warning_count; i++)
        print_diagnostic("lode: warning: %s", gate->warnings[i]);
    printf("Against %s:\n", repository_title(repository, search->line[search->low].commit));
    list_cases(gate, (1U << (VERDICT_SLOWER + 1)) - 1);
    if (search->judgement != SLOWER)
        puts("This commit alone does not count as slower: smaller changes add up to the threshold "
             "here.");
    else if (!explains_all(gate))
        puts("For the cases that it does not explain, search again with it as GOOD.");
}

/* ---- The whole ---- */

static int by_size_of_change(const void *left, const void *right)
{
    double a = fabs(((const struct gate_case *)left)->finding.change);
    double b = fabs(((const struct gate_case *)right)->finding.change);
    return (a < b) - (a > b);
}

/* Has later comparisons measure only the cases that are slower in this one, which must last. */
static void follow_slower_cases(struct revisions *revisions, const struct gate *gate)
{
    struct pool *pool = &revisions->builder.repository.pool;
    struct gate_case *slower = NULL;
    const char **names = NULL;
    size_t count = 0, followed = 0;
    for (size_t i = 0; i < gate->count; i++) {
        if (case_is_worse(&gate->cases[i]))
            POOL_APPEND(pool, slower, count, gate->cases[i]);
    }
    if (count > MOST_FOLLOWED) {
        print_diagnostic("lode: following the %d cases that changed most", MOST_FOLLOWED);
        qsort(slower, count, sizeof *slower, by_size_of_change);
    }
    for (size_t i = 0; i < count && i < MOST_FOLLOWED; i++)
        POOL_APPEND(pool, names, followed, slower[i].name);
    POOL_APPEND(pool, names, followed, NULL);
    revisions->options.only = names;
}

bool bisect_compare_ends(struct revisions *revisions, struct gate *gate, struct error *error)
{
    struct error why = {"no case was timed"};
    return (compare_patiently(revisions, revisions->ends, gate, &why) &&
            judgement_of(gate) != NOT_RUN) ||
           FAIL(error, "%.12s could not be compared with %.12s: %s", revisions->ends[NEW]->commit,
                revisions->ends[BASE]->commit, why.text);
}

bool bisect(struct revisions *revisions, const struct gate *ends, enum gate_outcome *outcome,
            struct error *error)
{
    struct repository *repository = &revisions->builder.repository;
    const char *good = revisions->ends[BASE]->commit, *bad = revisions->ends[NEW]->commit;
    enum judgement judgement = judgement_of(ends);
    printf("'%s' against '%s': %s\n", repository_title(repository, bad),
           repository_title(repository, good), judgement_names[judgement]);
    list_cases(ends, ~(1U << VERDICT_UNCHANGED | 1U << VERDICT_FASTER | 1U << VERDICT_NEW));
    fflush(stdout);
    *outcome = judgement == SLOWER    ? OUTCOME_FAIL
               : gate_has_doubt(ends) ? OUTCOME_INCONCLUSIVE
                                      : OUTCOME_PASS;
    if (judgement != SLOWER)
        return true;
    follow_slower_cases(revisions, ends);
    struct search search = {revisions, repository,
                            .profile_seconds = revisions->options.profile_seconds};
    revisions->options.profile_seconds = 0;
    bool found = find_line(&search, good, bad);
    for (bool goes_on = found; goes_on; goes_on = enter_merged_branch(&search)) {
        narrow(&search);
        report(&search);
    }
    gate_free(&search.latest);
    if (repository->pool.failed)
        return FAIL(error, "out of memory");
    if (!found || search.count < 2)
        return FAIL(error, "there is no commit from %.12s to %.12s to search", good, bad);
    puts(search.line[search.high].commit);
    return true;
}
