/* The bytes of a file or pipe, read once from front to back. */
#ifndef IO_SOURCE_H
#define IO_SOURCE_H

#include "decimal.h"
#include "notes.h"

#include <sys/stat.h>

/* Fuzzers get small buffers, so that short inputs cross their edges. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
enum { SOURCE_BUFFER = 128 };
#else
enum { SOURCE_BUFFER = 64 << 10 };
#endif

/* The most bytes that may pass with no data among them, so that no file is read without end. */
enum { MOST_WITHOUT_DATA = 512 * SOURCE_BUFFER };

struct byte_source {
    const char *name; /* for messages */
    struct error *error;
    int descriptor;
    bool regular;                /* a file that is read from its start, so it can also be mapped */
    size_t size;                 /* if regular */
    struct stat status;          /* when it was opened */
    int copy;                    /* a file in memory that gets all that is read, or -1 */
    size_t taken, taken_at_data; /* bytes that have been read; and when data was last found */
    bool ended;
    struct error failure; /* why it ended early, which outranks what a reader made of that end */
    struct notes notes;
    bool has_chosen; /* the reader has itself kept to the chosen columns */
    struct scale_advice advice;
    const uint8_t *next, *end; /* the unread part of the buffer */
    uint8_t buffer[SOURCE_BUFFER];
};

#define FORMS_READ "lode reads text, CSV, JSON, .npy and PGM"

/* Like FAIL(), with the file's name before the message. */
#define FAIL_IN(source, ...)                                                                       \
    (error_set((source)->error, __VA_ARGS__),                                                      \
     FAIL((source)->error, "%s: %s", (source)->name, (source)->error->text))

bool source_open(struct byte_source *source, const char *path, struct error *error);
void source_close(struct byte_source *source);

/* Whether all that was read can be trusted: no read failed, and the file has not changed. */
bool source_check(const struct byte_source *source);

/* Has a pipe copied as it is read, from before its first byte is taken, for source_rewind(). */
void source_keep(struct byte_source *source);

/* Starts again, with no notes. A pipe that was kept becomes a regular file. */
void source_rewind(struct byte_source *source);

static inline void source_found_data(struct byte_source *source)
{
    source->taken_at_data = source->taken;
}

/* Buffers `wanted` bytes, at most SOURCE_BUFFER, if so many remain. Returns how many it holds. */
size_t source_fill(struct byte_source *source, size_t wanted);

/* Takes up to `wanted` bytes, and returns how many there were. */
size_t source_read(struct byte_source *source, void *bytes, size_t wanted);

/* The next byte, which stays unread; -1 at the end. */
int source_peek(struct byte_source *source);

#endif
