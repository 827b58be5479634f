/* What went wrong with a submission, in words for the student. */
#ifndef GRADE_FAILURE_H
#define GRADE_FAILURE_H

#include "compile/code.h"
#include "harness/harness.h"
#include "process.h"
#include "text.h"

enum fault_kind {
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
    FAULT_RACE,
    FAULT_LEAK,
    FAULT_TIME,
    FAULT_MEMORY,
    FAULT_OUTPUT,
    FAULT_PROCESSES,
    FAULT_GRADER, /* not the submission's doing: the text is an error message */
};

struct failure {
    enum fault_kind fault;
    char text[6144]; /* whole lines, but for the last line end */
};

/* A few words such as "wrong answer", which also go in the class's CSV. */
const char *fault_name(enum fault_kind fault);

/* Replaces the failure, and is false. */
__attribute__((format(printf, 3, 4))) bool
failure_set(struct failure *failure, enum fault_kind fault, const char *format, ...);

/* Adds a line, as far as there is room. The format is a literal. */
#define FAILURE_ADD(failure, ...) APPEND_TEXT((failure)->text, "\n" __VA_ARGS__)

/* Adds the first line of `text`, indented and cut to a sensible width, and returns the next. */
const char *failure_quote_line(struct failure *failure, const char *text);

/* Adds up to `lines` lines like that. */
void failure_quote(struct failure *failure, const char *text, int lines);

/* Adds "WHAT at FILE:LINE" and that line, for the first such place in `text` that is the source's.
 */
void failure_quote_place(struct failure *failure, const char *what, const char *text,
                         const struct code *source);

/* ---- Why a child ended. Both functions are false, like failure_set(). ---- */

/* `last` is the harness's report of a signal, or all zero. `output` may hold a sanitizer's. */
bool diagnose_end(struct failure *failure, struct harness_reply last, struct process_status status,
                  const char *output, size_t memory_mib);

bool diagnose_memory(struct failure *failure, size_t memory_mib);

#endif
