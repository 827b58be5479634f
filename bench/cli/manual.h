/* The man page and the bash completion, written from the tables that drive --help and parsing. */
#ifndef CLI_MANUAL_H
#define CLI_MANUAL_H

#include "command.h"

#include <stdio.h>

void write_man_page(FILE *out, const struct program *program);
void write_bash_completion(FILE *out, const struct program *program);

#endif
