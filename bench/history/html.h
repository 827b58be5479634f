#ifndef HISTORY_HTML_H
#define HISTORY_HTML_H

#include <stdio.h>

/* Writes text that stays text, in an element or a quoted attribute. */
__attribute__((format(printf, 2, 3))) void html_text(FILE *stream, const char *format, ...);

#endif
