/*
 * A listing is only a hint. A program may print lines of its own around it, or words before its
 * first name, and a name may hold a line end. So each line is tried as a filter, and the cases are
 * the names in the results. If more lines match nothing than the program prints when it lists
 * nothing, one run of the whole program finds the names that are still unknown.
 */
#include "survey.h"

#include "clock.h"
#include "harness/result_cases.h"

#include <math.h>
#include <string.h>

/* Seconds after which a brief run is given up for one of a single iteration. */
static const double SURVEY_LIMIT = 0.3, ONE_ITERATION = 1e-9;

struct surveyor {
    struct pair *pair;
    struct gate *gate;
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
    double peaks[SIDES];
    side_runs_peaks(&runs[BASE].process, &runs[NEW].process, peaks);
    if (case_is_timed(item))
        gate_note_first_sample(gate, item, values, peaks);
}

/* The library fills min_time with the main thread's CPU time, but stops at five times as long. */
static double stretch_of(const struct benchmark_run *run)
{
    const struct benchmark *first = run->file.times.benchmarks;
    bool waits =
        first && (run->process.slept || run->used_threads) && !strstr(first->name, "_time");
    return waits ? fmax(1, 1 / fmax(0.2, first->cpu_share)) : 1;
}

/*
 * Runs a selection briefly. A costly set-up for each iteration, which is not timed, can make even
 * that last for hours. Then one iteration is enough here, and the later runs find their length.
 */
static bool run_briefly(struct pair *pair, struct selection *selection,
                        struct benchmark_run runs[SIDES], struct error *error)
{
    struct benchmark_request request = {selection->filter, BRIEF_SECONDS, PLACED_ON_ALL_CORES,
                                        .base_limit = SURVEY_LIMIT};
    for (;; request.min_time = ONE_ITERATION, request.base_limit = 0) {
        double started = clock_seconds();
        bool good = benchmark_run_both(pair, &request, runs, error);
        selection->survey_seconds = clock_seconds() - started;
        selection->longest_min_time = request.min_time;
        if (!good || !runs[BASE].process.given_up)
            return good;
        benchmark_runs_free(runs);
    }
}

/* `listed` is how often each side's listing has the name. */
static bool try_name(struct surveyor *surveyor, const char *name, const char *filter,
                     const long listed[SIDES], struct error *error)
{
    struct gate *gate = surveyor->gate;
    struct pair *pair = surveyor->pair;
    struct selection selection = {.filter = filter};
    struct case_group group = {.first = gate->count};
    struct benchmark_run runs[SIDES];
    bool good = run_briefly(pair, &selection, runs, error);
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
        selection.peak_bytes += run->process.status.peak_bytes;
        selection.survey_used_threads |= run->used_threads;
        selection.survey_slept |= run->process.slept;
        selection.stretch = fmax(selection.stretch, stretch_of(run));
    }
    benchmark_runs_free(runs);

    group.count = gate->count - group.first;
    bool timed = false;
    for (size_t i = group.first; i < gate->count; i++)
        timed |= case_is_timed(&gate->cases[i]);
    group.state = timed ? pool_copy(&gate->pool, &selection, sizeof selection) : NULL;
    if (timed)
        POOL_APPEND(&gate->pool, pair->groups, pair->group_count, group);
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

/* Whether the gate wants any of so many benchmarks of one name. */
static bool is_wanted(struct gate *gate, const char *name, long count)
{
    bool wanted = gate_wants(gate, name);
    for (long number = 2; !wanted && number <= count; number++)
        wanted = gate_wants(gate, pool_text(&gate->pool, "%s #%ld", name, number));
    return wanted;
}

/*
 * Follows a first line that gave no results. If a program prints as much when it is to list
 * nothing, it has no list, and running it for each of its lines would be of no use.
 */
