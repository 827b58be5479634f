#include "failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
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
        [FAULT_RACE] = "data race",
        [FAULT_LEAK] = "memory leak",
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

void failure_quote_place(struct failure *failure, const char *what, const char *text,
                         const struct code *source)
{
    for (const char *line = text; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        const char *colon = memrchr(line, ':', length), *name = line;
        const char *space = colon ? memrchr(line, ' ', (size_t)(colon - line)) : NULL;
        line += length;
        long number = colon ? strtol(colon + 1, NULL, 10) : 0;
        if (number <= 0)
            continue;
        const struct code_file *file = code_find(source, name, (size_t)(colon - name));
        if (!file && space)
            file = code_find(source, space + 1, (size_t)(colon - space - 1));
        if (file) {
            FAILURE_ADD(failure, "%s at %s:%ld:", what, file->name, number);
            failure_quote_line(failure, code_line(file, number));
            return;
        }
    }
}
