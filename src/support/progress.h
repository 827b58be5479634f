/* One line of progress on standard error. Unless that is a terminal, these do nothing. */
#ifndef SUPPORT_PROGRESS_H
#define SUPPORT_PROGRESS_H

#include <stdbool.h>

/* Replaces the line. What the window has no room for is cut. */
__attribute__((format(printf, 1, 2))) void progress_show(const char *format, ...);

/* Erases it, if this process has shown one. */
void progress_clear(void);

/* Whether a descriptor leads to a terminal that can erase a line and show colour. */
bool is_terminal(int descriptor);

#endif
