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

struct byte_source {
    const char *name; /* for messages */
    struct error *error;
    int descriptor;
    bool regular; /* a file that is read from its start, so it can also be mapped */
    size_t size;  /* if regular */
    bool ended;
    int failure;               /* the errno of a failed read, which otherwise looks like the end */
    const uint8_t *next, *end; /* the unread part of the buffer */
    uint8_t buffer[SOURCE_BUFFER];
};

/* Like FAIL(), with the file's name before the message. */
#define FAIL_IN(source, ...)                                                                       \
    (error_set((source)->error, __VA_ARGS__),                                                      \
     FAIL((source)->error, "%s: %s", (source)->name, (source)->error->text))

/* After a success, the caller closes the descriptor. */
bool source_open(struct byte_source *source, const char *path, struct error *error);

/* Buffers `wanted` bytes, at most SOURCE_BUFFER, if so many remain. Returns how many it holds. */
size_t source_fill(struct byte_source *source, size_t wanted);

/* Takes up to `wanted` bytes, and returns how many there were. */
size_t source_read(struct byte_source *source, void *bytes, size_t wanted);

/* The next byte, which stays unread; -1 at the end. */
int source_peek(struct byte_source *source);

/* Some of the user's bytes for a message: cut short, with all but printable ASCII escaped. */
struct excerpt {
    char text[128];
};
struct excerpt excerpt_of(const void *bytes, size_t length);

#endif
