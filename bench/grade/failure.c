#include "failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { QUOTE_WIDTH = 160 };

const char *fault_name(enum fault_kind fault)
{
    static const char *const names[] = {
        [FAULT_NONE] = "correct",
        [FAULT_UNREADABLE] = "no usable source file",
        [FAULT_COMPILE] = "compile error",
        [FAULT_MISSING] = "missing function",
        [FAULT_WRONG] = "wrong answer",
        [FAULT_VARIES] = "answers vary between runs",
        [FAULT_CRASH] = "crash",
        [FAULT_BOUNDS] = "out-of-bounds access",
        [FAULT_CHANGED_INPUT] = "changed the input",
        [FAULT_UNDEFINED] = "undefined behaviour",
        [FAULT_TIME] = "time limit",
        [FAULT_MEMORY] = "memory limit",
        [FAULT_OUTPUT] = "output limit",
        [FAULT_PROCESSES] = "process limit",
        [FAULT_GRADER] = "not graded",
    };
    return names[fault];
}

bool failure_set(struct failure *failure, enum fault_kind fault, const char *format, ...)
{
    failure->fault = fault;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->text, sizeof failure->text, format, arguments);
    va_end(arguments);
    return false;
}

const char *failure_quote_line(struct failure *failure, const char *text)
{
    size_t length = strcspn(text, "\n");
    bool cut = length > QUOTE_WIDTH;
    FAILURE_ADD(failure, "    %.*s%s", cut ? QUOTE_WIDTH : (int)length, text, cut ? "..." : "");
    return text + length + (text[length] == '\n');
}

void failure_quote(struct failure *failure, const char *text, int lines)
{
    while (*text && lines-- > 0)
        text = failure_quote_line(failure, text);
    if (*text)
        FAILURE_ADD(failure, "    ...");
}
