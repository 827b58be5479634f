/* Picks cases by name with an extended regular expression. */
#ifndef SUPPORT_NAME_FILTER_H
#define SUPPORT_NAME_FILTER_H

#include "error.h"

#include <regex.h>

/* All zero is a filter that was not given. */
struct name_filter {
    bool given;
    bool excludes;
    regex_t pattern;
};

/*
 * `what` names the option for the message, and `text` is NULL if that is absent. As in Google
 * Benchmark, a leading '-' keeps the names that do not match.
 */
bool name_filter_parse(const char *what, const char *text, struct name_filter *filter,
                       struct error *error);

/* Likewise, but a leading '-' is part of the pattern. */
bool name_filter_compile(const char *what, const char *pattern, struct name_filter *filter,
                         struct error *error);

/* A filter that was not given keeps every name. */
bool name_filter_keeps(const struct name_filter *filter, const char *name);

/* Harmless on a zeroed filter, and after a failure. */
void name_filter_free(struct name_filter *filter);

#endif
