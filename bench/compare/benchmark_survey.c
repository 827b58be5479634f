/*
 * A listing is only a hint. A program may print lines of its own around it, or words before its
 * first name, and a name may hold a line end. So each line is tried as a filter, and the cases are
 * the names in the results. If more lines match nothing than the program prints when it lists
 * nothing, one run of the whole program finds the names that are still unknown.
 */
#include "benchmark_survey.h"

#include "benchmark_cases.h"
#include "clock.h"
#include "sampling.h"

#include <math.h>
#include <string.h>

struct surveyor {
    struct gate *gate;
    struct survey *survey;
    json_t *seen;               /* the names in the results so far */
    long unmatched[SIDES];      /* lines */
    const char *library[SIDES]; /* its version, if the results give it */
};

/*
 * A filter for just this name. Results spell the bytes outside ASCII in their own way, so for a
 * name from there, `loosely` lets any bytes stand in their place.
 */
static const char *filter_for(const char *name, bool loosely, struct pool *pool)
{
    char *filter = NULL;
    size_t length = 0;
    POOL_APPEND(pool, filter, length, '^');
    for (; *name; name++) {
        bool foreign = loosely && (unsigned char)*name > 0x7F;
        if (foreign && (unsigned char)name[1] > 0x7F)
            continue;
        if (foreign || strchr(".[\\()*+?{|^$", *name))
            POOL_APPEND(pool, filter, length, foreign ? '.' : '\\');
        POOL_APPEND(pool, filter, length, foreign ? '+' : *name);
    }
    return pool->failed ? "" : pool_text(pool, "%.*s$", (int)length, filter);
}

static void add_case(struct surveyor *surveyor, const char *name,
                     const struct benchmark_run runs[SIDES])
{
    struct gate *gate = surveyor->gate;
    if (json_object_get(surveyor->seen, name))
        return;
    gate->pool.failed |= json_object_set_new_nocheck(surveyor->seen, name, json_true()) != 0;
    double values[SIDES] = {0};
    struct attempt attempts[SIDES] = {benchmark_run_attempt(&runs[BASE], name, &values[BASE]),
                                      benchmark_run_attempt(&runs[NEW], name, &values[NEW])};
    if (!gate_add(gate, name, attempts))
        return;
    warn_about_namesakes(gate, wall_times_find(&runs[BASE].file.times, name),
                         wall_times_find(&runs[NEW].file.times, name));
    struct gate_case *item = &gate->cases[gate->count - 1];
    if (case_is_timed(item)) {
        memcpy(item->values, values, sizeof values);
        item->finding.change = log(values[NEW] / values[BASE]);
    }
}

/* The library fills min_time with the main thread's CPU time, but stops at five times as long. */
static double stretch_of(const struct benchmark_run *run)
{
    const struct benchmark *first = run->file.times.benchmarks;
    bool waits = first && (run->slept || run->used_threads) && !strstr(first->name, "_time");
    return waits ? fmax(1, 1 / fmax(0.2, first->cpu_share)) : 1;
}

/* `listed` is how often each side's listing has the name. */
static bool try_name(struct surveyor *surveyor, const char *name, const char *filter,
                     const long listed[SIDES], struct error *error)
{
    struct gate *gate = surveyor->gate;
    struct run_request request = {filter, BRIEF_SECONDS, SEATED_ANYWHERE,
                                  .timeout = gate_timeout(gate, BENCHMARK_TIMEOUT)};
    struct selection selection = {filter, .first_case = gate->count, .seconds = -clock_seconds()};
    struct benchmark_run runs[SIDES];
    bool good = benchmark_run_both(gate, &request, runs, error);
    selection.seconds += clock_seconds();
    size_t found = runs[BASE].file.times.count + runs[NEW].file.times.count;
    for (int side = BASE; good && side < SIDES; side++) {
        const struct benchmark_run *run = &runs[side];
        for (size_t i = 0; i < run->file.times.count; i++)
            add_case(surveyor, run->file.times.benchmarks[i].name, runs);
        if (*run->failure.text && !found)
            add_case(surveyor, name, runs);
        if (!*run->failure.text && listed[side] > (long)run->file.times.count)
            surveyor->unmatched[side] += listed[side] - (long)run->file.times.count;
        const char *library = run->file.results.context.library_version;
        if (library && !surveyor->library[side])
            surveyor->library[side] = pool_text(&gate->pool, "%s", library);
        selection.peak_bytes += run->peak_bytes;
        selection.used_threads |= run->used_threads;
        selection.slept |= run->slept;
        selection.stretch = fmax(selection.stretch, stretch_of(run));
    }
    benchmark_runs_free(runs);

    selection.case_count = gate->count - selection.first_case;
    bool timed = false;
    for (size_t i = selection.first_case; i < gate->count; i++)
        timed |= case_is_timed(&gate->cases[i]);
    if (timed)
        POOL_APPEND(&gate->pool, surveyor->survey->selections, surveyor->survey->count, selection);
    return good;
}

