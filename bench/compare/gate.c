/* The list of cases, and the rules for which of them fail the gate. */
#include "gate.h"

#include "clock.h"
#include "printable.h"
#include "progress.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* When a log gets its first line of progress, and how long after that its next. */
static const double FIRST_REPORT_SECONDS = 5, REPORT_SECONDS = 15;

const char *const side_names[SIDES] = {"BASE", "NEW"};

enum side random_side(void)
{
    return lrand48() % 2 ? NEW : BASE;
}

void gate_progress(struct gate *gate, const char *format, ...)
{
    char line[128];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    progress_show("%s", line);
    double now = clock_seconds();
    if (is_terminal(STDERR_FILENO) ||
        now < fmax(gate->next_report, gate->started + FIRST_REPORT_SECONDS))
        return;
    print_diagnostic("lode: %s", line);
    gate->next_report = now + REPORT_SECONDS;
}

const char *gate_plain(struct gate *gate, const char *text)
{
    char *copy = pool_copy(&gate->pool, text, strlen(text) + 1);
    if (!copy)
        return "";
    make_printable(copy);
    return copy;
}

bool gate_open(struct gate *gate, const struct gate_options *options, struct error *error)
{
    *gate = (struct gate){.options = *options, .started = clock_seconds()};
    srand48((long)fmod(gate->started * 1e9, 0x1p31));
    for (int side = BASE; side < SIDES; side++)
        gate->labels[side] =
            gate_plain(gate, options->labels[side] ? options->labels[side] : options->paths[side]);
    gate->metric_label = gate_plain(gate, options->metric.name);
    /* An empty pattern matches every name, and is likelier an unset variable than a wish. */
    const char *allow = options->allow && *options->allow ? options->allow : NULL;
    return name_filter_parse("--filter", options->filter, &gate->filter, error) &&
           name_filter_compile("--allow", allow, &gate->allow, error);
}

void gate_free(struct gate *gate)
{
    pool_free(&gate->pool);
    name_filter_free(&gate->filter);
    name_filter_free(&gate->allow);
    *gate = (struct gate){0};
}

bool gate_wants(const struct gate *gate, const char *name)
{
    const char *const *only = gate->options.only;
    while (only && *only && strcmp(*only, name) != 0)
        only++;
    return (!only || *only) && name_filter_keeps(&gate->filter, name);
}

bool gate_allows(const struct gate *gate, const char *name)
{
    return gate->allow.given && name_filter_keeps(&gate->allow, name);
}

bool gate_add(struct gate *gate, const char *name, const struct attempt attempts[SIDES])
{
    if (!gate_wants(gate, name))
        return false;
    bool is_time = metric_is_time(gate->options.metric.name);
    struct gate_case item = {
        .name = pool_text(&gate->pool, "%s", name),
        .label = gate_plain(gate, name),
        .finding = finding_untimed(VERDICT_INCONCLUSIVE),
        .scale = is_time ? (struct scale){NULL, BETTER_LESS}
                         : (struct scale){"", gate->options.metric.better},
        .allowed = gate_allows(gate, name),
        .note = "",
        .profile_note = "",
    };
    gate_accept(gate, &item, attempts);
    POOL_APPEND(&gate->pool, gate->cases, gate->count, item);
    return !gate->pool.failed;
}

size_t gate_count(const struct gate *gate, enum verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < gate->count; i++)
        count += gate->cases[i].finding.verdict == verdict;
    return count;
}

size_t gate_count_memory(const struct gate *gate, enum memory_verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < gate->count; i++)
        count += gate->cases[i].memory == verdict;
    return count;
}

bool gate_more_is_better(const struct gate *gate)
{
    bool more = gate->options.metric.better == BETTER_MORE;
    for (size_t i = 0; i < gate->count; i++) {
        if (case_is_timed(&gate->cases[i]) && !(more = gate->cases[i].scale.better == BETTER_MORE))
            break;
    }
    return more;
}

struct standard gate_standard(const struct gate *gate)
{
    return (struct standard){gate->options.threshold,
                             fmax(1, (double)gate_count(gate, VERDICT_INCONCLUSIVE))};
}

void gate_add_peaks(struct gate *gate, struct gate_case *item, const double peaks[SIDES])
{
    for (int side = BASE; side < SIDES && peaks[BASE] > 0 && peaks[NEW] > 0; side++)
        POOL_APPEND(&gate->pool, item->peaks[side].runs, item->peaks[side].count, peaks[side]);
}

void gate_note_first_sample(struct gate *gate, struct gate_case *item, const double values[SIDES],
                            const double peaks[SIDES])
{
    memcpy(item->values, values, sizeof item->values);
    item->finding.change = log(values[NEW] / values[BASE]);
    gate_add_peaks(gate, item, peaks);
}

