/* A look at the first lines of a text, which stay in the stream's window. */
#ifndef IO_TEXT_HEAD_H
#define IO_TEXT_HEAD_H

#include "text.h"

enum {
    MAX_TITLE_LINES = 100,
    HEAD_LINES = MAX_TITLE_LINES + 4, /* a count, a size on two lines, and a row */
    GLIMPSE = 4096,                   /* the most bytes of a line that are looked at */
};

struct span {
    const char *bytes;
    size_t length;
    bool quoted;
};

/* What some fields are. Empty ones at the end do not count, and punctuation is of no kind. */
struct tally {
    size_t fields;
    size_t margin;   /* empty fields before the first */
    size_t numbers;  /* for a board, also rows of digits and stars */
    size_t suspects; /* such as 4x6 and NaN: more like spoilt cells than like words */
    size_t words;
    bool starts_with_word, ends_with_number;
};

/* A line that is neither blank nor a comment. */
struct line {
    size_t offset, length; /* in the window, less any comment at its end */
    size_t number;
    bool cut; /* it is longer than the glimpse */
    bool after_blank;
    struct tally tokens; /* of its pieces between separators of any kind */
    size_t size_count;   /* 1 or 2 if it is just so many plain whole numbers, otherwise 0 */
    uint64_t sizes[2];
};

struct head {
    struct text *text;
    struct line lines[HEAD_LINES];
    size_t count;
    struct line comment; /* the last one before the first of the lines, without its sign */
    bool has_list;
    size_t list_offset;
    bool declared_table;
};

/* Looks at lines until there are enough to tell the form, or a list starts. */
bool head_read(struct text *text, struct head *head);

/* Whether a line is numbers alone. */
bool line_is_pure(const struct line *line);

struct span line_span(const struct head *head, const struct line *line);

/* Cuts the next field off `rest`; false if there is none. A separator of 0 stands for any. */
bool span_split(struct span *rest, char separator, struct span *field);

struct tally tally_of(const struct head *head, const struct line *line, char separator);

/* How many plain whole numbers, up to two, make up a line; 0 if it is anything else. */
size_t parse_sizes(struct span line, uint64_t sizes[2]);

/* ---- titles.c ---- */

/*
 * Passes over titles and column names, noting what the names say, and gives the first line of
 * data. `sample` is a typical line of data.
 */
bool find_data(const struct head *head, const struct line *sample, size_t *first);

#endif
