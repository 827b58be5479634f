/* The bytes of a file or pipe, read once from front to back. */
#ifndef IO_SOURCE_H
#define IO_SOURCE_H

#include "error.h"

#include <stddef.h>
#include <stdint.h>

/* Fuzzers get small buffers, so that short inputs cross their edges. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { SOURCE_BUFFER = 128 };
#else
enum { SOURCE_BUFFER = 64 << 10 };
#endif

struct source {
    const char *name; /* for messages */
    int descriptor;
    bool regular;  /* a file that is read from its start, so it can also be mapped */
    uint64_t size; /* if regular */
    uint8_t *buffer;
    const uint8_t *next, *end; /* the unread part of the buffer */
    bool ended;
    int failure; /* the errno of a failed read, which otherwise looks like the end */
};

bool source_open(struct source *source, const char *path, struct error *error);

/* Harmless after a failed open. */
void source_close(struct source *source);

/* Buffers `wanted` bytes, at most SOURCE_BUFFER, if that many remain. Returns the bytes buffered.
 */
size_t source_fill(struct source *source, size_t wanted);

/* Takes up to `wanted` bytes, and returns how many there were. */
size_t source_read(struct source *source, void *bytes, size_t wanted);

/* The next byte, which stays unread; -1 at the end. */
int source_peek(struct source *source);

/* Some of the user's bytes for a message: cut short, with all but printable ASCII escaped. */
struct excerpt {
    char text[128];
};
struct excerpt excerpt_of(const void *bytes, size_t length);

#endif