/* An object from each line to how often it comes, in the order of the listing. */
static json_t *count_lines(const char *listing, struct pool *pool)
{
    json_t *counts = json_object();
    char *rest = pool_copy(pool, listing, strlen(listing) + 1);
    for (const char *line; (line = strsep(&rest, "\n")) && rest;) {
        json_int_t count = json_integer_value(json_object_get(counts, line)) + 1;
        pool->failed |= json_object_set_new_nocheck(counts, line, json_integer(count)) != 0;
    }
    return counts;
}

/* Whether --filter keeps any of so many benchmarks of one name. */
static bool is_wanted(struct gate *gate, const char *name, long count)
{
    bool wanted = name_filter_keeps(&gate->filter, name);
    for (long number = 2; !wanted && number <= count; number++)
        wanted = name_filter_keeps(&gate->filter, pool_text(&gate->pool, "%s #%ld", name, number));
    return wanted;
}

static bool try_listings(struct surveyor *surveyor, struct error *error)
{
    struct gate *gate = surveyor->gate;
    json_t *counts[SIDES] = {count_lines(gate->listings[BASE], &gate->pool),
                             count_lines(gate->listings[NEW], &gate->pool)};
    json_t *lines = json_object(), *unused = NULL;
    gate->pool.failed |=
        json_object_update(lines, counts[BASE]) != 0 || json_object_update(lines, counts[NEW]) != 0;
    const char *line = NULL;
    size_t done = 0;
    bool good = true;
    double started = clock_seconds();
    json_object_foreach(lines, line, unused)
    {
        long listed[SIDES] = {json_integer_value(json_object_get(counts[BASE], line)),
                              json_integer_value(json_object_get(counts[NEW], line))};
        size_t left = json_object_size(lines) - done;
        gate_progress(gate, "%zu benchmarks to try, in about %.0f s, before the measuring", left,
                      (clock_seconds() - started) / fmax(1, (double)done) * (double)left);
        done++;
        if (good && is_wanted(gate, line, listed[listed[NEW] > listed[BASE]]))
            good = try_name(surveyor, line, filter_for(line, false, &gate->pool), listed, error);
    }
    json_decref(lines);
    json_decref(counts[BASE]);
    json_decref(counts[NEW]);
    return good;
}

/* Takes the program's own lines off those that matched nothing. */
static bool discount_banners(struct surveyor *surveyor, enum side side, struct error *error)
{
    struct gate *gate = surveyor->gate;
    struct process_result listing = {0};
    if (!benchmark_list(gate, side, "^no name at all$", gate_timeout(gate, BENCHMARK_TIMEOUT),
                        &listing, error))
        return false;
    char *rest = listing.output.text;
    for (const char *line; (line = strsep(&rest, "\n")) && rest;)
        surveyor->unmatched[side] -= name_filter_keeps(&gate->filter, line);
    process_result_free(&listing);
    return true;
}

/* A case that stays inconclusive. */
static void add_doubt(struct gate *gate, const char *name, const char *note)
{
    if (gate_add(gate, name, (struct attempt[SIDES]){0}))
        gate->cases[gate->count - 1].note = gate_plain(gate, note);
}

static bool try_unlisted(struct surveyor *surveyor, struct error *error)
{
    struct gate *gate = surveyor->gate;
    double so_far = clock_seconds() - gate->started;
    struct run_request request = {gate->options.filter, BRIEF_SECONDS, SEATED_ANYWHERE,
                                  .timeout = gate_timeout(gate, BENCHMARK_TIMEOUT) + so_far};
    struct benchmark_run runs[SIDES];
    bool good = benchmark_run_both(gate, &request, runs, error);
    for (int side = BASE; good && side < SIDES; side++) {
        const struct wall_times *times = &runs[side].file.times;
        for (size_t i = 0; good && i < times->count; i++) {
            const char *name = times->benchmarks[i].name;
            if (!json_object_get(surveyor->seen, name))
                good = try_name(surveyor, name, filter_for(name, true, &gate->pool),
                                (long[SIDES]){0}, error);
            if (good && !json_object_get(surveyor->seen, name))
                add_doubt(gate, name, "no filter selects it");
            json_object_set_new(surveyor->seen, name, json_true());
        }
    }
    const struct error *failure = &runs[*runs[NEW].failure.text ? NEW : BASE].failure;
    if (good && *failure->text)
        add_doubt(gate, "(names that the listing garbles)",
                  pool_text(&gate->pool, "in a run to find them, %s", failure->text));
    benchmark_runs_free(runs);
    return good;
}

bool benchmark_survey(struct gate *gate, struct survey *survey, struct error *error)
{
    struct surveyor surveyor = {gate, survey, .seen = json_object()};
    bool good = try_listings(&surveyor, error);
    for (int side = BASE; good && side < SIDES; side++)
        good = surveyor.unmatched[side] == 0 || discount_banners(&surveyor, side, error);
    if (good && (surveyor.unmatched[BASE] > 0 || surveyor.unmatched[NEW] > 0)) {
        good = try_unlisted(&surveyor, error);
        if (good && json_object_size(surveyor.seen) == 0 && gate->count == 0)
            good = FAIL(error, "%s lists benchmarks, but --benchmark_out gets no results from it",
                        gate->labels[surveyor.unmatched[BASE] > 0 ? BASE : NEW]);
    }
    if (survey->count)
        warn_about_libraries(gate, surveyor.library);
    json_decref(surveyor.seen);
    return good;
}
