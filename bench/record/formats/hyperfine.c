/* What `hyperfine --export-json` writes. Release 1 has a list for each figure, and 2 a list of
 * runs. */
#include "entry.h"

#include <math.h>
#include <string.h>

/* `exit_code` is null after a signal, and absent in old releases. */
static void add_run(const struct result_entry *entry, const char *name, double figure, double peak,
                    const json_t *exit_code)
{
    json_t *row = entry_add_row(entry, name, strcmp(entry->metric, PEAK_BYTES) ? figure : peak);
    if (peak > 0)
        json_object_set_new(row, PEAK_BYTES, json_real(peak));
    if (exit_code && number_or_nan(exit_code) != 0)
        json_object_update_new(row, json_pack("{sb ss}", "error_occurred", true, "error_message",
                                              "the command failed"));
    else if (figure == 0 && metric_is_time(entry->metric))
        json_object_update_new(row,
                               json_pack("{sb ss}", "skipped", true, "skip_message",
                                         "too quick to tell from its shell (see hyperfine -N)"));
}

static double last_peak(const json_t *members)
{
    const json_t *peaks = json_object_get(members, "memory_usage_byte");
    return json_number_value(json_array_get(peaks, json_array_size(peaks) - 1));
}

static void add_release_1(const struct result_entry *entry, const char *name)
{
    const json_t *members = entry->members, *times = json_object_get(members, "times");
    const json_t *exit_codes = json_object_get(members, "exit_codes");
    /* It records the peak of all its runs so far, so an earlier command may hide this one's. */
    double peak = last_peak(members) > last_peak(entry->previous) ? last_peak(members) : NAN;
    bool is_wall_time = strcmp(entry->metric, "real_time") == 0;
    for (size_t i = 0; is_wall_time && i < json_array_size(times); i++)
        add_run(entry, name, number_or_nan(json_array_get(times, i)), peak,
                json_array_get(exit_codes, i));
    /* Of the CPU time it keeps only the mean. */
    double cpu_time = number_or_nan(json_object_get(members, "user")) +
                      number_or_nan(json_object_get(members, "system"));
    size_t failed = 0;
    while (number_or_nan(json_array_get(exit_codes, failed)) == 0)
        failed++;
    if (!is_wall_time || !json_array_size(times))
        add_run(entry, name, strcmp(entry->metric, "cpu_time") == 0 ? cpu_time : NAN, peak,
                json_array_get(exit_codes, failed));
}

static double value_of(const json_t *run, const char *key)
{
    return number_or_nan(json_object_get(json_object_get(run, key), "value"));
}

static bool add_rows(const struct result_entry *entry, struct error *error)
{
    const json_t *runs = json_object_get(entry->members, "measurements");
    const char *name = json_string_value(json_object_get(entry->members, "name"));
    name = name ? name : json_string_value(json_object_get(entry->members, "command"));
    if (!name)
        return FAIL(error, "has a \"command\" that is not text");
    const char *key = strcmp(entry->metric, "real_time") == 0  ? "time_wall_clock"
                      : strcmp(entry->metric, "cpu_time") == 0 ? "time_cpu"
                                                               : entry->metric;
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *run = json_array_get(runs, i);
        add_run(entry, name, value_of(run, key), value_of(run, "memory_peak_resident"),
                json_object_get(run, "exit_code"));
    }
    if (!json_array_size(runs))
        add_release_1(entry, name);
    return true;
}

const struct result_format hyperfine_format = {"command", add_rows, .has_namesakes = true};
