#include "name_filter.h"

#include <stddef.h>

bool name_filter_compile(const char *what, const char *pattern, struct name_filter *filter,
                         struct error *error)
{
    *filter = (struct name_filter){0};
    if (!pattern)
        return true;
    int fault = regcomp(&filter->pattern, pattern, REG_EXTENDED | REG_NOSUB);
    if (fault) {
        char cause[128];
        regerror(fault, &filter->pattern, cause, sizeof cause);
        return FAIL(error, "%s '%s' is not a regular expression: %s", what, pattern, cause);
    }
    filter->given = true;
    return true;
}

bool name_filter_parse(const char *what, const char *text, struct name_filter *filter,
                       struct error *error)
{
    bool excludes = text && *text == '-';
    if (!name_filter_compile(what, excludes ? text + 1 : text, filter, error))
        return false;
    filter->excludes = excludes;
    return true;
}

bool name_filter_keeps(const struct name_filter *filter, const char *name)
{
    return !filter->given || (regexec(&filter->pattern, name, 0, NULL, 0) == 0) != filter->excludes;
}

void name_filter_free(struct name_filter *filter)
{
    if (filter->given)
        regfree(&filter->pattern);
    *filter = (struct name_filter){0};
}
