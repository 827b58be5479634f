/* What nanobench's templates::json() renders. Each figure is of one call, which does `batch` units.
 */
#include "entry.h"

#include <math.h>
#include <string.h>

static bool add_rows(const struct result_entry *entry, struct error *error)
{
    const char *title = NULL, *own_name = NULL;
    double batch = 1, size = 0;
    json_t *epochs = NULL;
    if (json_unpack((json_t *)entry->members, "{ss ss sF s?F so}", "title", &title, "name",
                    &own_name, "batch", &batch, "complexityN", &size, "measurements", &epochs) ||
        !json_array_size(epochs))
        return FAIL(error, "lacks nanobench's \"title\", \"name\", \"batch\" or \"measurements\"");
    bool has_title = strcmp(title, "benchmark") != 0; /* which is the default */
    json_t *name = json_sprintf(size > 0 ? "%s%s%s/%.15g" : "%s%s%s", has_title ? title : "",
                                has_title ? "/" : "", own_name, size);
    bool is_wall_time = strcmp(entry->metric, "real_time") == 0;
    for (size_t i = 0; i < json_array_size(epochs); i++) {
        const json_t *epoch = json_array_get(epochs, i);
        /* Where the CPU's counters cannot be read, it writes 0 for each. */
        bool is_known = is_wall_time || number_or_nan(json_object_get(epoch, "instructions")) > 0;
        double figure =
            number_or_nan(json_object_get(epoch, is_wall_time ? "elapsed" : entry->metric));
        entry_add_row(entry, json_string_value(name), is_known ? figure / batch : NAN);
    }
    json_decref(name);
    return true;
}

const struct result_format nanobench_format = {"median(elapsed)", add_rows, .has_namesakes = true};