static bool check_listings(const struct pair *pair, struct error *error)
{
    for (int side = BASE; side < SIDES; side++) {
        const struct executable *program = &pair->programs[side];
        struct process_result listing = {0};
        if (!benchmark_list_nothing(pair, side, &listing, error))
            return false;
        bool is_no_list =
            contents_count_lines(&listing.output) >= contents_count_lines(&program->answer.output);
        process_result_free(&listing);
        if (!is_no_list)
            return true;
    }
    return FAIL(error,
                "%s is neither lode nor a Google Benchmark program: it ignores the --benchmark_ "
                "flags. " OTHER_HARNESSES,
                pair->gate->labels[BASE]);
}

static bool try_listings(struct surveyor *surveyor, struct error *error)
{
    struct gate *gate = surveyor->gate;
    const struct executable *programs = surveyor->pair->programs;
    json_t *counts[SIDES] = {count_lines(programs[BASE].answer.output.text, &gate->pool),
                             count_lines(programs[NEW].answer.output.text, &gate->pool)};
    json_t *lines = json_object(), *unused = NULL;
    gate->pool.failed |=
        json_object_update(lines, counts[BASE]) != 0 || json_object_update(lines, counts[NEW]) != 0;
    const char *line = NULL;
    size_t done = 0, tried = 0;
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
        /* A program that sets a filter of its own has run the later lines with the first. */
        if (!good || json_object_get(surveyor->seen, line) ||
            !is_wanted(gate, line, listed[listed[NEW] > listed[BASE]]))
            continue;
        good =
            try_name(surveyor, line, filter_for(line, false, &gate->pool), listed, error) &&
            (tried++ || json_object_size(surveyor->seen) || check_listings(surveyor->pair, error));
    }
    good = good && (json_object_size(lines) || check_listings(surveyor->pair, error));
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
    if (!benchmark_list_nothing(surveyor->pair, side, &listing, error))
        return false;
    char *rest = listing.output.text;
    for (const char *line; (line = strsep(&rest, "\n")) && rest;)
        surveyor->unmatched[side] -= gate_wants(gate, line);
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
    struct benchmark_request request = {gate->options.filter, ONE_ITERATION, PLACED_ON_ALL_CORES,
                                        .timeout = surveyor->pair->timeout + clock_seconds() -
                                                   gate->started};
    struct benchmark_run runs[SIDES];
    bool good = benchmark_run_both(surveyor->pair, &request, runs, error);
    for (int side = BASE; good && side < SIDES; side++) {
        const struct wall_times *times = &runs[side].file.times;
        for (size_t i = 0; good && i < times->count; i++) {
            const char *name = times->benchmarks[i].name;
            if (!json_object_get(surveyor->seen, name) && gate_wants(gate, name))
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

/* Whether the listings lack a case that the gate was told to compare. */
static bool lacks_named_case(const struct surveyor *surveyor)
{
    const char *const *name = surveyor->gate->options.only;
    while (name && *name && json_object_get(surveyor->seen, *name))
        name++;
    return name && *name;
}

bool benchmark_survey(struct pair *pair, struct error *error)
{
    struct gate *gate = pair->gate;
    struct surveyor surveyor = {pair, gate, .seen = json_object()};
    bool good = try_listings(&surveyor, error);
    for (int side = BASE; good && side < SIDES; side++)
        good = surveyor.unmatched[side] == 0 || discount_banners(&surveyor, side, error);
    bool unmatched = surveyor.unmatched[BASE] > 0 || surveyor.unmatched[NEW] > 0;
    if (good && (unmatched || lacks_named_case(&surveyor)))
        good = try_unlisted(&surveyor, error);
    if (good && unmatched && json_object_size(surveyor.seen) == 0 && gate->count == 0)
        good = FAIL(error,
                    "%s lists benchmarks, but --benchmark_out gets no results from it: it seems to "
                    "ignore that flag. " OTHER_HARNESSES,
                    gate->labels[surveyor.unmatched[BASE] > 0 ? BASE : NEW]);
    if (pair->group_count)
        warn_about_libraries(gate, surveyor.library);
    json_decref(surveyor.seen);
    return good;
}
