/* Unpacks what a student has zipped. Nothing in an archive decides where a file goes, or how large
 * it gets. */
#ifndef GRADE_UNPACK_H
#define GRADE_UNPACK_H

#include "error.h"

#include <stddef.h>

/* What is left for one submission, over all its archives and folders. */
struct allowance {
    size_t entries, bytes;
};

enum { MOST_ENTRIES = 10000, MOST_UNPACKED_MIB = 256 };

bool is_archive_name(const char *name);

enum unpacking { UNPACKED, BAD_ARCHIVE, UNPACKING_FAILED /* which is not the student's doing */ };

/* Writes its sources, headers and archives into a new folder, as regular files. */
enum unpacking archive_unpack(const char *path, const char *folder, struct allowance *left,
                              struct error *error);

#endif
