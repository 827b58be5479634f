#include "compare.h"

#include "clock.h"
#include "harness/harnesses.h"
#include "peaks.h"
#include "printable.h"
#include "progress.h"
#include "scheduler.h"

/* A gate that compared nothing, and found nothing broken, must not read as a pass. */
static bool check_something_was_compared(const struct gate *gate, struct error *error)
{
    const struct gate_case *excuse = NULL;
    for (size_t i = 0; i < gate->count; i++) {
        const struct gate_case *item = &gate->cases[i];
        if (item->finding.verdict == VERDICT_MISSING || item->finding.verdict == VERDICT_NEW)
            continue;
        if (case_is_timed(item) || case_fails(item) ||
            (item->finding.verdict == VERDICT_ERRORED && !item->allowed))
            return true;
        excuse = excuse ? excuse : item;
    }
    if (excuse)
        return FAIL(error, "no case could be compared (%s: %s)", excuse->label, excuse->note);
    error_set(error, "%s and %s have no case in common%s", gate->labels[BASE], gate->labels[NEW],
              gate->options.filter ? " that --filter selects" : "");
    const struct gate_case *first = gate->cases,
                           *last = gate->count ? &first[gate->count - 1] : NULL;
    if (last && first->finding.verdict != last->finding.verdict)
        error_set(
            error,
            "%.400s: one has '%.200s' and the other '%.200s' (hyperfine takes a name after -n)",
            error->text, first->label, last->label);
    return false;
}

static void warn_about_failures_of_base(struct gate *gate)
{
    for (size_t i = 0; i < gate->count; i++) {
        const struct gate_case *item = &gate->cases[i];
        if (item->only_base_fails && !item->allowed)
            GATE_WARN(gate,
                      "only NEW can run %s, so a regression would go unnoticed (%s); use --allow "
                      "to accept this",
                      item->label, item->note);
    }
}

static bool compare(struct gate *gate, struct error *error)
{
    struct pair pair;
    bool good = pair_open(&pair, gate, error) && pair.harness->list(&pair, error) &&
                (!pair.harness->run || schedule(&pair, error));
    pair_close(&pair);
    warn_about_failures_of_base(gate);
    return good && (!gate->pool.failed || FAIL(error, "out of memory"));
}

bool gate_run(struct gate *gate, const struct gate_options *options, struct error *error)
{
    bool good = gate_open(gate, options, error) && compare(gate, error) &&
                check_something_was_compared(gate, error) && peaks_judge(gate, error);
    progress_clear();
    gate->seconds = clock_seconds() - gate->started;
    if (!good)
        make_printable(error->text); /* it may quote a file or a program */
    return good;
}
