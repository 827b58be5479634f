/*
 * A mirror holds copies of a few files, each at its absolute path below the mirror's root. All else
 * in the folders on the way there is a link to the original:
 *
 *     ROOT/home/ann/project/build/bench          a copy
 *     ROOT/home/ann/project/build/table.bin  ->  /home/ann/project/build/table.bin
 *     ROOT/home/ann/project/data             ->  /home/ann/project/data
 *
 * So a copy finds what lies beside or above it, under the name that it has always had. The root may
 * be renamed. Each function returns false with errno set.
 */
#ifndef HARNESS_MIRROR_H
#define HARNESS_MIRROR_H

#include "code_files.h"

/* Makes the file's folders, and its link if it is loaded through one. */
bool mirror_add(const char *root, const struct code_file *file);

/*
 * The pages that were freed last are given out first, so new copies would take turns on the same
 * few. Old copies are therefore kept open for a while, and freed at random. All zero is none.
 */
enum { MOST_OLD_COPIES = 24 };
struct old_copies {
    int descriptors[MOST_OLD_COPIES]; /* 0 is none */
};

/* Replaces the file's copy with a new one, which has other pages of memory. */
bool mirror_copy(const char *root, const struct code_file *file, struct old_copies *old);

void old_copies_free(struct old_copies *old);

#endif
