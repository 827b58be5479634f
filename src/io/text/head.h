/* A look at the first lines of a text, which stay in the stream's window. */
#ifndef IO_TEXT_HEAD_H
#define IO_TEXT_HEAD_H

#include "text.h"

enum {
    MAX_TITLE_LINES = 100,
    HEAD_LINES = MAX_TITLE_LINES + 4, /* a count, a size on two lines, and a row */
};

/* What some fields are. Empty ones at the end do not count, and punctuation is of no kind. */
struct field_counts {
    size_t count;
    size_t margin;   /* empty fields before the first */
    size_t numbers;  /* for a board, also rows of digits and stars */
    size_t suspects; /* such as 4x6 and NaN: more like spoilt cells than like words */
    size_t words;
    bool starts_with_word, ends_with_number;
};

/* A line that is neither blank nor a comment. */
struct head_line {
    size_t offset, length; /* in the window, less any comment at its end */
    size_t number;         /* from 1 */
    bool cut;              /* it is longer than the glimpse */
    bool after_blank;
    struct field_counts tokens; /* of its pieces between separators of any kind */
    size_t size_count;          /* 1 or 2 if it is just so many plain whole numbers, otherwise 0 */
    size_t sizes[2];
    /* Once the file's separator is known: */
    struct field_counts fields;
    bool data_width; /* it has as many fields as the sample */
};

struct head {
    struct text *text;
    struct head_line lines[HEAD_LINES + 1]; /* the one after the last is all zero */
    size_t count;
    struct head_line comment; /* the last one before the first of the lines, without its sign */
    const struct head_line *sample; /* a typical line of data */
};

/* Looks at lines until there are enough to tell the form, or moves to where a list starts. */
bool head_read(struct text *text, struct head *head);

/* Whether a line is numbers alone. */
bool line_is_pure(const struct head_line *line);

struct slice line_slice(const struct head *head, const struct head_line *line);
struct slice first_field(const struct head *head, const struct head_line *line, char separator);
struct field_counts count_fields(const struct head *head, const struct head_line *line,
                                 char separator);

/* In titles.c. Passes titles and column names, noting what they say, and gives the next line. */
bool find_data(const struct head *head, const struct head_line **first);

#endif
