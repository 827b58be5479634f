/* The words and numbers that users type for options, and that lode prints back. */
#ifndef SUPPORT_WORDS_H
#define SUPPORT_WORDS_H

#include "error.h"
#include "lode.h"

/* Indexed by lode_problem, lode_type and lode_sweep. Each list ends with NULL. */
extern const char *const problem_names[];
extern const char *const type_names[];
extern const char *const sweep_names[];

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

/* ROWSxCOLS within the library's limits; for Fishing a count, which goes in *rows with *cols 1. */
bool parse_size(const char *what, const char *text, lode_problem problem, size_t *rows,
                size_t *cols, struct error *error);

#endif
