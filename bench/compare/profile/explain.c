/*
 * perf follows this process, and so every one that it starts. A harness can therefore run the two
 * sides by turns as it always does, and need only say which processes were whose.
 */
#include "explain.h"

#include "clock.h"
#include "perf.h"
#include "printable.h"
#include "table.h"
#include "tally.h"

#include <errno.h>
#include <fnmatch.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { MOST_CASES = 5 };

/* Samples a second, of all CPUs together. More would slow the programs, and take long to read. */
static const double HERTZ = 10000, LEAST_HERTZ = 100;

/* The seconds that it takes to place a change of 100%. Half the change takes four times as many. */
static const double SECONDS_FOR_DOUBLING = 0.05, LEAST_SECONDS = 0.7;

/* A function is listed if it gained this share of what the first did, or of the whole change.
 */
static const double LISTED_SHARE = 0.1;

/* The seconds that a run should last, so that its start is a small part of it. */
static const double SHORTEST_RUN = 0.05;

struct slower_case {
    struct measurement *measurement;
    size_t index; /* in its group */
    struct gate_case *item;
};

/* A counter need have nothing to do with time. */
static bool can_be_explained(const struct gate *gate, const struct gate_case *item)
{
    return item->finding.verdict == VERDICT_SLOWER && !item->was_profiled &&
           (!item->scale.unit || unit_is_rate(item->scale.unit) ||
            unit_is_rate(gate->options.metric.name));
}

static struct slower_case worst_case(struct pair *pair, struct measurement *all)
{
    struct slower_case worst = {0};
    for (size_t group = 0; group < pair->group_count; group++) {
        for (size_t i = 0; i < pair->groups[group].count; i++) {
            struct gate_case *item = measurement_case(&all[group], i);
            if (can_be_explained(pair->gate, item) &&
                (!worst.item || fabs(item->finding.change) > fabs(worst.item->finding.change)))
                worst = (struct slower_case){&all[group], i, item};
        }
    }
    return worst;
}

struct profile {
    struct pool pool;
    const char *name; /* of its files, without their endings */
    struct profiled_run *runs;
    size_t run_count;
    struct function_times functions;
};

static bool run_by_turns(struct slower_case slower, double deadline, struct profile *profile,
                         struct error *error)
{
    struct measurement *measurement = slower.measurement;
    struct pair *pair = measurement->pair;
    struct run_length length = measurement_deciding_length(measurement, slower.index);
    double growth = expm1(fabs(slower.item->finding.change)), now = clock_seconds(), longest = 0;
    double enough = now + fmax(LEAST_SECONDS, SECONDS_FOR_DOUBLING / (growth * growth));
    length.seconds = fmax(length.seconds, SHORTEST_RUN);
    do {
        struct profiled_run run = {slower.item, length, .limit = deadline - now};
        measurement->group->runs++;
        if (!pair->harness->profile(pair, measurement->group, &run, error))
            return profile->run_count > 0;
        /* A run that is cut short cannot be set beside whole ones. */
        if (run.cut_after == 0 || profile->run_count == 0)
            POOL_APPEND(&profile->pool, profile->runs, profile->run_count, run);
        if (run.cut_after > 0)
            break;
        longest = fmax(longest, clock_seconds() - now);
        now = clock_seconds();
    } while (now < enough && now + fmax(longest, length.seconds) < deadline);
    return profile->run_count > 0 || FAIL(error, "out of memory");
}

/* Each is a share of the case's time in BASE. */
struct totals {
    double growth;          /* by its verdict */
    double sampled;         /* the change of all its functions together */
    double largest, gained; /* the largest clear gain, and the sum of them all */
    double unnamed;         /* the size of a clear change in code without names */
};

static struct totals add_up(const struct gate_case *item, struct function_times functions)
{
    struct totals totals = {.growth = expm1(fabs(item->finding.change))};
    for (const struct function_time *each = functions.items;
         each < functions.items + functions.count; each++) {
        double clear = each->is_clear ? each->change : 0;
        totals.sampled += each->times[NEW] - each->times[BASE];
        totals.largest = fmax(totals.largest, clear);
        totals.gained += fmax(0, clear);
        totals.unnamed = strcmp(each->name, UNNAMED_CODE) == 0 ? fabs(clear) : totals.unnamed;
    }
    return totals;
}

static void list_functions(struct gate *gate, struct gate_case *item,
                           struct function_times functions, double least)
{
    for (const struct function_time *each = functions.items;
         each < functions.items + functions.count; each++) {
        if (each->is_clear && each->change > least && item->function_count < MOST_FUNCTIONS)
            item->functions[item->function_count++] = (struct function_change){
                pool_text(&gate->pool, "%s", each->name), 100 * each->change};
    }
}

