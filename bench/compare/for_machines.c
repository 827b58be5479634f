/* The result for other programs: JSON, and JUnit XML for the test pages of CI systems. */
#include "gate.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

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
    bool good = true;
    for (int i = 0; i < gate->warning_count; i++)
        good &= json_array_append_new(warnings, json_string(gate->warnings[i])) == 0;
    for (size_t i = 0; i < gate->count; i++)
        good &= json_array_append_new(cases, case_to_json(&gate->cases[i])) == 0;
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
    good = good && root;
    if (good) {
        json_dumpf(root, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
        fputc('\n', stream);
    }
    json_decref(root);
    return good;
}

static void write_xml_text(const char *text, FILE *stream)
{
    for (; *text; text++) {
        if (strchr("<>&\"", *text))
            fprintf(stream, "&#%d;", *text);
        else
            fputc(*text, stream);
    }
}

/* Whatever neither fails nor was shown to be as fast counts as skipped. */
static bool is_skipped(const struct gate_case *item)
{
    enum verdict verdict = item->finding.verdict;
    return !case_fails(item) && verdict != VERDICT_UNCHANGED && verdict != VERDICT_FASTER;
}

static void write_finding(const struct gate_case *item, FILE *stream)
{
    const struct finding *finding = &item->finding;
    fputs(verdict_names[finding->verdict], stream);
    if (case_is_timed(item))
        fprintf(stream, ": %+.1f%%", change_percent(finding->change));
    if (isfinite(finding->interval.high))
        fprintf(stream, " (%+.1f%% to %+.1f%%)", change_percent(finding->interval.low),
                change_percent(finding->interval.high));
    fputs(*item->note ? "; " : "", stream);
    write_xml_text(item->note, stream);
}

static void write_test_case(const struct gate_case *item, FILE *stream)
{
    fputs("    <testcase classname=\"lode.compare\" name=\"", stream);
    write_xml_text(item->label, stream);
    fputs("\">\n", stream);
    if (case_fails(item) || is_skipped(item)) {
        fprintf(stream, "      <%s message=\"", case_fails(item) ? "failure" : "skipped");
        write_finding(item, stream);
        fputs("\"/>\n", stream);
    }
    fputs("      <system-out>", stream);
    write_finding(item, stream);
    fputs("</system-out>\n    </testcase>\n", stream);
}

void gate_write_junit(const struct gate *gate, FILE *stream)
{
    size_t failures = 0;
    size_t skipped = 0;
    for (size_t i = 0; i < gate->count; i++) {
        failures += case_fails(&gate->cases[i]);
        skipped += is_skipped(&gate->cases[i]);
    }
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
            "  <testsuite name=\"lode compare\" tests=\"%zu\" failures=\"%zu\" errors=\"0\" "
            "skipped=\"%zu\" time=\"%.3f\">\n",
            gate->count, failures, skipped, gate->seconds);
    for (size_t i = 0; i < gate->count; i++)
        write_test_case(&gate->cases[i], stream);
    fputs("  </testsuite>\n</testsuites>\n", stream);
}
