#include "progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { WIDEST = 100 };

#define ERASE_LINE "\r\033[K"

static bool shown;

bool is_terminal(int descriptor)
{
    const char *kind = getenv("TERM");
    return isatty(descriptor) && !(kind && strcmp(kind, "dumb") == 0);
}

void progress_show(const char *format, ...)
{
    if (!is_terminal(STDERR_FILENO))
        return;
    char line[WIDEST];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* A line that wrapped could not be erased. */
    struct winsize window = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &window);
    fprintf(stderr, ERASE_LINE "%.*s", window.ws_col ? window.ws_col - 1 : WIDEST, line);
    shown = true;
}

void progress_clear(void)
{
    if (shown)
        fputs(ERASE_LINE, stderr);
    shown = false;
}
