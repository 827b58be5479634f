/*
 * Files that another program may shorten or rewrite while they are in use.
 *
 * Touching a mapped page that its file has lost raises SIGBUS, on whichever thread. Nothing can go
 * on from there, so the process ends with a message and status 2. Any other change gives no signal:
 * ask mapped_file_check() before trusting what was computed from the bytes.
 */
#ifndef SUPPORT_MAPPED_FILE_H
#define SUPPORT_MAPPED_FILE_H

#include "error.h"

#include <stdint.h>
#include <sys/stat.h>

/* Whether an open file still has the length and date of `before`. A pipe or device always has. */
bool file_is_unchanged(const char *name, int descriptor, const struct stat *before,
                       struct error *error);

struct mapped_file {
    const uint8_t *bytes;
    struct stat status;
    int descriptor;
    struct mapped_file *next;
    char name[];
};

/* Maps the length that `status` gives, with `populate` at once. NULL, with errno, if it cannot. */
struct mapped_file *mapped_file_open(const char *name, int descriptor, const struct stat *status,
                                     bool populate);

/* Both take NULL for no file. Opening and closing are for one thread. */
bool mapped_file_check(const struct mapped_file *file, struct error *error);
void mapped_file_close(struct mapped_file *file);

#endif
