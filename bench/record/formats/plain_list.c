/*
 * A list of "name", "unit" and "value", which is github-action-benchmark's custom form. Entries of
 * one name are repetitions. lode also reads "better", which is "more" or "less".
 */
#include "entry.h"

#include <math.h>
#include <string.h>

static bool add_rows(const struct result_entry *entry, struct error *error)
{
    const char *name = NULL, *unit = NULL, *better = NULL;
    double value = number_or_nan(json_object_get(entry->members, "value"));
    if (isnan(value) || json_unpack((json_t *)entry->members, "{ss ss s?s}", "name", &name, "unit",
                                    &unit, "better", &better))
        return FAIL(error,
                    "needs text as its \"name\" and \"unit\", and a number as its \"value\"");
    if (strlen(unit) > LONGEST_UNIT)
        return FAIL(error, "has a \"unit\" of over %d bytes", LONGEST_UNIT);
    if (better && strcasecmp(better, "more") != 0 && strcasecmp(better, "less") != 0)
        return FAIL(error, "has a \"better\" that is neither \"more\" nor \"less\"");
    double seconds = unit_seconds(unit);
    bool is_wanted = strcmp(entry->metric, "real_time") == 0;
    json_t *row = entry_add_row(entry, name, !is_wanted ? NAN : seconds ? value * seconds : value);
    if (!seconds)
        json_object_set_new(row, ROW_UNIT, json_string(unit));
    if (better)
        json_object_set_new(row, ROW_MORE_IS_BETTER, json_boolean(!strcasecmp(better, "more")));
    return true;
}

const struct result_format plain_list_format = {"value", add_rows, .has_namesakes = false};
