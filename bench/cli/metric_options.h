/* The options that choose a metric, for the commands that read results. */
#ifndef CLI_METRIC_OPTIONS_H
#define CLI_METRIC_OPTIONS_H

#include "command.h"
#include "metric.h"

/* The rows for a command's table. */
/* clang-format off */
#define METRIC_OPTIONS \
    {"metric", "NAME", "cpu_time or a counter, in place of real_time", 0}, \
    {"more-is-better", NULL, "higher values of the metric are better (the default for a rate)", 0}, \
    {"less-is-better", NULL, "lower values of the metric are better", 0}
/* clang-format on */

bool metric_options_read(const struct arguments *arguments, struct metric *metric,
                         struct error *error);

#endif
