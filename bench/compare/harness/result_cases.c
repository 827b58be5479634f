#include "result_cases.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct attempt benchmark_attempt(const struct benchmark *benchmark)
{
    struct attempt attempt = {.end = ATTEMPT_ABSENT};
    if (!benchmark)
        return attempt;
    if (benchmark->failure) {
        attempt.end = benchmark->reported_error ? ATTEMPT_DECLINED : ATTEMPT_ERRORED;
        error_set(&attempt.why, "%s", benchmark->failure);
    } else if (benchmark->count || benchmark_aggregate(benchmark) > 0) {
        attempt.end = ATTEMPT_TIMED;
    } else if (benchmark->skipped) {
        attempt.end = ATTEMPT_SKIPPED;
        error_set(&attempt.why, "%s", benchmark->skipped);
    } else {
        attempt = (struct attempt){ATTEMPT_ERRORED, {"no valid time"}};
    }
    return attempt;
}

void check_scales(const struct gate *gate, const struct gate_case *item,
                  const struct wall_times *const times[SIDES], struct attempt attempts[SIDES])
{
    for (int side = BASE; side < SIDES; side++) {
        struct attempt *attempt = &attempts[side];
        struct scale scale = {0};
        if (attempt->end != ATTEMPT_TIMED ||
            (benchmark_scale(times[side], wall_times_find(times[side], item->name),
                             gate->options.metric.better, &scale, &attempt->why) &&
             scales_match(scale, item->scale)))
            continue;
        attempt->end = ATTEMPT_ERRORED;
        error_set(&attempt->why, "its unit or direction has changed, from '%s' to '%s'",
                  item->scale.unit ? item->scale.unit : "s", scale.unit ? scale.unit : "s");
    }
}

static bool add_result_case(struct gate *gate, const char *name,
                            const struct wall_times *const times[SIDES], struct error *error)
{
    const struct benchmark *base = wall_times_find(times[BASE], name);
    const struct benchmark *new = wall_times_find(times[NEW], name);
    struct attempt attempts[SIDES] = {benchmark_attempt(base), benchmark_attempt(new)};
    if (!gate_add(gate, name, attempts))
        return true;
    warn_about_namesakes(gate, base, new);
    struct gate_case *item = &gate->cases[gate->count - 1];
    if (!case_is_timed(item))
        return true;
    if (!benchmark_scale(times[BASE], base, gate->options.metric.better, &item->scale, error))
        return false;
    item->scale.unit = item->scale.unit ? pool_text(&gate->pool, "%s", item->scale.unit) : NULL;
    check_scales(gate, item, times, attempts);
    gate_accept(gate, item, attempts);
    return true;
}

bool add_result_cases(struct gate *gate, const struct wall_times *const times[SIDES],
                      struct error *error)
{
    for (int side = BASE; side < SIDES; side++) {
        for (size_t i = 0; i < times[side]->count; i++) {
            const char *name = times[side]->benchmarks[i].name;
            if ((side == BASE || !wall_times_find(times[BASE], name)) &&
                !add_result_case(gate, name, times, error))
                return false;
        }
    }
    return true;
}

void warn_about_namesakes(struct gate *gate, const struct benchmark *base,
                          const struct benchmark *new)
{
    if (base && new && base->namesakes != new->namesakes)
        GATE_WARN(gate,
                  "%s is one of %d benchmarks of its name in BASE and of %d in NEW: they are "
                  "matched in order, so different ones may have been compared",
                  base->name, base->namesakes, new->namesakes);
}

/* Whether a release divides real_time by a benchmark's threads. Before 1.8.4 none gives its name.
 */
static bool divides_by_threads(const char *version)
{
    return !version || strverscmp(version + (*version == 'v'), "1.9") < 0;
}

void warn_about_libraries(struct gate *gate, const char *const versions[SIDES])
{
    const char *base = versions[BASE] ? versions[BASE] : "one before 1.8.4";
    const char *new = versions[NEW] ? versions[NEW] : "one before 1.8.4";
    if (strcmp(base, new) == 0)
        return;
    GATE_WARN(
        gate, "the library versions differ, %s against %s: %s", base, new,
        divides_by_threads(versions[BASE]) != divides_by_threads(versions[NEW])
            ? "Google Benchmark 1.9.0 stopped dividing real_time by a benchmark's threads, "
              "so one with threads:N reads N times slower on the newer side, whatever its code"
            : "a change in how Google Benchmark times reads as a change in the code");
}

