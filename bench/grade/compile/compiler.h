/* Running the compiler and its tools in a program's folder. */
#ifndef GRADE_COMPILER_H
#define GRADE_COMPILER_H

#include "job.h"

/* A file in that folder which is known to be sound: it uses OpenMP, and returns 0. */
#define CONTROL_SOURCE "lode-control"

bool compiler_put_file(struct job *job, const char *name, const char *text, size_t length);

/* Starts a command with the flags that every build has, and one source file. */
void compiler_command(const struct job *job, const char *compiler, const char *source,
                      struct word_list *argv);

/* Adds what links it with the harness. */
void compiler_link(struct word_list *argv, enum variant variant);

/* Returns what a command printed; or NULL if it failed, and then sets any `failure` or the error.
 */
const char *compiler_run(struct job *job, const struct word_list *argv, struct failure *failure);

/* The first line that a failure quotes, or else its own first line. */
const char *failure_cause(struct job *job, const struct failure *failure);

#endif
