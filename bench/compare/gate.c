/* The list of cases, and the rules for which of them fail the gate. */
#include "gate.h"

#include "clock.h"
#include "printable.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

const char *const side_names[SIDES] = {"BASE", "NEW"};

static char *plain_copy(const char *text)
{
    char *copy = strdup(text);
    if (copy)
        make_printable(copy);
    return copy;
}

bool gate_open(struct gate *gate, const struct gate_options *options, struct error *error)
{
    *gate = (struct gate){.options = *options, .started = clock_seconds()};
    /* An empty pattern matches every name, and is likelier an unset variable than a wish. */
    const char *allow = options->allow && *options->allow ? options->allow : NULL;
    if (!name_filter_parse("--filter", options->filter, &gate->filter, error) ||
        !name_filter_compile("--allow", allow, &gate->allow, error))
        return false;
    for (int side = BASE; side < SIDES; side++)
        gate->labels[side] = plain_copy(options->paths[side]);
    return (gate->labels[BASE] && gate->labels[NEW]) || FAIL(error, "out of memory");
}

void gate_free(struct gate *gate)
{
    for (size_t i = 0; i < gate->count; i++) {
        free(gate->cases[i].name);
        free(gate->cases[i].label);
        free(gate->cases[i].series.changes);
    }
    free(gate->cases);
    free(gate->labels[BASE]);
    free(gate->labels[NEW]);
    name_filter_free(&gate->filter);
    name_filter_free(&gate->allow);
    *gate = (struct gate){0};
}

bool gate_selects(const struct gate *gate, const char *name)
{
    return name_filter_keeps(&gate->filter, name);
}

struct gate_case *gate_add(struct gate *gate, const char *name, struct error *error)
{
    struct gate_case *cases = realloc(gate->cases, (gate->count + 1) * sizeof *cases);
    if (cases) {
        gate->cases = cases;
        struct gate_case *item = &cases[gate->count++];
        *item = (struct gate_case){
            .name = strdup(name),
            .label = plain_copy(name),
            .finding = {VERDICT_INCONCLUSIVE, NAN, {-INFINITY, INFINITY}},
            .allowed = gate->allow.given && name_filter_keeps(&gate->allow, name),
        };
        if (item->name && item->label)
            return item;
    }
    error_set(error, "out of memory");
    return NULL;
}

size_t gate_count(const struct gate *gate, enum verdict verdict)
{
    size_t count = 0;
    for (size_t i = 0; i < gate->count; i++)
        count += gate->cases[i].finding.verdict == verdict;
    return count;
}

void gate_warn(struct gate *gate, const char *format, ...)
{
    if (gate->warning_count == MAX_WARNINGS)
        return;
    char *warning = gate->warnings[gate->warning_count++];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning, NOTE_BYTES, format, arguments);
    va_end(arguments);
    make_printable(warning);
}

static enum verdict untimed_verdict(enum attempt_end base, enum attempt_end new)
{
    if (new == ATTEMPT_WRONG)
        return VERDICT_WRONG;
    if (new == ATTEMPT_ERRORED)
        return VERDICT_ERRORED;
    if (new == ATTEMPT_ABSENT)
        return base == ATTEMPT_ABSENT ? VERDICT_SKIPPED : VERDICT_MISSING;
    return base == ATTEMPT_ABSENT ? VERDICT_NEW : VERDICT_SKIPPED;
}

bool case_accept(struct gate_case *item, const struct attempt attempts[SIDES])
{
    if (attempts[BASE].end == ATTEMPT_TIMED && attempts[NEW].end == ATTEMPT_TIMED)
        return true;
    enum verdict verdict = untimed_verdict(attempts[BASE].end, attempts[NEW].end);
    item->finding = (struct finding){verdict, NAN, {-INFINITY, INFINITY}};
    item->seconds[BASE] = item->seconds[NEW] = 0;
    item->samples = 0;
    enum side culprit = attempts[NEW].end == ATTEMPT_TIMED ? BASE : NEW;
    const char *why = attempts[culprit].why.text;
    snprintf(item->note, sizeof item->note, "%s: %.300s", side_names[culprit],
             *why ? why : "no such case");
    make_printable(item->note);
    return false;
}

bool case_is_timed(const struct gate_case *item)
{
    return item->finding.verdict <= VERDICT_SLOWER;
}

bool case_fails(const struct gate_case *item)
{
    enum verdict verdict = item->finding.verdict;
    if (verdict == VERDICT_ERRORED || verdict == VERDICT_MISSING)
        return !item->allowed;
    return verdict == VERDICT_SLOWER || verdict == VERDICT_WRONG;
}

enum outcome gate_outcome(const struct gate *gate)
{
    for (size_t i = 0; i < gate->count; i++) {
        if (case_fails(&gate->cases[i]))
            return OUTCOME_FAIL;
    }
    return gate_count(gate, VERDICT_INCONCLUSIVE) ? OUTCOME_INCONCLUSIVE : OUTCOME_PASS;
}
