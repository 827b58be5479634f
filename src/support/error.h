/* The one message that explains a failure. Layers fill it in; only the command line prints it. */
#ifndef SUPPORT_ERROR_H
#define SUPPORT_ERROR_H

#include <stdbool.h>

struct error {
    char text[1024];
};

/* Sets the message: lower case, no full stop, no program name. */
__attribute__((format(printf, 2, 3))) void error_set(struct error *error, const char *format, ...);

/* Sets the message and is false, for `return FAIL(error, "...")`. */
#define FAIL(error, ...) (error_set((error), __VA_ARGS__), false)

#endif
