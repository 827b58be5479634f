#include "gbench_flags.h"

#include "words.h"

#include <math.h>
#include <string.h>

enum { MOST_REPETITIONS = 100000 };

static bool parse_switch(const char *name, const char *value, bool *on, struct error *error)
{
    /* The library takes any other word for true, a mistyped "flase" too. */
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on",
                                        "0",     "1",    "f",  "t",   "n",   "y"};
    *on = true;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strcasecmp(value, words[i]) == 0) {
            *on = i % 2;
            return true;
        }
    }
    return !*value || FAIL(error, "%s takes true or false, not '%s'", name, value);
}

/* Seconds, bare as version 1.7 writes them or as "0.1s"; or a count of iterations, as "10x". */
static bool parse_min_time(const char *name, const char *value, struct timing_options *timing,
                           struct error *error)
{
    char number[64];
    snprintf(number, sizeof number, "%s", value);
    char *last = number + strlen(number) - (*number != '\0');
    char unit = *last;
    if (unit == 's' || unit == 'x')
        *last = '\0';
    timing->iterations = 0;
    if (unit == 'x')
        return parse_whole(name, number, 1, 1000000000, &timing->iterations, error);
    bool parsed = parse_real(name, number, 0, 3600, &timing->seconds, error);
    timing->seconds = fmax(timing->seconds, 1e-6); /* 0 would mean the library's default */
    return parsed;
}

static bool check_context(const char *pairs, struct error *error)
{
    for (const char *pair = pairs;; pair++) {
        size_t key = strcspn(pair, "=,");
        if (key == 0 || pair[key] != '=')
            return FAIL(error, "--benchmark_context takes KEY=VALUE,..., not '%s'", pairs);
        pair += strcspn(pair, ",");
        if (!*pair)
            return true;
    }
}

static bool add_context(const char *pairs, struct gbench_flags *flags, struct error *error)
{
    const char *earlier = flags->form.context;
    if (!*pairs)
        return true;
    flags->form.context = earlier ? pool_text(&flags->pool, "%s,%s", earlier, pairs) : pairs;
    return flags->pool.failed ? FAIL(error, "not enough memory") : check_context(pairs, error);
}

static bool parse_flag(const char *name, const char *value, struct gbench_flags *flags,
                       struct error *error)
{
    const char *key = name + strlen("--benchmark_");
    uint64_t whole = 0;
    int index = 0;
    bool parsed = true, on = false;
    if (strcmp(key, "repetitions") == 0) {
        parsed = parse_whole(name, value, 1, MOST_REPETITIONS, &whole, error);
        flags->timing.repetitions = whole;
    } else if (strcmp(key, "min_time") == 0) {
        parsed = parse_min_time(name, value, &flags->timing, error);
    } else if (strcmp(key, "min_warmup_time") == 0) {
        parsed = parse_real(name, value, 0, 3600, &flags->timing.warm_up_seconds, error);
    } else if (strcmp(key, "dry_run") == 0) {
        parsed = parse_switch(name, value, &flags->dry_run, error);
    } else if (strcmp(key, "filter") == 0) {
        flags->filter = strcmp(value, "all") == 0 ? NULL : value;
    } else if (strcmp(key, "list_tests") == 0) {
        parsed = parse_switch(name, value, &flags->list, error);
    } else if (strcmp(key, "out") == 0) {
        flags->out = *value ? value : NULL;
    } else if (strcmp(key, "out_format") == 0) {
        parsed = strcmp(value, "json") == 0 || FAIL(error, "%s takes json; see --export", name);
    } else if (strcmp(key, "format") == 0) {
        parsed =
            parse_choice(name, value, (const char *[]){"console", "json", NULL}, &index, error);
        flags->json = index == 1;
    } else if (strcmp(key, "context") == 0) {
        parsed = add_context(value, flags, error);
    } else if (strcmp(key, "time_unit") == 0) {
        parsed = parse_choice(name, value, time_units, &flags->form.time_unit, error);
        flags->table_unit = flags->form.time_unit;
    } else if (strcmp(key, "color") == 0) {
        bool automatic = strcmp(value, "auto") == 0;
        parsed = automatic || parse_switch(name, value, &on, error);
        flags->colour = automatic ? COLOUR_IF_TERMINAL : on ? COLOUR_ALWAYS : COLOUR_NEVER;
    } else if (strcmp(key, "report_aggregates_only") == 0) {
        parsed = parse_switch(name, value, &on, error);
        flags->form.rows = on ? ROWS_AGGREGATES : ROWS_ALL;
    } else if (strcmp(key, "display_aggregates_only") == 0) {
        parsed = parse_switch(name, value, &flags->shows_aggregates_only, error);
    } else if (strcmp(key, "enable_random_interleaving") == 0) {
        parsed = parse_switch(name, value, &on, error);
        flags->timing.order = on ? ORDER_RANDOM : ORDER_CASE_BY_CASE;
    } else if (strcmp(key, "counters_tabular") == 0) {
        parsed = parse_switch(name, value, &on, error); /* the table always has columns */
    } else {
        parsed = FAIL(error, "unknown option '%s'", name);
    }
    return parsed;
}

bool gbench_flags_parse(char *const *words, int count, struct gbench_flags *flags,
                        struct error *error)
{
    *flags = (struct gbench_flags){.timing.seconds = DEFAULT_REPETITION_SECONDS, .table_unit = -1};
    for (int i = 0; i < count; i++) {
        char name[64];
        size_t length = strcspn(words[i], "=");
        snprintf(name, sizeof name, "%.*s", (int)length, words[i]);
        if (!parse_flag(name, words[i] + length + (words[i][length] == '='), flags, error))
            return false;
    }
    if (flags->dry_run)
        flags->timing = (struct timing_options){.repetitions = 1, .iterations = 1, .seconds = 1e-6};
    return true;
}
