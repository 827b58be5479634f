/* One line on standard error that says what the grader is doing, if that is a terminal. */
#ifndef GRADE_PROGRESS_H
#define GRADE_PROGRESS_H

#include <stdio.h>
#include <unistd.h>

static inline void progress_show(const char *step, const char *part)
{
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r%-10s%-30s\r", step, part);
}

static inline void progress_clear(void)
{
    progress_show("", "");
}

#endif