/* Lists the functions, and returns what the list alone would leave unsaid, or "". */
static const char *conclude(struct gate *gate, struct gate_case *item,
                            const struct profile *profile)
{
    struct pool *pool = &gate->pool;
    struct totals totals = add_up(item, profile->functions);
    const struct function_time *loser = &profile->functions.items[profile->functions.count - 1];
    /* Where only one side has names, each of its functions would seem to be new. */
    if (totals.unnamed > totals.largest / 2)
        return "no function can be named, since the code is stripped: link without -s, and do not "
               "run strip";
    bool is_partial = profile->runs->is_whole_program || profile->runs->cut_after > 0;
    bool is_short = !is_partial && totals.sampled < totals.growth / 2;
    list_functions(gate, item, profile->functions,
                   LISTED_SHARE * (is_short ? totals.growth : fmin(totals.largest, totals.growth)));
    if (profile->runs->cut_after > 0)
        return pool_text(pool,
                         "only the start of each run was sampled, which understates or misses "
                         "gains: --profile %.0f samples all of it",
                         profile_seconds_for(profile->runs->length.seconds));
    if (profile->runs->is_whole_program)
        return item->function_count
                   ? "the functions cover the whole program, as percentages of its time"
                   : "no function of the whole program got slower: if it runs for a fixed time, "
                     "give it a fixed number of iterations";
    if (totals.gained > 2 * totals.growth && -loser->change > totals.growth / 2)
        return pool_text(pool,
                         "%+.1f%% in %.160s, so some of that time has only moved between "
                         "functions, for example by inlining",
                         100 * loser->change, loser->name);
    if (is_short)
        return pool_text(
            pool,
            "the samples show %+.1f%% in all, so the rest is waiting, lost parallelism, "
            "noise, or the kernel where that may not be sampled",
            100 * totals.sampled);
    if (!item->function_count)
        return "no function clearly got slower: a larger --profile finds smaller changes";
    if (totals.gained > 2 * totals.growth)
        return "that is more than the change, so it includes untimed set-up or parallel threads";
    return fnmatch("\\[!(kernel|vdso|unknown)\\]", item->functions->name, FNM_EXTMATCH) == 0
               ? "that file is stripped: install its debugging symbols"
               : "";
}

static void keep_table(struct gate *gate, const struct gate_case *item, struct profile *profile)
{
    static const struct column columns[] = {
        {"function", -1}, {"base_percent", 1}, {"new_percent", 1}, {"change_percent", 1}, {0}};
    const char *path = pool_text(&profile->pool, "%s.csv", profile->name);
    struct table table = {fopen(path, "wxe"), TABLE_CSV, .columns = columns};
    if (table.stream)
        table_head(&table);
    for (size_t i = 0; table.stream && i < profile->functions.count; i++) {
        const struct function_time *function = &profile->functions.items[i];
        table_cell(&table, "%s", function->name);
        table_cell(&table, "%.2f", 100 * function->times[BASE]);
        table_cell(&table, "%.2f", 100 * function->times[NEW]);
        table_cell(&table, "%.2f", 100 * function->change);
    }
    if (!table.stream || fclose(table.stream) != 0)
        GATE_WARN(gate, "cannot write %s: %s", path, strerror(errno));
    else
        print_diagnostic("lode: the profile of %s is kept in %s.data and .csv", item->label,
                         profile->name);
}

static const char *free_name(const char *folder, struct pool *pool)
{
    int number = 1;
    while (access(pool_text(pool, "%s/profile-%d.data", folder, number), F_OK) == 0)
        number++;
    return pool_text(pool, "%s/profile-%d", folder, number);
}

/* One profile of a whole program serves all its slower cases. */
static void share_with_group(struct slower_case slower)
{
    for (size_t i = 0; i < slower.measurement->group->count; i++) {
        struct gate_case *item = measurement_case(slower.measurement, i);
        if (!can_be_explained(slower.measurement->pair->gate, item))
            continue;
        item->was_profiled = true;
        item->profile_note = slower.item->profile_note;
        item->function_count = slower.item->function_count;
        memcpy(item->functions, slower.item->functions, sizeof item->functions);
    }
}

/* False if perf cannot sample at all. */
static bool explain(struct pair *pair, struct slower_case slower, struct error *why)
{
    struct gate *gate = pair->gate;
    struct gate_case *item = slower.item;
    double started = clock_seconds(), allowed = gate->options.profile_seconds;
    struct profile profile = {0};
    profile.name =
        free_name(gate->options.keep ? gate->options.keep : pair->programs->temp, &profile.pool);
    const char *file = pool_text(&profile.pool, "%s.data", profile.name);
    double hertz = fmax(HERTZ / fmax(1, slower.measurement->group->busy_cpus), LEAST_HERTZ);
    struct process perf;
    bool samples = perf_start(&perf, file, (int)hertz, why);
    if (samples) {
        bool good = run_by_turns(slower, started + SAMPLING_SHARE * allowed, &profile, why);
        good = perf_stop(&perf, why) && good &&
               tally_functions(pair, profile.runs, profile.run_count, file,
                               started + allowed - clock_seconds(), &profile.functions,
                               &profile.pool, why);
        item->was_profiled = true;
        item->profile_note =
            gate_plain(gate, good ? conclude(gate, item, &profile)
                                  : pool_text(&gate->pool, "no function is named: %s", why->text));
        if (good && gate->options.keep)
            keep_table(gate, item, &profile);
        if (profile.run_count && profile.runs->is_whole_program)
            share_with_group(slower);
    }
    pool_free(&profile.pool);
    return samples;
}

void explain_slower_cases(struct pair *pair, struct measurement *all)
{
    struct gate *gate = pair->gate;
    struct error why;
    for (int count = 0; count < MOST_CASES && gate->options.profile_seconds > 0; count++) {
        struct slower_case slower = worst_case(pair, all);
        if (!slower.item)
            return;
        gate_progress(gate, "finding the functions that got slower in %s", slower.item->label);
        executables_use_originals(pair->programs); /* perf reads their symbols after the runs */
        if (!explain(pair, slower, &why)) {
            GATE_WARN(gate, "no function is named, since %s", why.text);
            return;
        }
    }
}
