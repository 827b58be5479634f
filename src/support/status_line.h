/* One line of progress on standard error, for callers who know that to be a terminal. */
#ifndef SUPPORT_STATUS_LINE_H
#define SUPPORT_STATUS_LINE_H

/* Replaces the line. What the window has no room for is cut. */
__attribute__((format(printf, 1, 2))) void status_line_show(const char *format, ...);

void status_line_clear(void);

#endif
