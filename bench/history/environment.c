#include "environment.h"

#include "printable.h"
#include "quantity.h"
#include "text.h"
#include "timeline.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { FACT_BYTES = 200 };

const char *const fact_names[FACTS + 1] = {
    [FACT_HOST] = "host",           [FACT_CPU] = "cpu",
    [FACT_CPU_COUNT] = "cpu-count", [FACT_CACHES] = "caches",
    [FACT_CLOCK] = "clock",         [FACT_SCALING] = "scaling",
    [FACT_COMPILER] = "compiler",   [FACT_BUILD_TYPE] = "build-type",
    [FACT_LIBRARY] = "library",     [FACT_OPENMP] = "openmp",
    [FACT_OTHER] = "environment",
};

/* Google Benchmark's keys, lode's, and those that users give with --benchmark_context. */
static const char *const fact_keys[FACTS] = {
    [FACT_HOST] = "host_name",
    [FACT_CPU] = "cpu?([-_]@(model|name|brand))",
    [FACT_CPU_COUNT] = "num_cpus",
    [FACT_CACHES] = "caches",
    [FACT_CLOCK] = "mhz_per_cpu",
    [FACT_SCALING] = "cpu_scaling_enabled",
    [FACT_COMPILER] = "?(*[-_])compiler?([-_]@(id|name|version))",
    [FACT_BUILD_TYPE] = "?(cmake_)build[-_]type",
    [FACT_LIBRARY] = "library_@(version|build_type)",
    [FACT_OPENMP] = "openmp",
    [FACT_OTHER] = "environment",
};

static void append_members(char *text, json_t *object, const char *keys)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value)
    {
        if (fnmatch(keys, key, FNM_EXTMATCH | FNM_CASEFOLD) != 0)
            continue;
        const char *space = *text ? " " : "";
        if (json_is_string(value))
            append_text(text, FACT_BYTES, "%s%s", space, json_string_value(value));
        else if (json_is_number(value))
            append_text(text, FACT_BYTES, "%s%.15g", space, json_number_value(value));
        else
            append_text(text, FACT_BYTES, "%s%s", space, json_is_true(value) ? "on" : "off");
    }
}

const char *file_fact(const struct result_file *file, const char *keys, struct pool *pool)
{
    char text[FACT_BYTES] = "";
    append_members(text, file->context_facts, keys);
    if (!*text)
        append_members(text, file->machine_facts, keys);
    make_printable(text);
    return *text ? pool_text(pool, "%s", text) : NULL;
}

struct environment environment_of(const struct result_file *file, struct pool *pool)
{
    struct environment environment = {0};
    for (int i = 0; i < FACTS; i++) {
        const char *fact = file_fact(file, fact_keys[i], pool);
        environment.facts[i] = fact ? fact : "";
    }
    const struct context *context = &file->results.context;
    char caches[FACT_BYTES] = "";
    for (size_t i = 0; i < context->cache_count; i++)
        APPEND_TEXT(caches, "%s%s", i ? " + " : "",
                    format_bytes((double)context->caches[i].size).text);
    environment.facts[FACT_CACHES] = pool_text(pool, "%s", caches);
    return environment;
}

/* Adds to the number that an object has for a key, and returns the sum. */
static size_t tally(json_t *counts, const char *key, json_int_t more, struct pool *pool)
{
    json_int_t sum = json_integer_value(json_object_get(counts, key)) + more;
    pool->failed |= json_object_set_new_nocheck(counts, key, json_integer(sum)) != 0;
    return (size_t)sum;
}

/*
 * A hosted runner or a container has a new name each time. A name counts if it has many runs, or
 * enough in a row to make a level.
 */
static void forget_passing_hosts(struct environment *environments, size_t count, struct pool *pool)
{
    json_t *runs = json_object(), *stays = json_object();
    for (size_t i = 0, in_a_row = 0; i < count; i++) {
        const char *host = environments[i].facts[FACT_HOST];
        bool same = i > 0 && strcmp(host, environments[i - 1].facts[FACT_HOST]) == 0;
        in_a_row = same ? in_a_row + 1 : 1;
        size_t own = tally(runs, host, 1, pool);
        if (in_a_row >= SHORTEST_LEVEL || own >= 10 || (own >= 2 && own * 5 >= count))
            tally(stays, host, 1, pool);
    }
    for (size_t i = 0; i < count; i++) {
        if (!json_object_get(stays, environments[i].facts[FACT_HOST]))
            environments[i].counted[FACT_HOST] = "";
    }
    json_decref(runs);
    json_decref(stays);
}

/* Counts each clock as the first within `tolerance` of it. False if it then still moves often. */
static bool round_clocks(struct environment *environments, size_t count, double tolerance)
{
    size_t moves = 0;
    for (size_t i = 1; i < count && moves <= 1 + count / 50; i++) {
        const char *own = environments[i].facts[FACT_CLOCK], *like = own;
        double clock = strtod(own, NULL);
        for (size_t j = i; j > 0 && like == own; j--) {
            const char *earlier = environments[j - 1].counted[FACT_CLOCK];
            like = fabs(strtod(earlier, NULL) - clock) <= tolerance * clock ? earlier : own;
        }
        environments[i].counted[FACT_CLOCK] = like;
        moves += like != environments[i - 1].counted[FACT_CLOCK];
    }
    return moves <= 1 + count / 50;
}

void environments_number(struct environment *environments, size_t count, const bool ignored[FACTS],
                         struct pool *pool)
{
    for (size_t i = 0; i < count; i++)
        memcpy(environments[i].counted, environments[i].facts, sizeof environments[i].facts);
    forget_passing_hosts(environments, count, pool);
    /* The clock is read at one instant, and on many machines is never the same twice. */
    bool steady = round_clocks(environments, count, 0.02) || round_clocks(environments, count, 0.1);
    for (size_t i = 0; i < count; i++) {
        for (int fact = 0; fact < FACTS; fact++) {
            if (ignored[fact] || (fact == FACT_CLOCK && !steady))
                environments[i].counted[fact] = "";
        }
    }
    json_t *numbers = json_object();
    for (size_t i = 0; i < count; i++) {
        char key[FACTS * FACT_BYTES + 1] = "";
        for (int fact = 0; fact < FACTS; fact++)
            APPEND_TEXT(key, "%s\n", environments[i].counted[fact]);
        bool known = json_object_get(numbers, key);
        environments[i].number = tally(numbers, key, known ? 0 : (json_int_t)i, pool);
    }
    json_decref(numbers);
}

const char *environment_difference(const struct environment *from, const struct environment *to,
                                   struct pool *pool)
{
    const char *text = "";
    for (int i = 0; i < FACTS; i++) {
        if (strcmp(from->counted[i], to->counted[i]) != 0)
            text = pool_text(pool, "%s%s%s: %s to %s", text, *text ? "; " : "", fact_names[i],
                             *from->facts[i] ? from->facts[i] : "unknown",
                             *to->facts[i] ? to->facts[i] : "unknown");
    }
    return text;
}
