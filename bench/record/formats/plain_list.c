/*
 * A list of "name", "unit" and "value", which is github-action-benchmark's custom form. Entries of
 * one name are repetitions. lode also reads "better", which is "more" or "less".
 */
#include "formats.h"

#include <fnmatch.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char *pattern;
    double seconds;
} times[] = {
    {"ps|picosec?(ond)?(s)", 1e-12},
    {"ns|nsec?(s)|nanos?(ec?(ond)?(s))", 1e-9},
    {"@(u|\u00b5|\u03bc)s?(ec?(s))|micros?(ec?(ond)?(s))", 1e-6},
    {"ms|msec?(s)|millis?(ec?(ond)?(s))", 1e-3},
    {"s|sec?(ond)?(s)", 1},
    {"min?(ute)?(s)", 60},
};

/* For a unit such as "ms" or "ns/op"; otherwise 0. "MS/s", of megasamples, is no time. */
static double seconds_in(const char *unit)
{
    for (size_t i = 0; !unit_is_rate(unit) && i < sizeof times / sizeof *times; i++) {
        char pattern[96];
        snprintf(pattern, sizeof pattern, "*( )@(%s)*( )?(/*|per *)", times[i].pattern);
        if (fnmatch(pattern, unit, FNM_EXTMATCH | FNM_CASEFOLD) == 0)
            return times[i].seconds;
    }
    return 0;
}

static bool add_rows(const struct result_entry *entry, struct error *error)
{
    const char *name = NULL, *unit = NULL, *better = NULL;
    double value = NAN;
    if (json_unpack((json_t *)entry->members, "{ss ss sF s?s}", "name", &name, "unit", &unit,
                    "value", &value, "better", &better))
        return FAIL(error,
                    "needs text as its \"name\" and \"unit\", and a number as its \"value\"");
    if (strlen(unit) > LONGEST_UNIT)
        return FAIL(error, "has a \"unit\" of over %d bytes", LONGEST_UNIT);
    if (better && strcasecmp(better, "more") != 0 && strcasecmp(better, "less") != 0)
        return FAIL(error, "has a \"better\" that is neither \"more\" nor \"less\"");
    double seconds = seconds_in(unit);
    bool is_wanted = strcmp(entry->metric, "real_time") == 0;
    json_t *row = entry_add_row(entry, name, !is_wanted ? NAN : seconds ? value * seconds : value);
    if (!seconds)
        json_object_set_new(row, ROW_UNIT, json_string(unit));
    if (better)
        json_object_set_new(row, ROW_MORE_IS_BETTER, json_boolean(!strcasecmp(better, "more")));
    return true;
}

const struct result_format plain_list_format = {"value", add_rows, .has_namesakes = false};
