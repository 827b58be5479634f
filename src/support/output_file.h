/* An output file that appears whole or not at all: written beside its name, then renamed. */
#ifndef SUPPORT_OUTPUT_FILE_H
#define SUPPORT_OUTPUT_FILE_H

#include "error.h"

#include <stdio.h>

struct output_file {
    FILE *stream;     /* write here; output_commit() notices any error */
    const char *name; /* as the user gave it */
    char *target;     /* with links resolved; NULL for "-", a device or a pipe */
    char *temporary;
};

/* Opens `name`, where "-" is standard output. An old file of that name stays until the commit. */
bool output_open(struct output_file *output, const char *name, struct error *error);

/* Puts the file in place, or reports why it could not be written. Either way it is closed. */
bool output_commit(struct output_file *output, struct error *error);

/* Closes and removes an unfinished file. Harmless on a zeroed or closed one. */
void output_abandon(struct output_file *output);

/* Flushes any stream, and tells whether all that was ever written to it has arrived. */
bool output_flush(FILE *stream, const char *name, struct error *error);

/* Whether output_open() would succeed. Commands ask claim_output(), in overwrite.h. */
bool output_check(const char *name, struct error *error);

#endif
