/* The submissions in a class's folder: each C or C++ file, and each folder that holds one. */
#ifndef GRADE_ROSTER_H
#define GRADE_ROSTER_H

#include "files.h"

struct roster {
    struct dirent **entries; /* sorted by name */
    int count;
};

/* Fails if there is no submission. `skip`, if not NULL, is a folder of the grader's own. */
bool roster_read(const char *folder, const char *skip, struct roster *roster, struct error *error);

void roster_free(struct roster *roster);

/* Reads the one source file of an entry. Any failure is the submission's. */
bool roster_source(const char *folder, const char *entry, struct path *path,
                   struct contents *source, struct error *why_not);

#endif
