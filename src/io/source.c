#include "source.h"

#include "cells.h"
#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool source_open(struct byte_source *source, const char *path, struct error *error)
{
    bool standard = strcmp(path, "-") == 0;
    *source = (struct byte_source){.name = standard ? "<stdin>" : path, .error = error};
    source->next = source->end = source->buffer;
    source->descriptor =
        standard ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : open(path, O_RDONLY | O_CLOEXEC);
    if (source->descriptor < 0)
        return FAIL(error, "cannot read %s: %s", source->name, strerror(errno));
    struct stat status;
    source->regular = fstat(source->descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                      lseek(source->descriptor, 0, SEEK_CUR) == 0;
    source->size = source->regular ? (size_t)status.st_size : 0;
    return true;
}

size_t source_fill(struct byte_source *source, size_t wanted)
{
    size_t held = (size_t)(source->end - source->next);
    if (held >= wanted || source->ended)
        return held;
    memmove(source->buffer, source->next, held);
    while (held < wanted && !source->ended) {
        ssize_t got = read(source->descriptor, source->buffer + held, SOURCE_BUFFER - held);
        if (got > 0) {
            held += (size_t)got;
        } else if (got == 0 || errno != EINTR) {
            source->ended = true;
            source->failure = got < 0 ? errno : 0;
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

struct excerpt excerpt_of(const void *bytes, size_t length)
{
    enum { MOST_SHOWN = 30 };
    struct excerpt excerpt = {""};
    for (size_t i = 0; i < min_size(length, MOST_SHOWN); i++) {
        uint8_t byte = ((const uint8_t *)bytes)[i];
        APPEND_TEXT(excerpt.text, byte >= ' ' && byte <= '~' ? "%c" : "\\x%02x", byte);
    }
    if (length > MOST_SHOWN)
        APPEND_TEXT(excerpt.text, "...");
    return excerpt;
}
