/* The result for other programs: JSON. */
#include "output.h"

#include "schema.h"
#include "wall_times.h"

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

static json_t *value_or_null(const struct gate_case *item, enum side side, bool wanted)
{
    double value = item->values[side];
    return wanted && value > 0 ? json_real(value < 2 * COUNTER_ZERO ? 0 : value) : json_null();
}

static json_t *case_to_json(const struct gate_case *item, bool is_time)
{
    const struct finding *finding = &item->finding;
    json_t *name = json_string(item->name); /* NULL unless it is UTF-8 */
    // clang-format off
    return json_pack("{so ss sb so so so so so so so sI ss}",
                     "name", name ? name : json_string(item->label),
                     "verdict", verdict_names[finding->verdict],
                     "fails", case_fails(item),
                     "change_percent", percent_or_null(finding->change),
                     "low_percent", percent_or_null(finding->interval.low),
                     "high_percent", percent_or_null(finding->interval.high),
                     "base_seconds", value_or_null(item, BASE, is_time),
                     "new_seconds", value_or_null(item, NEW, is_time),
                     "base_value", value_or_null(item, BASE, true),
                     "new_value", value_or_null(item, NEW, true),
                     "samples", (json_int_t)item->samples,
                     "note", item->note);
    // clang-format on
}

bool gate_write_json(const struct gate *gate, FILE *stream)
{
    static const char *const outcomes[] = {"pass", "fail", "inconclusive"};
    json_t *warnings = json_array();
    json_t *cases = json_array();
    for (size_t i = 0; i < gate->warning_count; i++)
        warnings = with_entry(warnings, json_string(gate->warnings[i]));
    for (size_t i = 0; i < gate->count; i++)
        cases =
            with_entry(cases, case_to_json(&gate->cases[i], metric_is_time(gate->options.metric)));
    size_t count = 0;
    struct finding geomean = gate_geomean(gate, &count);
    // clang-format off
    json_t *root = json_pack("{si ss ss ss ss ss sb sf sf sf so so so so so}",
                             "version", JSON_VERSION,
                             "outcome", outcomes[gate_outcome(gate)],
                             "kind", gate->kind,
                             "base", gate->labels[BASE],
                             "new", gate->labels[NEW],
                             "metric", gate->metric_label,
                             "more_is_better", gate->options.more_is_better,
                             "threshold_percent", gate->options.threshold,
                             "confidence", 1 - GATE_ALPHA,
                             "seconds", gate->seconds,
                             "geomean_change_percent", percent_or_null(geomean.change),
                             "geomean_low_percent", percent_or_null(geomean.interval.low),
                             "geomean_high_percent", percent_or_null(geomean.interval.high),
                             "warnings", warnings,
                             "cases", cases);
    // clang-format on
    if (!root)
        return false;
    json_dumpf(root, stream, JSON_ENSURE_ASCII | JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    fputc('\n', stream);
    json_decref(root);
    return true;
}
