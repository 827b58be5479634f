#include "contents.h"

#include "quantity.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool contents_read_open(const char *label, int descriptor, size_t limit, struct contents *contents,
                        struct error *error)
{
    *contents = (struct contents){0};
    FILE *memory = open_memstream(&contents->text, &contents->length);
    if (!memory)
        return FAIL(error, "%s: out of memory", label);
    char chunk[BUFSIZ];
    ssize_t got = 1;
    for (size_t total = 0; got > 0 && total <= limit; total += (size_t)got) {
        got = TEMP_FAILURE_RETRY(read(descriptor, chunk, sizeof chunk));
        if (got > 0 && fwrite(chunk, 1, (size_t)got, memory) != (size_t)got)
            got = -1;
    }
    int cause = errno;
    bool whole = fclose(memory) == 0 && got >= 0;
    if (whole && contents->length <= limit)
        return true;
    free(contents->text);
    *contents = (struct contents){0};
    return whole ? FAIL(error, "%s is larger than %s", label, format_bytes((double)limit).text)
                 : FAIL(error, "cannot read %s: %s", label, strerror(cause));
}

bool contents_read(const char *path, size_t limit, struct contents *contents, struct error *error)
{
    *contents = (struct contents){0};
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    bool whole = contents_read_open(path, descriptor, limit, contents, error);
    close(descriptor);
    return whole;
}

const char *contents_last_line(struct contents *contents)
{
    while (contents->length > 0 && contents->text[contents->length - 1] == '\n')
        contents->text[--contents->length] = '\0';
    const char *end_before = strrchr(contents->text, '\n');
    return end_before ? end_before + 1 : contents->text;
}
