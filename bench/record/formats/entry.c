#include "entry.h"

#include <math.h>
#include <stdlib.h>

double number_or_nan(const json_t *value)
{
    const char *text = json_string_value(value);
    char *end = NULL;
    double number = text ? strtod(text, &end) : json_number_value(value);
    return json_is_number(value) || (text && end > text && !*end) ? number : NAN;
}

json_t *entry_add_row(const struct result_entry *entry, const char *name, double figure)
{
    json_t *row = json_pack("{ss? ss ss si}", "name", name, "run_type", "iteration", "time_unit",
                            "s", "family_index", entry->place);
    if (isfinite(figure) && !json_object_get(row, entry->metric))
        json_object_set_new(row, entry->metric, json_real(figure));
    return json_array_append_new(entry->rows, row) == 0 ? row : NULL;
}
