#include "wording.h"

#include "text.h"

const char *const change_names[CHANGE_KINDS] = {"step", "drift", "unconfirmed"};

struct figure format_level(const struct history_case *item, double level)
{
    return format_figure(exp(level), item->scale);
}

struct phrase change_place(const struct history *history, const struct change *change)
{
    struct phrase phrase = {""};
    const char *from = history->runs[change->from].label, *to = history->runs[change->to].label;
    if (change->kind == CHANGE_DRIFT)
        APPEND_TEXT(phrase.text, "from %s to %s (runs %zu to %zu)", from, to, change->from + 1,
                    change->to + 1);
    else
        APPEND_TEXT(phrase.text, "at %s (run %zu), after %s", to, change->to + 1, from);
    return phrase;
}

struct phrase environment_change_phrase(const struct history *history,
                                        const struct environment_change *change)
{
    struct phrase phrase = {""};
    APPEND_TEXT(phrase.text, "at %s (run %zu), %s", history->runs[change->run].label,
                change->run + 1, change->what);
    if (!isnan(change->size))
        APPEND_TEXT(phrase.text, "; the median case moved by %+.1f%%", shown_percent(change->size));
    if (change->worst && change->worst_size != change->size)
        APPEND_TEXT(phrase.text, ", and the worst by %+.1f%% (%s)",
                    shown_percent(change->worst_size), change->worst);
    return phrase;
}

static void append_count(struct phrase *phrase, const char *before, size_t count, const char *noun)
{
    APPEND_TEXT(phrase->text, "%s%zu %s%s", before, count, noun, count == 1 ? "" : "s");
}

struct phrase history_headline(const struct history *history)
{
    size_t counts[CHANGE_KINDS] = {0}, judged = 0, gone = 0;
    for (size_t i = 0; i < history->case_count; i++) {
        const struct history_case *item = &history->cases[i];
        judged += !isnan(item->noise);
        gone += item->last_run + 1 < history->run_count;
        for (size_t j = 0; j < item->changes.count; j++)
            counts[item->changes.items[j].kind]++;
    }
    struct phrase phrase = {""};
    append_count(&phrase, "", history->run_count, "run");
    append_count(&phrase, " of ", history->case_count, "case");
    if (gone)
        APPEND_TEXT(phrase.text, " (%zu not in the last run)", gone);
    if (judged) {
        append_count(&phrase, ": ", counts[CHANGE_STEP], "step");
        append_count(&phrase, ", ", counts[CHANGE_DRIFT], "drift");
    } else {
        APPEND_TEXT(phrase.text, ": too few to tell");
    }
    if (counts[CHANGE_UNCONFIRMED])
        APPEND_TEXT(phrase.text, ", %zu unconfirmed", counts[CHANGE_UNCONFIRMED]);
    if (history->environment_change_count) {
        append_count(&phrase, ", ", history->environment_change_count, "change");
        APPEND_TEXT(phrase.text, " of environment");
    }
    return phrase;
}
