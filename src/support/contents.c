#include "contents.h"

#include "mapped_file.h"
#include "quantity.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse_size(const char *label, size_t limit, struct error *error)
{
    return FAIL(error, "%s is larger than %s", label, format_bytes((double)limit).text);
}

/* Stops one byte past the limit. Pages that no byte arrives in cost nothing. */
static bool read_to_end(int descriptor, size_t limit, struct contents *contents)
{
    enum { FIRST_ROOM = 64 << 10 };
    size_t room = 0;
    for (ssize_t got = 1; got > 0 && contents->length <= limit;) {
        if (contents->length == room) {
            room = 2 * room + FIRST_ROOM > limit ? limit + 1 : 2 * room + FIRST_ROOM;
            char *text = realloc(contents->text, room + 1);
            if (!text)
                return false;
            contents->text = text;
        }
        got = TEMP_FAILURE_RETRY(
            read(descriptor, contents->text + contents->length, room - contents->length));
        if (got < 0)
            return false;
        contents->length += (size_t)got;
        contents->text[contents->length] = '\0';
    }
    return true;
}

bool contents_read_open(const char *label, int descriptor, size_t limit, struct contents *contents,
                        struct error *error)
{
    *contents = (struct contents){0};
    if (!read_to_end(descriptor, limit, contents))
        error_set(error, "cannot read %s: %s", label, strerror(errno));
    else if (contents->length <= limit || refuse_size(label, limit, error))
        return true;
    free(contents->text);
    *contents = (struct contents){0};
    return false;
}

bool contents_read(const char *path, size_t limit, struct contents *contents, struct error *error)
{
    *contents = (struct contents){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    struct stat status = {0};
    bool too_large = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                     (size_t)status.st_size > limit;
    bool whole = too_large ? refuse_size(path, limit, error)
                           : contents_read_open(path, descriptor, limit, contents, error);
    if (whole && !file_is_unchanged(path, descriptor, &status, error)) {
        free(contents->text);
        *contents = (struct contents){0};
        whole = false;
    }
    close(descriptor);
    return whole;
}

size_t contents_count_lines(const struct contents *contents)
{
    size_t count = 0;
    for (size_t i = 0; i < contents->length; i++)
        count += contents->text[i] == '\n';
    return count;
}

const char *contents_last_line(struct contents *contents)
{
    while (contents->length > 0 && contents->text[contents->length - 1] == '\n')
        contents->text[--contents->length] = '\0';
    const char *end_before = strrchr(contents->text, '\n');
    return end_before ? end_before + 1 : contents->text;
}