void gate_decide(struct gate_case *item, struct finding finding)
{
    item->finding = finding;
    if (item->scale.better == BETTER_MORE && finding.verdict == VERDICT_SLOWER)
        item->finding.verdict = VERDICT_FASTER;
    if (item->scale.better == BETTER_MORE && finding.verdict == VERDICT_FASTER)
        item->finding.verdict = VERDICT_SLOWER;
}

/* The cases' errors are taken to be independent, with Satterthwaite's degrees of freedom. */
struct finding gate_geomean(const struct gate *gate, size_t *count)
{
    struct estimate sum = {0};
    *count = 0;
    bool more_is_better = gate_more_is_better(gate);
    for (size_t index = 0; index < gate->count; index++) {
        const struct gate_case *item = &gate->cases[index];
        const struct finding *finding = &item->finding;
        if (!isfinite(finding->change) || case_has_zero(item))
            continue;
        double change = (more_is_better ? 1 : scale_sign(item->scale)) * finding->change;
        struct estimate negated = {-change, finding->standard_error, finding->freedom};
        sum = (*count)++ ? stats_difference(negated, sum)
                         : (struct estimate){change, negated.standard_error, negated.freedom};
    }
    if (*count == 0)
        return finding_untimed(VERDICT_INCONCLUSIVE);
    sum.value /= (double)*count;
    sum.standard_error /= (double)*count;
    return judge(sum, GATE_ALPHA, gate->options.threshold);
}

static enum verdict untimed_verdict(enum attempt_end base, enum attempt_end new)
{
    if (new == ATTEMPT_WRONG)
        return VERDICT_WRONG;
    if (new == ATTEMPT_DECLINED && base == ATTEMPT_DECLINED)
        return VERDICT_SKIPPED;
    if (new == ATTEMPT_ERRORED || new == ATTEMPT_DECLINED)
        return VERDICT_ERRORED;
    if (new != ATTEMPT_TIMED)
        return base == ATTEMPT_ABSENT || base == ATTEMPT_SKIPPED ? VERDICT_SKIPPED
                                                                 : VERDICT_MISSING;
    return base == ATTEMPT_ABSENT ? VERDICT_NEW : VERDICT_SKIPPED;
}

bool gate_accept(struct gate *gate, struct gate_case *item, const struct attempt attempts[SIDES])
{
    if (attempts[BASE].end == ATTEMPT_TIMED && attempts[NEW].end == ATTEMPT_TIMED)
        return true;
    enum verdict verdict = untimed_verdict(attempts[BASE].end, attempts[NEW].end);
    item->finding = finding_untimed(verdict);
    item->values[BASE] = item->values[NEW] = 0;
    item->samples = 0;
    enum side culprit = attempts[NEW].end == ATTEMPT_TIMED ? BASE : NEW;
    item->both_decline =
        verdict == VERDICT_SKIPPED && culprit == NEW && attempts[NEW].end != ATTEMPT_ABSENT;
    item->only_base_fails = verdict == VERDICT_SKIPPED && culprit == BASE;
    const char *why = attempts[culprit].why.text;
    item->note = gate_plain(gate, pool_text(&gate->pool, "%s: %.300s", side_names[culprit],
                                            *why ? why : "no such case"));
    return false;
}

bool case_is_timed(const struct gate_case *item)
{
    return item->finding.verdict <= VERDICT_SLOWER;
}

bool case_has_zero(const struct gate_case *item)
{
    return fmin(item->values[BASE], item->values[NEW]) < 2 * COUNTER_ZERO;
}

bool case_is_worse(const struct gate_case *item)
{
    return item->finding.verdict == VERDICT_SLOWER || item->memory == MEMORY_GREW;
}

bool case_fails(const struct gate_case *item)
{
    enum verdict verdict = item->finding.verdict;
    if (verdict == VERDICT_ERRORED || verdict == VERDICT_MISSING)
        return !item->allowed && !item->only_base_fails;
    return case_is_worse(item) || verdict == VERDICT_WRONG;
}

bool gate_has_doubt(const struct gate *gate)
{
    bool has_doubt =
        gate_count(gate, VERDICT_INCONCLUSIVE) || gate_count_memory(gate, MEMORY_UNCLEAR);
    for (size_t i = 0; i < gate->count; i++)
        has_doubt |= gate->cases[i].only_base_fails && !gate->cases[i].allowed;
    return has_doubt;
}

enum gate_outcome gate_outcome(const struct gate *gate)
{
    for (size_t i = 0; i < gate->count; i++) {
        if (case_fails(&gate->cases[i]))
            return OUTCOME_FAIL;
    }
    return gate_has_doubt(gate) ? OUTCOME_INCONCLUSIVE : OUTCOME_PASS;
}
