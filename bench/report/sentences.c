#include "sentences.h"

#include "doubts.h"
#include "printable.h"
#include "quantity.h"
#include "split.h"
#include "table.h"

#include <string.h>

/* A doubt about a run cannot explain a lead beyond this. */
#define BEYOND_DOUBT 2

#define HOW_TO_SCORE "'lode bench --suite score'"

/* The fastest run of a scope, and its ratio to the next. */
struct lead {
    enum scope scope;
    size_t first, second;
    struct measured ratio;
    bool is_tie, is_doubted, is_sure;
};

static struct lead lead_of(const struct standings *standings, enum scope scope)
{
    const size_t *order = ranking_of(standings, scope);
    struct lead lead = {scope, order[0], order[1],
                        .ratio = ratio_of(standings, scope, order[0], order[1])};
    double least = INFINITY;
    for (size_t i = 1; i < standings->runs.count; i++)
        least = fmin(least, low_end(ratio_of(standings, scope, lead.first, order[i])));
    lead.is_tie = has_interval(lead.ratio) && low_end(lead.ratio) <= 1;
    lead.is_doubted = doubts_of_run(standings->runs.all[lead.first]).count ||
                      doubts_of_run(standings->runs.all[lead.second]).count ||
                      *doubt_of_uneven_work(standings, lead.first, lead.second);
    lead.is_sure = least > (lead.is_doubted ? BEYOND_DOUBT : 1);
    return lead;
}

static const char *interval_of(struct measured measured, bool is_first)
{
    return has_interval(measured)
               ? phrase("(%s%s)", is_first ? "95% interval " : "", span(measured))
               : "(no confidence interval)";
}

/* ---- Several runs ---- */

static bool have_same_order(const struct lead *a, const struct lead *b)
{
    return a->first == b->first && a->second == b->second;
}

static bool have_same_runs(const struct lead *a, const struct lead *b)
{
    return have_same_order(a, b) || (a->first == b->second && a->second == b->first);
}

static const char *claim_of(const struct standings *standings, const struct lead *lead, bool opens)
{
    const char *first = standings->runs.all[lead->first]->name,
               *second = standings->runs.all[lead->second]->name;
    const char *verb = lead->is_sure ? "is" : "looks";
    const size_t count = standings->runs.count;
    if (lead->is_tie)
        return phrase("%s%s and %s are too close to call",
                      count == 2 ? ""
                      : opens    ? "The leaders "
                                 : "the leaders ",
                      first, second);
    return count > 2
               ? phrase("%s %s the fastest of %zu runs, ahead of %s", first, verb, count, second)
               : phrase("%s %s faster than %s", first, verb, second);
}

/* There are one or two leads. Those with the same outcome share one claim. */
static const char *comparison_of(const struct standings *standings, const struct lead *leads,
                                 size_t count)
{
    const struct lead *first = leads, *last = leads + count - 1;
    const char *ending =
        (first->is_doubted && !first->is_sure) || (last->is_doubted && !last->is_sure)
            ? ", with the doubts below."
            : ".";
    if (first->is_tie != last->is_tie ||
        !(first->is_tie ? have_same_runs : have_same_order)(first, last))
        return phrase("On %s, %s: %s %s; on %s, %s: %s %s%s", scope_names[first->scope],
                      claim_of(standings, first, false), as_multiple(first->ratio.value),
                      interval_of(first->ratio, true), scope_names[last->scope],
                      last->is_tie && have_same_order(first, last)
                          ? "they are too close to call"
                          : claim_of(standings, last, false),
                      as_multiple(last->ratio.value), interval_of(last->ratio, false), ending);
    const struct lead *weakest = first->is_sure ? last : first;
    struct phrases amounts = {0};
    for (const struct lead *lead = first; lead <= last; lead++) {
        const struct measured ratio =
            ratio_of(standings, lead->scope, weakest->first, weakest->second);
        add_phrase(&amounts, phrase("%s on %s %s", as_multiple(ratio.value),
                                    scope_names[lead->scope], interval_of(ratio, lead == first)));
    }
    return phrase("%s: %s%s", claim_of(standings, weakest, true), listed(amounts), ending);
}

/* It goes first, so that nobody takes the ratio for the machines'. */
static const char *warning_of_code(const struct standings *standings)
{
    if (*standings->code_difference)
        return phrase("These runs have no score in common and their code differs, in %s, so they "
                      "do not show which machine is faster. ",
                      standings->code_difference);
    return standings->has_submission ? "These runs time submitted code, which may differ, so they "
                                       "do not show which machine is faster. "
                                     : "";
}

