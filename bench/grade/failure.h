/* What went wrong with a submission, in words for the student. */
#ifndef GRADE_FAILURE_H
#define GRADE_FAILURE_H

#include <stdbool.h>
#include <stdio.h>

enum fault {
    FAULT_NONE,
    FAULT_UNREADABLE,
    FAULT_COMPILE,
    FAULT_MISSING,
    FAULT_WRONG,
    FAULT_VARIES,
    FAULT_CRASH,
    FAULT_BOUNDS,
    FAULT_CHANGED_INPUT,
    FAULT_UNDEFINED,
    FAULT_TIME,
    FAULT_MEMORY,
    FAULT_OUTPUT,
    FAULT_PROCESSES,
    FAULT_GRADER, /* not the submission's doing: the text is an error message */
};

struct failure {
    enum fault fault;
    char text[6144]; /* whole lines, but for the last line end */
};

/* A few words such as "wrong answer", which also go in the class's CSV. */
const char *fault_name(enum fault fault);

/* Replaces the failure, and is false. */
__attribute__((format(printf, 3, 4))) bool failure_set(struct failure *failure, enum fault fault,
                                                       const char *format, ...);

/* Adds a line, as far as there is room. */
__attribute__((format(printf, 2, 3))) void failure_add(struct failure *failure, const char *format,
                                                       ...);

/* Adds the first line of `text`, indented and cut to a sensible width, and returns the next. */
const char *failure_quote_line(struct failure *failure, const char *text);

/* Adds up to `lines` lines like that. */
void failure_quote(struct failure *failure, const char *text, int lines);

#endif
