/*
 * What an output may replace: never an input of the run or another of its outputs, under any name;
 * and any other file only if that is empty, or of the kind that is to be written. --force lifts the
 * second half.
 *
 * Before its work, a command protects all its inputs and then claims each output.
 */
#ifndef SUPPORT_OVERWRITE_H
#define SUPPORT_OVERWRITE_H

#include "error.h"

#include <limits.h>

/* How to know an earlier output, of any release. */
struct file_kind {
    const char *name;    /* such as "a page of lode report" */
    const char *start;   /* an extended regular expression for its first 8 KiB; NULL for any */
    const char *holds;   /* text that each has somewhere, or NULL */
    const char *lacks;   /* text that none has, or NULL */
    const char *partial; /* text that only one from an unfinished run has, or NULL */
};

void overwrite_force(bool forced);

/* "-" is standard input. NULL, or a name that is no regular file, is passed over. */
void protect_input(const char *path);

/* Fails if the rule above forbids writing there, or nothing can be. NULL is no output. */
bool claim_output(const char *path, const struct file_kind *kind, struct error *error);

/* The rule's second half, for a caller that has itself found `path` to be of another kind. */
bool may_replace_other(const char *path, const char *kind_name, struct error *error);

/* Where an unfinished run's output goes: PATH.partial, if a finished one's is at PATH. */
bool partial_output(const char *path, const struct file_kind *kind, char place[PATH_MAX],
                    struct error *error);

#endif
