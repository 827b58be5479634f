/* The whole of a file, or of what a child wrote, in memory. */
#ifndef SUPPORT_CONTENTS_H
#define SUPPORT_CONTENTS_H

#include "error.h"

#include <stddef.h>

struct contents {
    char *text; /* from malloc, with a 0 after `length` bytes */
    size_t length;
};

/*
 * Reads a file of at most `limit` bytes, which must not change meanwhile. A device or pipe is read
 * no further than one byte past the limit. After a failure there is nothing to free.
 */
bool contents_read(const char *path, size_t limit, struct contents *contents, struct error *error);

/* Likewise the rest of a descriptor, which messages call `label`. It may still be growing. */
bool contents_read_open(const char *label, int descriptor, size_t limit, struct contents *contents,
                        struct error *error);

size_t contents_count_lines(const struct contents *contents);

/* Cuts off the line ends at its end, and returns the last line: where programs say what failed. */
const char *contents_last_line(struct contents *contents);

#endif
