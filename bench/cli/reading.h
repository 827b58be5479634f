/* The options that say how to read a file, for every command that takes one. */
#ifndef CLI_READING_H
#define CLI_READING_H

#include "command.h"
#include "io.h"

/* Rows for a command's table of options. */
/* clang-format off */
#define READING_OPTIONS \
    {"columns", "LIST", "the columns that are data, counted from 1, such as 2- or 1,3-5", 0}, \
    {"header", "yes|no", "whether the first row is a size or names, if that is ambiguous", 0}, \
    {"decimal", "point|comma", "the decimal mark, if a number such as 1,234 is ambiguous", 0}, \
    {"scale", "N", "round to multiples of 1/N: 1, 10, 100, ..., or auto for the finest", 0}
/* clang-format on */

/* Sets in `read` those that were given, and has its notes go to standard error. */
bool reading_parse(const struct arguments *arguments, struct read_options *read,
                   struct error *error);

/* For a command whose file is optional: refuses them without --input. */
bool reading_has_input(const struct arguments *arguments, struct error *error);

#endif
