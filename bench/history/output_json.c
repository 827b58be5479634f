/* The history for other programs: JSON. */
#include "history.h"

#include "schema.h"

enum { JSON_VERSION = 1 };

static json_t *number_or_null(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *change_to_json(const struct history *history, const struct history_case *item,
                              const struct change *change)
{
    const struct stored_run *from = &history->runs[change->from], *to = &history->runs[change->to];
    bool step = change->kind == CHANGE_STEP;
    double before = exp(change->level), after = exp(change->level + change->size);
    // clang-format off
    return json_pack("{so so ss? so ss? sf so* so* so so sf sf}",
                     "name", json_text(item->name),
                     "file", json_text(to->file),
                     "commit", to->commit,
                     "from_file", json_text(from->file),
                     "from_commit", from->commit,
                     "change_percent", change_percent(change->size),
                     "low_percent", step ? json_real(change_percent(change->interval.low)) : NULL,
                     "high_percent", step ? json_real(change_percent(change->interval.high)) : NULL,
                     "before_seconds", number_or_null(item->scale.unit ? NAN : before),
                     "after_seconds", number_or_null(item->scale.unit ? NAN : after),
                     "before_value", figure_or_zero(before),
                     "after_value", figure_or_zero(after));
    // clang-format on
}

static json_t *changes_to_json(const struct history *history, enum change_kind kind)
{
    json_t *list = json_array();
    for (size_t i = 0; i < history->case_count; i++) {
        const struct history_case *item = &history->cases[i];
        for (size_t j = 0; j < item->changes.count; j++) {
            if (item->changes.items[j].kind == kind)
                list = with_entry(list, change_to_json(history, item, &item->changes.items[j]));
        }
    }
    return list;
}

static json_t *environment_change_to_json(const struct history *history,
                                          const struct environment_change *change)
{
    const struct stored_run *run = &history->runs[change->run];
    // clang-format off
    return json_pack("{so ss? ss so ss? so}",
                     "file", json_text(run->file),
                     "commit", run->commit,
                     "what", change->what,
                     "median_change_percent", number_or_null(change_percent(change->size)),
                     "worst_name", change->worst,
                     "worst_change_percent",
                     number_or_null(change->worst ? change_percent(change->worst_size) : NAN));
    // clang-format on
}

static json_t *case_to_json(const struct history *history, const struct history_case *item)
{
    // clang-format off
    return json_pack("{so ss sb sI so so so sf}",
                     "name", json_text(item->name),
                     "unit", item->scale.unit ? item->scale.unit : "s",
                     "more_is_better", item->scale.better == BETTER_MORE,
                     "runs", (json_int_t)item->point_count,
                     "first_file", json_text(history->runs[item->first_run].file),
                     "last_file", json_text(history->runs[item->last_run].file),
                     "noise_percent", number_or_null(100 * item->noise),
                     "net_change_percent", change_percent(item->net_change));
    // clang-format on
}

bool history_write_json(const struct history *history, FILE *stream)
{
    json_t *marks = json_array(), *cases = json_array(), *warnings = json_array();
    for (size_t i = 0; i < history->environment_change_count; i++)
        marks = with_entry(marks,
                           environment_change_to_json(history, &history->environment_changes[i]));
    for (size_t i = 0; i < history->case_count; i++)
        cases = with_entry(cases, case_to_json(history, &history->cases[i]));
    for (size_t i = 0; i < history->warning_count; i++)
        warnings = with_entry(warnings, json_text(history->warnings[i]));
    // clang-format off
    json_t *root = json_pack("{si so sI sf so so so so so so}",
                             "version", JSON_VERSION,
                             "metric", json_text(history->metric.name),
                             "runs", (json_int_t)history->run_count,
                             "threshold_percent", history->threshold,
                             "steps", changes_to_json(history, CHANGE_STEP),
                             "drifts", changes_to_json(history, CHANGE_DRIFT),
                             "unconfirmed", changes_to_json(history, CHANGE_UNCONFIRMED),
                             "environment_changes", marks,
                             "cases", cases,
                             "warnings", warnings);
    // clang-format on
    if (!root)
        return false;
    json_dumpf(root, stream, JSON_ENSURE_ASCII | JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    fputc('\n', stream);
    json_decref(root);
    return true;
}
