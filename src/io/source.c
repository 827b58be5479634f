#include "source.h"

#include "cells.h"
#include "mapped_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void start(struct byte_source *source, int descriptor, const char *name, struct error *error)
{
    *source = (struct byte_source){name, error, descriptor, .copy = -1};
    source->next = source->end = source->buffer;
    source->regular = fstat(descriptor, &source->status) == 0 && S_ISREG(source->status.st_mode) &&
                      lseek(descriptor, 0, SEEK_CUR) == 0;
    source->size = source->regular ? (size_t)source->status.st_size : 0;
}

bool source_open(struct byte_source *source, const char *path, struct error *error)
{
    bool standard = strcmp(path, "-") == 0;
    const char *name = standard ? "<stdin>" : path;
    int descriptor =
        standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FAIL(error, "cannot read %s: %s", name, strerror(errno));
    start(source, descriptor, name, error);
    return true;
}

void source_close(struct byte_source *source)
{
    close(source->descriptor);
    if (source->copy >= 0)
        close(source->copy);
}

bool source_check(const struct byte_source *source)
{
    return file_is_unchanged(source->name, source->descriptor, &source->status, source->error) &&
           (!*source->failure.text || FAIL(source->error, "%s", source->failure.text));
}

static void fail_for_errno(struct byte_source *source, const char *verb)
{
    error_set(&source->failure, "cannot %s %s: %s", verb, source->name, strerror(errno));
    source->ended = true;
}

/* A file in memory takes all of a write or fails, but it takes more than the machine has. */
static void copy_out(struct byte_source *source, const uint8_t *bytes, size_t count)
{
    enum { STEP = 64 << 20 };
    errno = ENOMEM;
    if ((source->taken % STEP < count && source->taken > STEP && !fits_in_memory(2 * STEP)) ||
        write(source->copy, bytes, count) != (ssize_t)count)
        fail_for_errno(source, "hold");
}

void source_keep(struct byte_source *source)
{
    if (source->regular || source->copy >= 0)
        return;
    source->copy = memfd_create("input", MFD_CLOEXEC);
    if (source->copy < 0)
        fail_for_errno(source, "hold");
    else
        copy_out(source, source->next, (size_t)(source->end - source->next));
}

void source_rewind(struct byte_source *source)
{
    if (source->copy >= 0)
        close(source->descriptor);
    int descriptor = source->copy >= 0 ? source->copy : source->descriptor;
    lseek(descriptor, 0, SEEK_SET);
    start(source, descriptor, source->name, source->error);
}

size_t source_fill(struct byte_source *source, size_t wanted)
{
    size_t held = (size_t)(source->end - source->next);
    if (held >= wanted || source->ended)
        return held;
    memmove(source->buffer, source->next, held);
    while (held < wanted && !source->ended) {
        ssize_t got = TEMP_FAILURE_RETRY(
            read(source->descriptor, source->buffer + held, SOURCE_BUFFER - held));
        size_t count = got > 0 ? (size_t)got : 0;
        source->taken += count;
        source->ended = count == 0;
        if (got < 0)
            fail_for_errno(source, "read");
        else if (source->copy >= 0)
            copy_out(source, source->buffer + held, count);
        held += count;
        if (source->taken - source->taken_at_data > MOST_WITHOUT_DATA) {
            error_set(&source->failure, "%s: no data in the last %d MiB, which is the limit",
                      source->name, MOST_WITHOUT_DATA >> 20);
            source->ended = true;
        }
    }
    source->next = source->buffer;
    source->end = source->buffer + held;
    return held;
}

size_t source_read(struct byte_source *source, void *bytes, size_t wanted)
{
    size_t taken = 0;
    while (taken < wanted && source_fill(source, 1) > 0) {
        size_t part = min_size(wanted - taken, (size_t)(source->end - source->next));
        memcpy((uint8_t *)bytes + taken, source->next, part);
        source->next += part;
        taken += part;
    }
    return taken;
}

int source_peek(struct byte_source *source)
{
    return source_fill(source, 1) > 0 ? *source->next : -1;
}
