/* The result for other programs: JSON. */
#include "output.h"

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

static json_t *value_or_null(const struct gate_case *item, enum side side, bool wanted)
{
    double value = item->values[side];
    return wanted && value > 0 ? json_real(figure_or_zero(value)) : json_null();
}

static json_t *peak_or_null(const struct gate_case *item, enum side side)
{
    double peak = item->peaks[side].median;
    return peak > 0 && peak < 0x1p62 ? json_integer((json_int_t)peak) : json_null();
}

static json_t *functions_to_json(const struct gate_case *item)
{
    json_t *functions = json_array();
    for (const struct function_change *each = item->functions;
         each < item->functions + item->function_count; each++)
        functions = with_entry(
            functions, json_pack("{ss sf}", "name", each->name, "change_percent", each->percent));
    return functions;
}

static json_t *case_to_json(const struct gate_case *item)
{
    static const char *const memory_names[] = {NULL, "inconclusive", "grew"};
    bool is_time = !item->scale.unit, is_slower = item->finding.verdict == VERDICT_SLOWER;
    const struct finding *finding = &item->finding;
    json_t *name = json_string(item->name); /* NULL unless it is UTF-8 */
    // clang-format off
    return json_pack("{so ss sb so so so so so so so ss sb sI ss so so ss* so* ss*}",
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
                     "unit", is_time ? "s" : item->scale.unit,
                     "more_is_better", item->scale.better == BETTER_MORE,
                     "samples", (json_int_t)item->samples,
                     "note", item->note,
                     "base_peak_bytes", peak_or_null(item, BASE),
                     "new_peak_bytes", peak_or_null(item, NEW),
                     "memory", memory_names[item->memory],
                     "functions", is_slower ? functions_to_json(item) : NULL,
                     "functions_note", is_slower ? item->profile_note : NULL);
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
        cases = with_entry(cases, case_to_json(&gate->cases[i]));
    size_t count = 0;
    struct finding geomean = gate_geomean(gate, &count);
    double memory_threshold = gate->options.gates_memory ? gate->options.memory_threshold : NAN;
    // clang-format off
    json_t *root = json_pack("{si ss ss ss ss ss sb sf so sf sf so so so so so}",
                             "version", JSON_VERSION,
                             "outcome", outcomes[gate_outcome(gate)],
                             "kind", gate->kind,
                             "base", gate->labels[BASE],
                             "new", gate->labels[NEW],
                             "metric", gate->metric_label,
                             "more_is_better", gate_more_is_better(gate),
                             "threshold_percent", gate->options.threshold,
                             "memory_threshold_percent", number_or_null(memory_threshold),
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
