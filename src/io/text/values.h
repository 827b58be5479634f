/* Converting: fields into cells, squares and fish, and those into cases. */
#ifndef IO_TEXT_VALUES_H
#define IO_TEXT_VALUES_H

#include "colours.h"
#include "layout.h"
#include "store.h"

struct values {
    struct records *records;
    struct stream *stream; /* of the records */
    const struct layout *layout;
    const struct read_options *options;
    struct input *input;
    struct store store; /* its colours are indices into `colours` until the end */
    struct colours colours;
    bool packed;                    /* the rows of this board have no separator */
    struct error misfit;            /* about the first value that wants a scale */
    char decimal_mark;              /* once it is certain */
    struct field ambiguous, spaced; /* the first number such as 1,234, and such as 100 200 */
};

/* What to add to a message about a line, if that could be a title or names instead. */
const char *first_line_hint(const struct values *values, size_t line);

/* Stores cells that are already scaled. */
bool add_cells(struct values *values, const int32_t *cells, size_t count);

/* Stores a number, or a square of a board. */
bool add_cell(struct values *values, const struct field *field);
bool add_fish(struct values *values, const struct field *colour, const struct field *value);

/* Reads a row of digits and stars, which may be quoted, and adds its length to *count. */
bool add_packed_row(struct values *values, size_t *count);

/* Notes a finished case. */
bool add_case(struct values *values, size_t rows, size_t cols, struct position at);

/* Refuses a number with two readings, if the rest of the file has not settled it. */
bool check_spellings(const struct values *values);

#endif
