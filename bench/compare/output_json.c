/* The result for other programs: JSON. */
#include "gate.h"

#include "schema.h"

#include <math.h>

enum { JSON_VERSION = 1 };

static json_t *number_or_null(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *percent_or_null(double change)
{
    return number_or_null(isfinite(change) ? change_percent(change) : NAN);
}

static json_t *case_to_json(const struct gate_case *item)
{
    const struct finding *finding = &item->finding;
    bool timed = case_is_timed(item);
    json_t *name = json_string(item->name); /* NULL unless it is UTF-8 */
    // clang-format off
    return json_pack("{so ss sb so so so so so sI ss}",
                     "name", name ? name : json_string(item->label),
                     "verdict", verdict_names[finding->verdict],
                     "fails", case_fails(item),
                     "change_percent", percent_or_null(finding->change),
                     "low_percent", percent_or_null(finding->interval.low),
                     "high_percent", percent_or_null(finding->interval.high),
                     "base_seconds", number_or_null(timed ? item->seconds[BASE] : NAN),
                     "new_seconds", number_or_null(timed ? item->seconds[NEW] : NAN),
                     "samples", (json_int_t)item->samples,
                     "note", item->note);
    // clang-format on
}

bool gate_write_json(const struct gate *gate, FILE *stream)
{
    static const char *const kinds[] = {"lode", "google-benchmark", "result-files"};
    static const char *const outcomes[] = {"pass", "fail", "inconclusive"};
    json_t *warnings = json_array();
    json_t *cases = json_array();
    for (size_t i = 0; i < gate->warning_count; i++)
        warnings = with_entry(warnings, json_string(gate->warnings[i]));
    for (size_t i = 0; i < gate->count; i++)
        cases = with_entry(cases, case_to_json(&gate->cases[i]));
    // clang-format off
    json_t *root = json_pack("{si ss ss ss ss sf sf sf so so}",
                             "version", JSON_VERSION,
                             "outcome", outcomes[gate_outcome(gate)],
                             "kind", kinds[gate->kind],
                             "base", gate->labels[BASE],
                             "new", gate->labels[NEW],
                             "threshold_percent", gate->options.threshold,
                             "confidence", 1 - GATE_ALPHA,
                             "seconds", gate->seconds,
                             "warnings", warnings,
                             "cases", cases);
    // clang-format on
    if (!root)
        return false;
    json_dumpf(root, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    fputc('\n', stream);
    json_decref(root);
    return true;
}