/* The largest cause first. "" if none matters. */
static const char *reason_of(const struct standings *standings, const struct lead *lead)
{
    if (lead->is_tie || !compares_machines(standings) || !standings->matches[lead->scope].count)
        return "";
    struct split split = split_ratio(standings, lead->scope, lead->first, lead->second);
    struct phrases with_work = {0}, named = {0};
    double sizes[CAUSES], product = 1;
    for (enum cause cause = 0; cause < CAUSES; cause++) {
        const bool is_merged = split.factors[cause] == 0;
        add_phrase(&with_work, is_merged ? cause_names[cause] : "");
        sizes[cause] = is_merged ? 0 : fabs(log(split.factors[cause]));
        product *= is_merged ? 1 : split.factors[cause];
    }
    add_phrase(&with_work, cause_names[WORK]);
    if (fabs(log(product / lead->ratio.value)) > LEAST_CAUSE)
        return ""; /* the cases in common are not those of the score */
    for (;;) {
        enum cause largest = 0;
        for (enum cause cause = 0; cause < CAUSES; cause++)
            largest = sizes[cause] > sizes[largest] ? cause : largest;
        if (sizes[largest] < LEAST_CAUSE)
            break;
        add_phrase(&named,
                   phrase("%s %s", largest == WORK ? listed(with_work) : cause_names[largest],
                          as_multiple(split.factors[largest])));
        sizes[largest] = 0;
    }
    return named.count ? phrase("Causes on %s: %s.", scope_names[lead->scope], joined(named, ", "))
                       : "";
}

static bool is_bench(const struct report_run *run)
{
    return same_text(run->results->program, "lode bench");
}

static const char *basis_of(const struct report *report)
{
    const struct standings *standings = &report->standings;
    if (standings->by_score)
        return phrase("By the score, version %zu. Higher is better.",
                      standings->runs.all[0]->results->score.version);
    struct phrases counts = {0};
    bool kernels_differ = false, has_bench = false, has_score = false;
    for (enum scope scope = 0; scope < SCOPES; scope++) {
        const struct matches matches = standings->matches[scope];
        add_phrase(&counts,
                   matches.count ? phrase("%zu on %s", matches.count, scope_names[scope]) : "");
        for (size_t i = 0; i < matches.count; i++) {
            for (size_t run = 1; run < standings->runs.count; run++)
                kernels_differ |=
                    !same_text(kernel_run(matches.all[i][run]), kernel_run(matches.all[i][0]));
        }
    }
    for (size_t i = 0; i < report->runs.count; i++)
        has_bench |= is_bench(report->runs.all[i]),
            has_score |= report->runs.all[i]->results->score.version > 0;
    return phrase("By the geometric mean of the cases in common (%s), %s.%s", listed(counts),
                  kernels_differ ? "each CPU on its widest kernel" : "on the same kernels",
                  has_bench && !has_score ? " " HOW_TO_SCORE " gives a more reliable comparison."
                                          : "");
}

static void compare(struct report *report)
{
    const struct standings *standings = &report->standings;
    struct lead leads[SCOPES];
    size_t count = 0;
    for (enum scope scope = 0; scope < SCOPES; scope++) {
        if (standings->speeds[scope])
            leads[count++] = lead_of(standings, scope);
    }
    for (size_t i = 0; i < count; i++) {
        const struct lead *lead = &leads[i];
        add_phrase(&report->reasons, reason_of(standings, lead));
        if (!lead->is_tie && (i == 0 || leads->is_tie || !have_same_runs(leads, lead)))
            add_phrase(&report->doubts, doubt_of_uneven_work(standings, lead->second, lead->first));
    }
    report->headline = phrase("%s%s", warning_of_code(standings),
                              count ? comparison_of(standings, leads, count) : "");
    report->basis = basis_of(report);
}

/* ---- One run ---- */

static const char *threads_of(const struct report_run *run)
{
    const struct score_record *score = &run->results->score;
    return score->cores ? phrase("%s on %s", counted(score->threads, "thread"),
                                 counted(score->cores, "core"))
                        : counted(run->all_threads, "thread");
}

/* The fastest case of each problem. */
static struct phrases peaks_of(const struct results *results)
{
    struct phrases peaks = {0};
    for (const struct problem *const *problem = problems; *problem; problem++) {
        double best = 0;
        for (size_t i = 0; i < results->row_count; i++) {
            if (same_text(results->rows[i].problem, (*problem)->name))
                best = fmax(best, (double)results->rows[i].items / results->rows[i].seconds);
        }
        add_phrase(&peaks, best > 0 ? phrase("%s/s (%s)", format_rate(best, (*problem)->item).text,
                                             (*problem)->title)
                                    : "");
    }
    return peaks;
}

