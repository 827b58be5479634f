/* A C or C++ file in memory, with the headers that it includes from beside it. */
#ifndef GRADE_CODE_H
#define GRADE_CODE_H

#include "contents.h"

#include <stdint.h>
#include <sys/types.h>

enum { MAX_SOURCE_BYTES = 1 << 20, MAX_SOURCE_FILES = 64 }; /* both count the headers */

struct code_file {
    char name[256]; /* from the first file's folder, as the compiler will know it */
    struct contents contents;
    dev_t device;
    ino_t inode;
};

/* All zero is empty. */
struct code {
    struct code_file files[MAX_SOURCE_FILES]; /* the headers follow the file itself */
    int count;
    bool is_cxx;
};

/* The folders beside a file that lies loose in a class's folder are other students'. */
enum header_reach { HEADERS_BESIDE, HEADERS_BELOW };

/* One file, as UTF-8 if it was saved as UTF-16, and with plain line ends. */
bool code_read_text(const char *path, struct contents *contents, struct error *error);

/*
 * Follows each #include "NAME" that leads to a header within reach. The rest are left for the
 * compiler to find, or to miss. After a failure the source is empty.
 */
bool code_read(const char *path, enum header_reach reach, struct code *source, struct error *error);

void code_free(struct code *source);

/* Whether that very file, and not just a copy of it, is part of the source. */
bool code_holds(const struct code *source, const struct code_file *file);

void code_drop(struct code *source, int index);

/* Goes on with a hash of hash_bytes(). Of a file without headers it takes just the bytes. */
uint64_t code_hash(uint64_t hash, const struct code *source);

/* Whether a name in it, or a string with its quotes, matches a shell's pattern such as "a*|b". */
bool code_mentions(const struct code *source, const char *pattern);

/* The file that a compiler or debugger means by a name; NULL if it is none of these. */
const struct code_file *code_find(const struct code *source, const char *name, size_t length);

/* The start of a line's text, counting from 1; "" past the end. */
const char *code_line(const struct code_file *file, long number);

#endif
