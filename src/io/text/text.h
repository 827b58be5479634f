/*
 * The text reader. reader.c runs its parts, which work in this order:
 *
 *     stream.c    decodes the file into a sliding window
 *     head.c      looks ahead at the first lines, without taking them
 *     survey.c    decides from those: the separator, any header and, in titles.c, titles and names
 *     table.c     reads lines of fields against that decision, or
 *     lists.c     reads nested lists
 *     fields.c    cuts a line into fields, and digits.c races through the plainest
 *     values.c    turns a field into a cell, a square or a fish
 *
 * Only the survey guesses, and everything after it is strict: a wrong guess ends in a message.
 */
#ifndef IO_TEXT_TEXT_H
#define IO_TEXT_TEXT_H

#include "colours.h"
#include "io.h"
#include "slice.h"
#include "store.h"
#include "stream.h"

enum { MAX_FIELD = 255 };
enum { GLIMPSE = 4096 }; /* the most bytes of a line that are looked at before it is read */

struct field {
    char text[MAX_FIELD + 1]; /* without quotes or outer spaces; ends with a zero */
    size_t length;
    bool quoted;
    struct position at;
};

static inline struct slice field_slice(const struct field *field)
{
    return slice_of(field->text, field->length);
}

/* A field as a message quotes it. */
#define SHOWN(field) excerpt_of((field)->text, (field)->length).text

enum text_layout {
    LAYOUT_PLAIN, /* rows alone */
    LAYOUT_SIZED, /* a size, then its rows */
    LAYOUT_CASES, /* a count, then that many sizes, each with its rows */
    LAYOUT_LISTS,
};

/* What the survey decides. */
struct text_form {
    enum text_layout layout;
    struct position start; /* of the first size, row or list */
    bool packed;           /* a board's rows have no separator; each case settles this for itself */
    char separator;        /* ';', '\t', ',' or ' ' */
    bool named;            /* a row of column names was passed */
    bool titles_over;      /* the names are beyond doubt, so only data follows them */
    bool indexed;          /* each row starts with a label */
    size_t margin;         /* the empty fields that start each row */
    bool declared_table;   /* lists follow a declaration such as int grid[2][3] */
    size_t fish_fields, colour_field, value_field;
    struct field last_title; /* its first word, in case it proves to be a colour */
};

struct text {
    struct stream stream;
    const struct read_options *options;
    const struct problem *problem;
    struct input *input;
    struct text_form form;
    struct store store; /* its colours are indices into `colours` until the end */
    struct colours colours;
    char decimal_mark;      /* once it is certain */
    struct field ambiguous; /* the first number such as 1,234, which has two readings */
};

/* Like FAIL(), with FILE:LINE:COLUMN before the message. */
#define FAIL_AT(text, at, ...)                                                                     \
    (error_set((text)->stream.source->error, __VA_ARGS__),                                         \
     locate_error((text)->stream.source, at), false)
#define FAIL_HERE(text, ...) FAIL_AT(text, stream_position(&(text)->stream), __VA_ARGS__)

/* ---- survey.c, table.c and lists.c ---- */

/* Fills in the form, and moves the stream to the first size, row or list. */
bool survey_text(struct text *text);
bool read_table(struct text *text);
bool read_lists(struct text *text);

/* ---- fields.c ---- */

/* Skips spaces, and tells whether the line has nothing more but a comment. */
bool at_line_end(struct text *text);

/* Moves to the start of the next line that has a field in it. False at the end of the text. */
bool find_row(struct text *text);

/* Reads a field, which may be empty, and the separator after it. */
bool read_field(struct text *text, struct field *field);

/* Reads up to one of `stops` or the line's end, or else a quoted string. */
bool read_word(struct text *text, const char *stops, struct field *field);

/* Reads a row of digits and stars, which may be quoted, and gives its length. */
bool read_packed(struct text *text, size_t *count);

/* ---- digits.c ---- */

/*
 * Stores the plain numbers that come next, each with its separator, and adds them to *count. It
 * stops at the end of the line, at anything that needs read_field(), or soon after `most`.
 */
bool read_plain_numbers(struct text *text, char separator, size_t most, size_t *count);

/* ---- values.c ---- */

/* Whether some bytes have the form of a number, whatever its size. */
bool is_number(struct slice field);

/* Stores a number, or a square of a board. */
bool add_cell(struct text *text, const struct field *field);
bool add_fish(struct text *text, const struct field *colour, const struct field *value);

/* Notes a finished case. */
bool add_case(struct text *text, size_t rows, size_t cols, struct position at);

#endif
