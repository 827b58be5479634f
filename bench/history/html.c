#include "html.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

void html_text(FILE *stream, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    bool made = vasprintf(&text, format, arguments) >= 0;
    va_end(arguments);
    for (const char *next = made ? text : "(out of memory)"; *next; next++) {
        if (strchr("<>&\"'", *next))
            fprintf(stream, "&#%d;", *next);
        else
            fputc(*next, stream);
    }
    if (made)
        free(text);
}
