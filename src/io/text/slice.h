/* Questions about bytes that lie in the window. Nothing here moves the stream or fails. */
#ifndef IO_TEXT_SLICE_H
#define IO_TEXT_SLICE_H

#include <stdbool.h>
#include <stddef.h>

struct slice {
    const char *bytes;
    size_t length;
    bool quoted;
};

static inline struct slice slice_of(const char *bytes, size_t length)
{
    return (struct slice){bytes, length, false};
}

static inline bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

static inline bool is_one_of(char byte, const char *set)
{
    while (*set && *set != byte)
        set++;
    return *set != '\0';
}

enum { ANY_SEPARATOR = 0 };
bool separates(char byte, char separator);

/* Cuts the next field off `rest`; false if there is none. */
bool slice_split(struct slice *rest, char separator, struct slice *field);

/* How many plain whole numbers, up to two, make up a line; 0 if it is anything else. */
size_t parse_sizes(struct slice line, size_t sizes[2]);

/* Whether a comment starts at these bytes, which end with a newline or run on for 8 bytes. */
bool starts_comment(const char *bytes, bool hex_colours);

/* In either case. The list ends with NULL. */
bool is_word_in(struct slice word, const char *const *list);

/* What a column's name or a JSON key says that it holds. */
enum role { ROLE_UNKNOWN, ROLE_COLOUR, ROLE_VALUE, ROLE_INDEX };
enum role role_of(struct slice name);

#endif
