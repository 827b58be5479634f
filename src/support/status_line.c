#include "status_line.h"

#include <stdarg.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { WIDEST = 100 };

#define ERASE_LINE "\r\033[K"

void status_line_show(const char *format, ...)
{
    char line[WIDEST];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* A line that wrapped could not be erased. */
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fprintf(stderr, ERASE_LINE "%.*s", window.ws_col ? window.ws_col - 1 : WIDEST, line);
}

void status_line_clear(void)
{
    fputs(ERASE_LINE, stderr);
}
