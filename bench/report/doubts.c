#include "doubts.h"

#include "split.h"

#include <fnmatch.h>

/* One design that runs one program does the same work in a cycle, to within this, if left alone. */
#define SAME_WORK 0.1

/* These warnings are about single rows, whose intervals show them, or are advice on a setting. */
static bool is_minor(const char *warning)
{
    return fnmatch("@(Repetitions differ|The roof of|The '*' governor)*", warning, FNM_EXTMATCH) ==
           0;
}

struct phrases doubts_of_run(const struct report_run *run)
{
    const struct results *results = run->results;
    struct phrases doubts = {0};
    for (size_t i = 0; i < results->wrong_answer_count; i++) {
        const struct wrong_answer *wrong = &results->wrong_answers[i];
        add_phrase(&doubts, phrase("CPU %zu gave a wrong answer on %s: %s. To repeat it: %s",
                                   wrong->cpu, wrong->workload, wrong->how, wrong->command));
    }
    for (size_t i = 0; i < results->score.doubt_count; i++)
        add_phrase(&doubts, results->score.doubts[i]);
    for (size_t i = 0; !results->score.doubt_count && i < results->warning_count; i++)
        add_phrase(&doubts, is_minor(results->warnings[i]) ? "" : results->warnings[i]);
    return doubts;
}

/* Another guest on the same core takes no time that the system counts. Only this shows it. */
const char *doubt_of_uneven_work(const struct standings *standings, size_t first, size_t second)
{
    const struct report_run *a = standings->runs.all[first], *b = standings->runs.all[second];
    const struct machine *one = &a->results->machine, *other = &b->results->machine;
    if (!compares_machines(standings) || !standings->matches[ONE_THREAD].count ||
        one->clock_hertz == 0 || other->clock_hertz == 0 || !one->cpu_id ||
        !same_text(one->cpu_id, other->cpu_id))
        return "";
    const double work = split_ratio(standings, ONE_THREAD, first, second).factors[WORK];
    return fabs(log(work)) <= SAME_WORK
               ? ""
               : phrase("%s and %s have the same CPU model and ran the same code, "
                        "yet differ %s in work per cycle. One of "
                        "them may have shared its core.",
                        a->label, b->label, as_multiple(fmax(work, 1 / work)));
}

/* Texts in the order first seen, each with the labels of the runs that have it. */
struct groups {
    struct group {
        const char *text;
        struct phrases labels;
    } * all;
    size_t count;
};

static void add_to_group(struct groups *groups, const char *text, const char *label)
{
    size_t i = 0;
    while (i < groups->count && !same_text(groups->all[i].text, text))
        i++;
    if (i == groups->count)
        APPEND(groups->all, groups->count, (struct group){.text = text});
    add_phrase(&groups->all[i].labels, label);
}

static bool is_among(const struct report_run *run, struct runs runs)
{
    size_t i = 0;
    while (i < runs.count && runs.all[i] != run)
        i++;
    return i < runs.count;
}

static struct phrases doubts_of_comparability(const struct standings *standings, struct runs runs)
{
    struct groups versions = {0};
    struct phrases doubts = {0}, each_version = {0}, unscored = {0}, left_out = {0};
    for (size_t i = 0; i < runs.count; i++) {
        const struct report_run *run = runs.all[i];
        const bool is_scored = score_of(run, ONE_THREAD) || score_of(run, ALL_THREADS);
        if (is_scored)
            add_to_group(&versions, phrase("version %zu", run->results->score.version), run->label);
        if (!is_among(run, standings->runs))
            add_phrase(&left_out, run->label);
        else if (!is_scored)
            add_phrase(&unscored, run->label);
    }
    for (size_t i = 0; i < versions.count; i++)
        add_phrase(&each_version,
                   phrase("%s in %s", versions.all[i].text, listed(versions.all[i].labels)));
    if (versions.count > 1)
        add_phrase(&doubts, phrase("Scores of different versions cannot be compared: %s.",
                                   joined(each_version, "; ")));
    if (versions.count && unscored.count && standings->runs.count > 1)
        add_phrase(&doubts,
                   phrase("There is no score in %s, so the verdict uses none.", listed(unscored)));
    if (left_out.count && standings->runs.count > 1)
        add_phrase(
            &doubts,
            phrase("These are left out, since they lack a case that all the others have: %s.",
                   listed(left_out)));
    return doubts;
}

struct phrases doubts_of_report(const struct standings *standings, struct runs runs)
{
    struct phrases doubts = doubts_of_comparability(standings, runs);
    struct groups said = {0};
    for (size_t i = 0; i < runs.count; i++) {
        const struct phrases own = doubts_of_run(runs.all[i]);
        if (runs.all[i]->results->partial)
            add_to_group(&said, "This run ended early, so some of it is missing.",
                         runs.all[i]->label);
        for (size_t k = 0; k < own.count; k++)
            add_to_group(&said, own.all[k], runs.all[i]->label);
    }
    for (size_t i = 0; i < said.count; i++)
        add_phrase(&doubts, runs.count > 1
                                ? phrase("%s: %s", listed(said.all[i].labels), said.all[i].text)
                                : said.all[i].text);
    return doubts;
}