/* What should match between two runs, and what happens where it does not. */
enum { HOST, CPU, CPU_COUNT, CACHES, CLOCK, SCALING, FACTS };
static const struct {
    const char *name, *effect;
} facts[FACTS] = {
    {"host", "any difference between the two reads as a change in the code"},
    {"CPU", "every case moves with the CPU, whatever its code"},
    {"CPU count", "a case that uses every CPU does so with another number of threads, so its "
                  "change is not the code's"},
    {"caches", "a case that fits the caches of only one moves, whatever its code"},
    {"clock MHz", "every case moves with the clock, whatever its code"},
    {"CPU scaling", "the clock may have differed, and every case with it"},
};

/* Each text stays "" if the file does not say. */
static void describe_machine(const struct result_file *file, struct name texts[FACTS])
{
    const struct context *context = &file->results.context;
    if (context->host_name)
        APPEND_TEXT(texts[HOST].text, "%s", context->host_name);
    if (file->results.machine.cpu)
        APPEND_TEXT(texts[CPU].text, "%s", file->results.machine.cpu);
    if (context->num_cpus)
        APPEND_TEXT(texts[CPU_COUNT].text, "%zu", context->num_cpus);
    for (size_t i = 0; i < context->cache_count; i++)
        APPEND_TEXT(texts[CACHES].text, "%s%.6g KiB", i ? " + " : "",
                    (double)context->caches[i].size / 1024);
    if (context->mhz_per_cpu)
        APPEND_TEXT(texts[CLOCK].text, "%zu", context->mhz_per_cpu);
    if (file->tells_cpu_scaling)
        APPEND_TEXT(texts[SCALING].text, context->cpu_scaling_enabled ? "on" : "off");
}

/* The name of an all-thread case of lode is the same on any number of threads. */
static void warn_about_threads(struct gate *gate, const struct results *base,
                               const struct results *new)
{
    json_t *threads = json_object();
    for (size_t i = 0; i < base->row_count; i++)
        json_object_set_new(threads, base->rows[i].name,
                            json_integer((json_int_t)base->rows[i].threads));
    size_t differing = 0, first_base = 0;
    const struct row *first = NULL;
    for (size_t index = 0; index < new->row_count; index++) {
        const struct row *row = &new->rows[index];
        size_t before =
            row->name ? (size_t)json_integer_value(json_object_get(threads, row->name)) : 0;
        if (!before || !row->threads || before == row->threads || !gate_wants(gate, row->name) ||
            differing++)
            continue;
        first = row;
        first_base = before;
    }
    json_decref(threads);
    if (first)
        GATE_WARN(gate,
                  "the thread count differs in %zu case%s, such as %s with %zu against %zu: a "
                  "change there may come from the thread count rather than the code",
                  differing, differing == 1 ? "" : "s", first->name, first_base, first->threads);
    else if (base->machine.usable_threads && new->machine.usable_threads &&
             base->machine.usable_threads != new->machine.usable_threads)
        GATE_WARN(gate,
                  "the usable thread count differs, %zu against %zu: a change in an all-thread "
                  "case may come from the thread count rather than the code",
                  base->machine.usable_threads, new->machine.usable_threads);
}

void warn_about_machines(struct gate *gate, const struct result_file files[SIDES])
{
    struct name texts[SIDES][FACTS] = {0};
    describe_machine(&files[BASE], texts[BASE]);
    describe_machine(&files[NEW], texts[NEW]);
    for (int i = 0; i < FACTS; i++) {
        const char *base = texts[BASE][i].text, *new = texts[NEW][i].text;
        /* One machine's clock reads differently from run to run, so within 10% counts as equal. */
        if (*base && *new &&
            (i == CLOCK ? fabs(strtod(new, NULL) / strtod(base, NULL) - 1) > 0.1
                        : strcmp(base, new) != 0))
            GATE_WARN(gate, "the machines differ in %s: %s against %s, so %s", facts[i].name, base,
                      new, facts[i].effect);
    }
    warn_about_threads(gate, &files[BASE].results, &files[NEW].results);
}