static void describe_alone(struct report *report)
{
    const struct report_run *run = report->runs.all[0];
    const struct phrases peaks = peaks_of(run->results);
    struct phrases scores = {0};
    for (enum scope scope = 0; scope < SCOPES && report->standings.by_score; scope++) {
        const struct measured *score = report->standings.speeds[scope];
        if (score)
            add_phrase(&scores, phrase("%s on %s %s", figure(score->value), scope_names[scope],
                                       interval_of(*score, !scores.count)));
    }
    if (scores.count) {
        report->headline = phrase("%s scores %s.", run->name, listed(scores));
        report->basis =
            phrase("%s The all-thread score used %s.", basis_of(report), threads_of(run));
    } else if (run->results->soak.finding_count) {
        report->headline = phrase("%s: %s", run->name, run->results->soak.findings[0]);
    } else if (same_text(run->results->suite, "score")) {
        report->headline = phrase("%s has no score, since it %s.", run->name,
                                  run->results->partial ? "ended early" : "ran only chosen cases");
    } else if (*run->grade) {
        report->headline = phrase("%s.", run->grade);
    } else if (peaks.count) {
        report->headline = phrase("%s reaches %s.", run->name, listed(peaks));
        report->basis =
            is_bench(run)
                ? "These are its fastest cases. For one figure to quote, run " HOW_TO_SCORE "."
                : "";
    } else {
        report->headline = phrase("%s has no score.", run->name);
    }
}

struct report report_of(struct runs runs)
{
    struct report report = {runs, standings_of(runs), .basis = ""};
    report.doubts = doubts_of_report(&report.standings, runs);
    if (runs.count == 1) {
        describe_alone(&report);
    } else if (report.standings.runs.count == 1) {
        const char *difference = code_difference_of(runs);
        report.headline =
            phrase("These runs cannot be compared: they have no score and no case in common%s%s.",
                   *difference ? ", and their code differs, in " : "", difference);
        report.basis =
            "Run the same suite for each, such as " HOW_TO_SCORE ", with this version of lode.";
    } else {
        compare(&report);
    }
    struct phrases failed = {0};
    for (size_t i = 0; i < runs.count; i++)
        add_phrase(&failed, runs.all[i]->results->wrong_answer_count ? runs.all[i]->name : "");
    if (failed.count)
        report.headline =
            phrase("%s gave a wrong answer, so do not trust that machine or its figures. %s",
                   listed(failed), report.headline);
    for (size_t i = 0; i < runs.count; i++) {
        const struct soak_record *soak = &runs.all[i]->results->soak;
        for (size_t k = runs.count == 1; k < soak->finding_count; k++)
            add_phrase(&report.reasons,
                       runs.count == 1 ? soak->findings[k]
                                       : phrase("%s: %s", runs.all[i]->label, soak->findings[k]));
    }
    return report;
}

/* ---- As text ---- */

static const char *printable(const char *text)
{
    char *copy = (char *)phrase("%s", text);
    make_printable(copy);
    return copy;
}

static void print_standings(const struct standings *standings, FILE *stream)
{
    struct column columns[SCOPES + 2] = {0}, *column = columns;
    const size_t *order = NULL;
    for (enum scope scope = 0; scope < SCOPES; scope++) {
        if (standings->speeds[scope]) {
            *column++ = (struct column){scope_names[scope], standings->by_score ? -29 : -22};
            order = order ? order : ranking_of(standings, scope);
        }
    }
    *column = (struct column){"run", -1};
    struct table table = {stream, TABLE_TEXT, columns, .indent = 2, .gap = 1};
    fputc('\n', stream);
    table_head(&table);
    for (size_t place = 0; order && place < standings->runs.count; place++) {
        const size_t run = order[place];
        for (enum scope scope = 0; scope < SCOPES; scope++) {
            if (!standings->speeds[scope])
                continue;
            const struct measured ratio = ratio_of(standings, scope, run, 0);
            table_cell(
                &table, "%s%s",
                standings->by_score ? phrase("%-7s ", figure(standings->speeds[scope][run].value))
                                    : "",
                run == 0              ? "baseline"
                : has_interval(ratio) ? phrase("%sx (%s)", ratio_figure(ratio.value), span(ratio))
                                      : phrase("%sx", ratio_figure(ratio.value)));
        }
        table_cell(&table, "%s, %s", printable(standings->runs.all[run]->title),
                   threads_of(standings->runs.all[run]));
    }
}

void report_print(const struct report *report, FILE *stream)
{
    fprintf(stream, "%s\n", printable(report->headline));
    for (size_t i = 0; i < report->reasons.count; i++)
        fprintf(stream, "%s\n", printable(report->reasons.all[i]));
    if (*report->basis)
        fprintf(stream, "%s\n", report->basis);
    if (report->standings.runs.count > 1)
        print_standings(&report->standings, stream);
    for (size_t i = 0; i < report->doubts.count; i++)
        fprintf(stream, "%sDoubt: %s\n", i ? "" : "\n", printable(report->doubts.all[i]));
}
