/* The words that the table and the page share. */
#ifndef HISTORY_WORDING_H
#define HISTORY_WORDING_H

#include "history.h"

struct phrase {
    char text[1024];
};

extern const char *const change_names[CHANGE_KINDS];

/* Takes a logarithm, as the levels are. */
struct figure format_level(const struct history_case *item, double level);

/* Such as "at 4f2a (run 31), after 9c01" or "from 9c01 to 4f2a (runs 1 to 60)". */
struct phrase change_place(const struct history *history, const struct change *change);

/* Such as "at 4f2a (run 31), compiler: GNU 12 to GNU 13; the median case moved by +3.1%". */
struct phrase environment_change_phrase(const struct history *history,
                                        const struct environment_change *change);

/* Such as "60 runs of 50 cases: 2 steps, 1 drift". */
struct phrase history_headline(const struct history *history);

#endif
