/* Splitting: text into lines and fields, past comments and blank lines. */
#ifndef IO_TEXT_RECORDS_H
#define IO_TEXT_RECORDS_H

#include "stream.h"
#include "words.h"

enum { GLIMPSE = 4096 }; /* the most bytes of a line that are looked at before it is read */
enum { ANY_SEPARATOR = 0 };

struct records {
    struct stream stream;
    const struct problem *problem;
    char separator; /* ';', '\t', ',', ' ' or ANY_SEPARATOR */
    size_t width;   /* the fields of a row; 0 if unknown, and SIZE_MAX if past a glimpse */
    const struct chosen_columns *chosen; /* the only fields that a shape has; NULL for all */
    bool escapes;                        /* a backslash keeps a quote from ending its string */
    struct position comment;             /* the text of the last that had a line to itself */
};

struct field {
    struct position at;
    bool quoted;
    size_t length;            /* past MAX_FIELD if the text is cut */
    char text[MAX_FIELD + 1]; /* without quotes or outer spaces; last, so a copy can stop early */
};

/* A field as a message quotes it. */
#define SHOWN(field) excerpt_of((field)->text, (field)->length).text

/* A number may be a row of digits and stars. SPOILT is more like a bad cell than a word: 4x6, NaN.
 */
enum kind { PUNCTUATION, NUMBER, SPOILT, WORD, KINDS };

enum { SEMICOLONS = 1, TABS = 2, COMMAS = 4, QUOTED_COMMAS = 8 /* after a quoted field */ };

/* What a line's fields are. Empty ones at its end do not count, nor any with ANY_SEPARATOR. */
struct shape {
    size_t count, margin; /* the fields, and the empty ones before the first */
    size_t of[KINDS];
    struct field first, last;
    enum kind first_kind, last_kind;
    size_t end;             /* the column after the last */
    struct position total;  /* of a word that names one; line 0 if none */
    bool cut;               /* it is longer than the glimpse */
    bool counts_up;         /* its numbers are 0, 1, 2, ... */
    struct columns columns; /* if the fields were a fish's names */
    size_t size_count;      /* 1 or 2 if it is just so many plain whole numbers, otherwise 0 */
    size_t sizes[2];
    unsigned separators; /* those that it has, with ANY_SEPARATOR */
};

/* A copy that can read `bytes` further, and leaves the records where they are. */
struct records look_ahead(struct records *records, size_t bytes);

/* Of the rest of the line, which stays unread. */
struct shape peek_shape(struct records *records, char separator);

/* Skips spaces, and tells whether the line has nothing more but a comment. */
bool at_line_end(struct records *records);

/* Moves to the next line that has a field in it. False at the end of the text. */
bool find_row(struct records *records);

/* Reads up to one of `stops` or the line's end, or else a quoted string. */
void read_word(struct records *records, const char *stops, struct field *field);

/* Reads a field, which may be empty, and the separator after it. */
void read_field(struct records *records, struct field *field);

/* Skips white space and comments, over any lines, and returns the next byte; 0 at the end. */
char skip_space(struct records *records);

/* Notes what a line or a field is, that it is no data. `name` is the user's word for it, or "". */
static inline void pass_over(struct records *records, size_t line, const char *what,
                             const char *name)
{
    note_skipped(&records->stream.source->notes, line, what, name);
}

#endif
