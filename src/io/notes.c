#include "notes.h"

#include "cells.h"
#include "text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void note_skipped(struct notes *notes, size_t line, const char *what, const char *name)
{
    struct note *note = notes->kinds;
    while (note < notes->kinds + notes->count &&
           (strcmp(note->what, what) != 0 || strncmp(note->name, name, NOTED_NAME - 1) != 0))
        note++;
    if (note == notes->kinds + MOST_NOTES) {
        note--;
        *note = (struct note){"more than can be listed", "", note->first_line, line, 1};
    } else if (note == notes->kinds + notes->count) {
        *note = (struct note){what, .first_line = line};
        memcpy(note->name, name, strnlen(name, NOTED_NAME - 1));
        notes->count++;
    }
    note->lines += line > note->last_line;
    note->last_line = max_size(note->last_line, line);
}

void notes_tell(const struct notes *notes, const char *file, const struct read_options *options)
{
    for (const struct note *note = notes->kinds; note < notes->kinds + notes->count; note++) {
        char rest[256] = "";
        if (*note->name)
            APPEND_TEXT(rest, " '%s'", excerpt_of(note->name, strlen(note->name)).text);
        if (note->lines > 1)
            APPEND_TEXT(rest, ", here and on %zu more line%s", note->lines - 1,
                        note->lines == 2 ? "" : "s");
        tell(options, "%s:%zu: skipped %s%s", file, note->first_line, note->what, rest);
    }
}

void tell(const struct read_options *options, const char *format, ...)
{
    char note[sizeof(struct error)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    if (options->listener)
        options->listener(note);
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
