/* The words and numbers that users type for options, and that lode prints back. */
#ifndef SUPPORT_WORDS_H
#define SUPPORT_WORDS_H

#include "error.h"

#include <stdint.h>

/* In each parser `what` names the thing for the message, such as "--sweep" or "PROBLEM". */

/* The index of `text` in a list that ends with NULL. */
bool parse_choice(const char *what, const char *text, const char *const *choices, int *index,
                  struct error *error);

/* A whole decimal number from `least` to `most`. */
bool parse_whole(const char *what, const char *text, uint64_t least, uint64_t most, uint64_t *value,
                 struct error *error);

/* A finite number from `least` to `most`. */
bool parse_real(const char *what, const char *text, double least, double most, double *value,
                struct error *error);

/* Reads a whole number up to the letter `stop`, in either case. Returns what follows, or NULL. */
const char *read_whole(const char *text, char stop, uint64_t least, uint64_t most, uint64_t *value);

#endif
