/*
 * A function's change is its time in NEW less its time in BASE, for the same work. Its share of the
 * samples would not do, since shares rise and fall with every other function's.
 *
 * The pairs of runs fall into a few batches, in order. Their trimmed mean ignores a disturbance,
 * and their scatter shows what is noise. In one pair that was cut short, the sides got unequally
 * far, so a later step can seem to gain. There the batches are stretches of time, and only a
 * function that gains in most of them counts.
 */
#include "tally.h"

#include "perf.h"
#include "printable.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BATCHES = 10, LONGEST_NAME = 4096 };
static const double TRIM = 0.2;

/* A clear change is so many deviations of its count of samples, and significant over the batches.
 */
static const double DEVIATIONS = 3, BATCHES_ALPHA = 0.1;

struct tallied {
    const char *name;
    double seconds[MOST_BATCHES][SIDES];
    double squares[SIDES]; /* of the samples' seconds, which add up to the variance of their sum */
};

struct tally {
    const struct pair *pair;
    struct pool *pool;
    json_t *owners; /* from a process to its batch and side */
    json_t *places; /* from a name to its index */
    struct tallied *items;
    size_t count, batches;
    double work[MOST_BATCHES][SIDES];
    double cut_after, starts[SIDES]; /* of such a pair */
};

struct pid_key {
    char text[16];
};

static struct pid_key key_of(pid_t pid)
{
    struct pid_key key;
    snprintf(key.text, sizeof key.text, "%d", (int)pid);
    return key;
}

static json_t *owner_of(const struct tally *tally, pid_t pid)
{
    return json_object_get(tally->owners, key_of(pid).text);
}

static void set_owner(const struct tally *tally, pid_t pid, json_t *owner)
{
    tally->pool->failed |= json_object_set_new(tally->owners, key_of(pid).text, owner) != 0;
}

static void take_fork(void *context, pid_t parent, pid_t child)
{
    json_t *owner = owner_of(context, parent);
    if (owner)
        set_owner(context, child, json_incref(owner));
}

/* What the compiler makes of a function, such as parse.isra.0 or parse.cold, counts as that one. */
static size_t length_without_suffix(const char *function)
{
    static const char *const suffixes[] = {".constprop",  ".isra",     ".part",
                                           ".cold",       ".lto_priv", ".llvm.",
                                           ".localalias", ".__uniq.",  " [clone "};
    size_t length = strlen(function);
    for (size_t i = 0; i < sizeof suffixes / sizeof *suffixes; i++) {
        const char *found = strstr(function, suffixes[i]);
        length = found && found > function && found < function + length ? (size_t)(found - function)
                                                                        : length;
    }
    return length;
}

static void name_code(const struct pair *pair, const char *function, const char *file,
                      char name[LONGEST_NAME])
{
    bool is_own = !code_files_find(&pair->programs[BASE].loaded, file) !=
                  !code_files_find(&pair->programs[NEW].loaded, file);
    bool is_generated =
        strncmp(file, "/tmp/perf-", strlen("/tmp/perf-")) == 0; /* as perf calls it */
    if (function)
        snprintf(name, LONGEST_NAME, "%.*s", (int)length_without_suffix(function), function);
    else if (*file == '[' || is_own || is_generated)
        snprintf(name, LONGEST_NAME, "%s", *file == '[' ? file : UNNAMED_CODE);
    else
        snprintf(name, LONGEST_NAME, "[%s]", strrchr(file, '/') + 1);
}

static void take_sample(void *context, const struct perf_sample *sample)
{
    struct tally *tally = context;
    const json_t *owner = owner_of(tally, sample->pid);
    if (!owner)
        return;
    char name[LONGEST_NAME];
    name_code(tally->pair, sample->function, sample->file, name);
    const json_t *place = json_object_get(tally->places, name);
    size_t index = place ? (size_t)json_integer_value(place) : tally->count;
    if (!place) {
        tally->pool->failed |=
            json_object_set_new_nocheck(tally->places, name, json_integer((json_int_t)index)) != 0;
        make_printable(name);
        POOL_APPEND(tally->pool, tally->items, tally->count,
                    (struct tallied){.name = pool_text(tally->pool, "%s", name)});
    }
    if (tally->pool->failed)
        return;
    json_int_t batch = json_integer_value(owner) / SIDES, side = json_integer_value(owner) % SIDES;
    tally->starts[side] = tally->starts[side] > 0 ? tally->starts[side] : sample->moment;
    if (tally->cut_after > 0)
        batch = (json_int_t)fmax(
            0, fmin(MOST_BATCHES * (sample->moment - tally->starts[side]) / tally->cut_after,
                    MOST_BATCHES - 1));
    tally->items[index].seconds[batch][side] += sample->seconds;
    tally->items[index].squares[side] += sample->seconds * sample->seconds;
}

static struct function_time weigh(const struct tally *tally, const struct tallied *item)
{
    struct function_time function = {.name = item->name};
    double changes[MOST_BATCHES] = {0}, variance = 0;
    for (int side = BASE; side < SIDES; side++) {
        double work = 0;
        for (size_t batch = 0; batch < tally->batches; batch++) {
            work += tally->work[batch][side];
            function.times[side] += item->seconds[batch][side];
            changes[batch] +=
                (side == NEW ? 1 : -1) * item->seconds[batch][side] / tally->work[batch][side];
        }
        function.times[side] /= work;
        variance += item->squares[side] / (work * work);
    }
    struct estimate change = stats_trimmed_mean(changes, tally->batches, TRIM);
    struct interval interval = stats_interval(change, BATCHES_ALPHA);
    function.change = change.value;
    function.is_clear = fabs(change.value) > DEVIATIONS * sqrt(variance) &&
                        (tally->batches < LEAST_SAMPLES || interval.low * interval.high > 0);
    return function;
}

static int by_gain(const void *left, const void *right)
{
    const struct function_time *a = left, *b = right;
    return (a->change < b->change) - (a->change > b->change);
}

bool tally_functions(const struct pair *pair, const struct profiled_run *runs, size_t count,
                     const char *file, double seconds, struct function_times *functions,
                     struct pool *pool, struct error *error)
{
    struct tally tally = {pair, pool, json_object(), json_object(),
                          .batches = count < MOST_BATCHES ? count : MOST_BATCHES};
    for (size_t i = 0; i < count; i++) {
        size_t batch = i * tally.batches / count;
        for (int side = BASE; side < SIDES; side++) {
            tally.work[batch][side] += runs[i].work[side];
            set_owner(&tally, runs[i].pids[side], json_integer((json_int_t)batch * SIDES + side));
        }
    }
    tally.cut_after = runs->cut_after;
    if (tally.cut_after > 0) {
        tally.batches = MOST_BATCHES;
        for (size_t batch = 0; batch < MOST_BATCHES; batch++)
            tally.work[batch][BASE] = tally.work[batch][NEW] = runs->work[BASE] / MOST_BATCHES;
    }
    bool good =
        perf_read(file, seconds, &(struct perf_reader){take_fork, take_sample, &tally}, error);
    json_decref(tally.owners);
    json_decref(tally.places);
    *functions = (struct function_times){0};
    for (size_t i = 0; i < tally.count; i++)
        POOL_APPEND(pool, functions->items, functions->count, weigh(&tally, &tally.items[i]));
    if (functions->count)
        qsort(functions->items, functions->count, sizeof *functions->items, by_gain);
    return good && (!pool->failed || FAIL(error, "out of memory")) &&
           (functions->count || FAIL(error, "perf took no samples of it"));
}
