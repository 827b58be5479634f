/* What a reader has skipped, gathered so that each kind is told once, and only of a good file. */
#ifndef IO_NOTES_H
#define IO_NOTES_H

#include "io.h"

enum { MOST_NOTES = 24, NOTED_NAME = 40 };

/* All zero is none. */
struct notes {
    size_t count;
    struct note {
        const char *what;
        char name[NOTED_NAME];
        size_t first_line, last_line, lines;
    } kinds[MOST_NOTES];
};

/*
 * `what` is a literal, such as "a comment" or "the column"; `name` is the user's word for it, or
 * "". A line that is read again counts once.
 */
void note_skipped(struct notes *notes, size_t line, const char *what, const char *name);

void notes_tell(const struct notes *notes, const char *file, const struct read_options *options);

/* Passes one note to the options' listener, if they have one. */
__attribute__((format(printf, 2, 3))) void tell(const struct read_options *options,
                                                const char *format, ...);

/* Some of the user's bytes for a message: cut short, with all but printable ASCII escaped. */
struct excerpt {
    char text[128];
};
struct excerpt excerpt_of(const void *bytes, size_t length);

#endif
