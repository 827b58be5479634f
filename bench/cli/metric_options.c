#include "metric_options.h"

#include <string.h>

bool metric_options_read(const struct arguments *arguments, struct metric *metric,
                         struct error *error)
{
    const char *name = option_or(arguments, "metric", "real_time");
    bool more = option_value(arguments, "more-is-better");
    bool less = option_value(arguments, "less-is-better");
    if (more && less)
        return FAIL(error, "--more-is-better does not go with --less-is-better");
    more |= !less && unit_is_rate(name);
    less |= strcmp(name, PEAK_BYTES) == 0;
    *metric = (struct metric){name, more ? BETTER_MORE : less ? BETTER_LESS : BETTER_UNKNOWN};
    return metric->better || metric_is_time(name) ||
           FAIL(error, "--metric %s needs --more-is-better or --less-is-better", name);
}
