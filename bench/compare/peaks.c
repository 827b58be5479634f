#include "peaks.h"

#include "quantity.h"
#include "text.h"

#include <math.h>

/* A peak is shown if it has moved by more than both. */
static const double SHOWN_PERCENT = 10, SHOWN_BYTES = 4 << 20;

/* The kernel counts pages in batches, so two runs of one program can differ by nearly this. */
static const double UNCERTAIN_BYTES = 1 << 20;

static double growth_percent(const struct gate_case *item)
{
    return 100 * (item->peaks[NEW].median / item->peaks[BASE].median - 1);
}

/* Peaks vary with threads and with a benchmark's iterations, so the middle halves must lie apart.
 */
static enum memory_verdict judge_peaks(const struct gate_case *item, double threshold)
{
    const struct peaks *base = &item->peaks[BASE], *new = &item->peaks[NEW];
    if (growth_percent(item) <= threshold || new->median - base->median <= UNCERTAIN_BYTES)
        return MEMORY_WITHIN;
    return stats_quantile(new->runs, new->count, 0.25) >
                   stats_quantile(base->runs, base->count, 0.75)
               ? MEMORY_GREW
               : MEMORY_UNCLEAR;
}

bool peaks_judge(struct gate *gate, struct error *error)
{
    const struct gate_options *options = &gate->options;
    size_t timed = 0, measured = 0;
    for (struct gate_case *item = gate->cases; item && item < gate->cases + gate->count; item++) {
        if (!case_is_timed(item))
            continue;
        timed++;
        item->memory = options->gates_memory ? MEMORY_UNCLEAR : MEMORY_WITHIN;
        if (!item->peaks[NEW].count)
            continue;
        measured++;
        for (struct peaks *peaks = item->peaks; peaks < item->peaks + SIDES; peaks++)
            peaks->median = round(stats_median(peaks->runs, peaks->count));
        if (options->gates_memory)
            item->memory = judge_peaks(item, options->memory_threshold);
    }
    return !options->gates_memory || measured || !timed ||
           FAIL(error, "--memory-threshold has nothing to judge: no case has a peak on both sides");
}

struct peaks_phrase peaks_describe(const struct gate_case *item)
{
    static const char *const endings[] = {
        [MEMORY_WITHIN] = "",
        [MEMORY_UNCLEAR] = ", but it varies too much to check against --memory-threshold",
        [MEMORY_GREW] = ", which is over --memory-threshold"};
    double base = item->peaks[BASE].median, new = item->peaks[NEW].median;
    struct peaks_phrase phrase = {""};
    if (base == 0)
        return item->memory ? (struct peaks_phrase){"its peak memory is not known"} : phrase;
    if (item->memory ||
        (fabs(growth_percent(item)) > SHOWN_PERCENT && fabs(new - base) > SHOWN_BYTES))
        APPEND_TEXT(phrase.text, "peak memory %s to %s (%+.0f%%)%s", format_bytes(base).text,
                    format_bytes(new).text, growth_percent(item), endings[item->memory]);
    return phrase;
}
