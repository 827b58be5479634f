/* A command of the program: one table drives getopt_long, --help and the manual. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "error.h"

#include <stdint.h>

enum exit_status { EXIT_GOOD = 0, EXIT_BAD_VERDICT = 1, EXIT_CANNOT = 2, EXIT_TOO_NOISY = 3 };

enum { MAX_OPTIONS = 32, MAX_FORWARDED = 32, ANY_NUMBER = 1 << 30 };

struct option_spec {
    const char *name;  /* without dashes; NULL ends the table */
    const char *value; /* what --help calls its value, or NULL for a switch */
    const char *help;  /* one line of at most 70 characters; NULL hides the option */
    char letter;       /* the short form, or 0 */
};

/* The row for the table of every command that writes a file. */
/* clang-format off */
#define FORCE_OPTION {"force", NULL, "let an output replace a file of another kind, but never an input", 0}
/* clang-format on */

struct arguments {
    const struct program *program;
    const struct command *command;
    char **operands;
    int operand_count;
    int after_dashes;                /* how many of them came after "--" */
    const char *values[MAX_OPTIONS]; /* by place in the command's table; see option_value() */
    char *forwarded[MAX_FORWARDED];
    int forwarded_count;
};

struct command {
    const char *name;
    const char *operands; /* for the usage line, such as "PROBLEM FILE" */
    int least_operands;
    int most_operands;
    const char *summary;     /* one line; NULL hides the command */
    const char *description; /* whole lines, for --help */
    const char *examples;    /* whole lines, each indented by two spaces */
    const struct option_spec *options;
    const char *forward_prefix; /* arguments that start with this go to `forwarded` unparsed */
    /* Returns EXIT_CANNOT exactly when it has set `error`, which the caller prints. */
    enum exit_status (*run)(const struct arguments *arguments, struct error *error);
};

/* The value of an option in the command's table: NULL if absent, "" for a switch that is on. */
const char *option_value(const struct arguments *arguments, const char *name);

/* Likewise, but `otherwise` if absent. */
const char *option_or(const struct arguments *arguments, const char *name, const char *otherwise);

/* The first of some names, ended by NULL, whose option was given; or NULL. */
const char *option_first_given(const struct arguments *arguments, const char *const *names);

/* The parsers of words.h for an option such as "--seed". An absent one changes nothing. */
bool option_choice(const struct arguments *arguments, const char *flag, const char *const *choices,
                   int *index, struct error *error);
bool option_whole(const struct arguments *arguments, const char *flag, uint64_t least,
                  uint64_t most, uint64_t *value, struct error *error);
bool option_real(const struct arguments *arguments, const char *flag, double least, double most,
                 double *value, struct error *error);

/*
 * A whole program: picks from `commands` (ended by NULL), handles --help and --version, runs the
 * command and checks that its output was written. Sets `error` exactly when it returns EXIT_CANNOT.
 */
struct program {
    const char *name;
    const char *summary;
    const char *examples;
    const struct command *const *commands;
};
enum exit_status program_run(const struct program *program, int argc, char **argv,
                             struct error *error);

#endif
