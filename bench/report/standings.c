#include "standings.h"

#include <string.h>

/*
 * A row's interval comes from repetitions within one process, and misses what differs between runs:
 * where the pages fell, and the state of the machine. A ratio of two runs allows this much for it.
 */
#define BETWEEN_RUNS 0.05

/* Scores of version 1 ran each release's own kernels. */
enum { FIRST_FROZEN_VERSION = 2 };

static bool share_a_score(struct runs runs, enum scope scope)
{
    for (size_t i = 0; i < runs.count; i++) {
        if (!score_of(runs.all[i], scope) ||
            runs.all[i]->results->score.version != runs.all[0]->results->score.version)
            return false;
    }
    return true;
}

static bool share_any_score(struct runs runs)
{
    return share_a_score(runs, ONE_THREAD) || share_a_score(runs, ALL_THREADS);
}

/* Their geometric mean. A slow period moves a run's cases together, so their errors do not average
 * out. */
static struct measured mean_speed(struct matches matches, size_t run)
{
    double logs = 0, down = 0, up = 0, known = 0;
    for (size_t i = 0; i < matches.count; i++) {
        const struct row *row = matches.all[i][run];
        const struct measured time =
            measured_between(row->seconds, row->low_seconds, row->high_seconds);
        logs -= log(time.value);
        if (has_interval(time))
            down += time.up, up += time.down, known++;
    }
    const double count = (double)matches.count;
    const double allowance = 2 * known < count ? INFINITY : BETWEEN_RUNS / M_SQRT2;
    return (struct measured){exp(logs / count), hypot(down / fmax(known, 1), allowance),
                             hypot(up / fmax(known, 1), allowance)};
}

const char *code_difference_of(struct runs runs)
{
    static const struct {
        size_t offset;
        const char *title;
    } facts[] = {{offsetof(struct machine, version), "version of lode"},
                 {offsetof(struct machine, commit), "revision of lode"},
                 {offsetof(struct machine, compiler), "compiler"},
                 {offsetof(struct machine, flags), "compiler flags"}};
    struct phrases differing = {0};
    for (size_t fact = 0; fact < sizeof facts / sizeof *facts; fact++) {
        const char *first = NULL, *own = NULL;
        for (size_t i = 0; i < runs.count && same_text(first, own); i++) {
            memcpy(&own, (const char *)&runs.all[i]->results->machine + facts[fact].offset,
                   sizeof own);
            first = i == 0 ? own : first;
        }
        add_phrase(&differing, same_text(first, own) ? "" : facts[fact].title);
    }
    return listed(differing);
}

static bool ran_frozen_work(const struct standings *standings)
{
    if (standings->by_score)
        return standings->runs.all[0]->results->score.version >= FIRST_FROZEN_VERSION;
    for (const struct matches *matches = standings->matches; matches < standings->matches + SCOPES;
         matches++) {
        for (size_t i = 0; i < matches->count; i++) {
            if (!matches->all[i][0]->level)
                return false;
        }
    }
    return true;
}

static struct standings measure(struct runs runs)
{
    struct standings standings = {runs, .by_score = share_any_score(runs)};
    /* What explains the scores is the cases that they are made of. */
    if (!standings.by_score || !match_runs(runs, SERIES_SCORE, standings.matches))
        match_runs(runs, 0, standings.matches);
    for (enum scope scope = 0; scope < SCOPES; scope++) {
        if (standings.by_score ? !share_a_score(runs, scope) : !standings.matches[scope].count)
            continue;
        standings.speeds[scope] = report_allocate(runs.count, sizeof(struct measured));
        for (size_t i = 0; i < runs.count; i++) {
            const struct score *score = standings.by_score ? score_of(runs.all[i], scope) : NULL;
            standings.speeds[scope][i] =
                score ? measured_between(score->value, score->low, score->high)
                      : mean_speed(standings.matches[scope], i);
        }
    }
    standings.code_difference = ran_frozen_work(&standings) ? "" : code_difference_of(runs);
    for (size_t i = 0; i < runs.count; i++)
        standings.has_submission |= *runs.all[i]->grade != '\0';
    return standings;
}

static bool can_be_compared(struct runs runs)
{
    return share_any_score(runs) || match_runs(runs, 0, (struct matches[SCOPES]){0});
}

/* Each run joins the first group that it can be compared with. */
static struct runs largest_group(struct runs runs)
{
    if (can_be_compared(runs))
        return runs;
    struct runs *groups = report_allocate(runs.count, sizeof *groups), *largest = groups;
    for (size_t i = 0; i < runs.count; i++) {
        struct runs *group = groups;
        for (;; group++) {
            APPEND(group->all, group->count, runs.all[i]);
            if (group->count == 1 || can_be_compared(*group))
                break;
            group->count--;
        }
        largest = group->count > largest->count ? group : largest;
    }
    return *largest;
}

struct standings standings_of(struct runs runs)
{
    const struct standings standings = measure(largest_group(runs));
    if (standings.runs.count != 2)
        return standings;
    double ratio = 1;
    for (enum scope scope = 0; scope < SCOPES; scope++)
        ratio *= standings.speeds[scope] ? ratio_of(&standings, scope, 1, 0).value : 1;
    struct runs reversed = {0};
    APPEND(reversed.all, reversed.count, standings.runs.all[1]);
    APPEND(reversed.all, reversed.count, standings.runs.all[0]);
    return ratio < 1 ? measure(reversed) : standings;
}

const size_t *ranking_of(const struct standings *standings, enum scope scope)
{
    const struct measured *speeds = standings->speeds[scope];
    size_t *order = report_allocate(standings->runs.count, sizeof *order);
    for (size_t run = 0; run < standings->runs.count; run++) {
        size_t place = run;
        for (; place > 0 && speeds[order[place - 1]].value < speeds[run].value; place--)
            order[place] = order[place - 1];
        order[place] = run;
    }
    return order;
}
