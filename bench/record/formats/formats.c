#include "formats.h"

#include "entry.h"

extern const struct result_format hyperfine_format, nanobench_format, plain_list_format;

static const struct result_format *const formats[] = {&hyperfine_format, &nanobench_format,
                                                      &plain_list_format, NULL};

bool formats_read(const json_t *root, const char *metric, json_t *rows, struct error *error)
{
    const json_t *entries = json_is_array(root) ? root : json_object_get(root, "results");
    if (!json_is_array(entries))
        return FAIL(error, "not a result file: it is no list, and has no list of \"benchmarks\" or "
                           "\"results\"");
    if (!json_array_size(entries))
        return FAIL(error, "its list of results is empty");
    struct result_entry entry = {.metric = metric, .rows = rows};
    for (size_t i = 0; i < json_array_size(entries); i++) {
        entry.previous = entry.members;
        entry.members = json_array_get(entries, i);
        const struct result_format *const *format = formats;
        while (*format && !json_object_get(entry.members, (*format)->key))
            format++;
        if (!*format)
            return FAIL(error,
                        "not a result file: entry %zu is neither hyperfine's nor nanobench's, and "
                        "has no \"value\"",
                        i + 1);
        entry.place = (*format)->has_namesakes ? (int)i : -1;
        if (!(*format)->add_rows(&entry, error))
            return FAIL(error, "entry %zu %s", i + 1, error->text);
    }
    return true;
}
