/* One case's times as inline SVG, which the page's style sheet colours. */
#ifndef HISTORY_PLOT_H
#define HISTORY_PLOT_H

#include "history.h"

void plot_write(const struct history *history, const struct history_case *item, FILE *stream);

/* The class that colours a change: "slower", "faster" or "unconfirmed". */
const char *size_class(const struct history_case *item, double size);
const char *change_class(const struct history_case *item, const struct change *change);

#endif
