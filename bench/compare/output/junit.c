/* The result as JUnit XML, for the test pages of CI systems. */
#include "output.h"

#include <math.h>
#include <string.h>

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
    return !case_fails(item) && (item->memory == MEMORY_UNCLEAR ||
                                 (verdict != VERDICT_UNCHANGED && verdict != VERDICT_FASTER));
}

static void write_finding(const struct gate_case *item, FILE *stream)
{
    const struct finding *finding = &item->finding;
    fputs(verdict_names[finding->verdict], stream);
    if (isfinite(finding->change))
        fprintf(stream, ": %+.1f%%", shown_percent(finding->change));
    if (isfinite(finding->interval.high))
        fprintf(stream, " (%+.1f%% to %+.1f%%)", shown_percent(finding->interval.low),
                shown_percent(finding->interval.high));
    struct detail detail;
    for (int i = 0; case_detail(item, i, &detail); i++) {
        fputs("; ", stream);
        write_xml_text(detail.text, stream);
    }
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

static void write_property(const char *name, double change, FILE *stream)
{
    if (isfinite(change))
        fprintf(stream, "      <property name=\"geomean_%s_percent\" value=\"%.2f\"/>\n", name,
                shown_percent(change));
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
    size_t count = 0;
    struct finding geomean = gate_geomean(gate, &count);
    fputs("    <properties>\n", stream);
    write_property("change", geomean.change, stream);
    write_property("low", geomean.interval.low, stream);
    write_property("high", geomean.interval.high, stream);
    fputs("    </properties>\n", stream);
    for (size_t i = 0; i < gate->count; i++)
        write_test_case(&gate->cases[i], stream);
    fputs("  </testsuite>\n</testsuites>\n", stream);
}
