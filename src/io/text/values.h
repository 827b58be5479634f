/* Converting: fields into cells, squares and fish, those into rows, and rows into cases. */
#ifndef IO_TEXT_VALUES_H
#define IO_TEXT_VALUES_H

#include "colours.h"
#include "layout.h"
#include "store.h"

/* Colours as they stand in the file, quotes and all, that the general path has accepted. */
enum { LONGEST_SPELLING = 62, SPELLING_SLOTS = 4 * MAX_COLOURS };
struct spellings {
    size_t count;
    struct colour_spelling {
        char bytes[LONGEST_SPELLING];
        uint8_t length; /* 0 in a free slot */
        uint8_t colour;
    } slots[SPELLING_SLOTS], unknown; /* that of the fish which is being read in the general way */
};

struct values {
    struct records *records;
    struct stream *stream; /* of the records */
    const struct problem *problem;
    const struct read_options *options;
    struct input *input;
    struct layout layout;
    struct store store; /* its colours are indices into `colours` until the end */
    struct colours colours;
    struct spellings spellings;
    size_t cells;      /* of this row so far; a fish has one for each field */
    size_t rows, cols; /* of this case so far; `cols` is 0 until it is known, */
    size_t cols_line;  /* from this line */
    size_t fields;     /* of the first row, up to any range of --columns without end */
    size_t last_line;  /* of the latest row */
    size_t most_rows;
    bool packed;                    /* the rows of this board have no separator */
    struct field fish[ROLES];       /* of this row */
    char decimal_mark;              /* once it is certain */
    struct position unknown_names;  /* of fish, which leave their order open; line 0 if none */
    struct position gap_mark;       /* where a title or key says which value marks a gap, */
    double gap_value;               /* and that value */
    struct field ambiguous, spaced; /* the first number such as 1,234, and such as 100 200 */
    struct field large_whole; /* the first past 32 bits, which only a file of floats may have, */
    bool has_fraction;        /* and which needs some number that only a float can be */
};

static inline bool is_int32(double value)
{
    return value >= INT32_MIN && value <= INT32_MAX && value == (int32_t)value;
}

/* Each of these adds to the row: cells that are already scaled; floats; a field; digits and stars.
 */
void add_cells(struct values *values, const int32_t *cells, size_t count);
void add_floats(struct values *values, const double *cells, size_t count);
void add_field(struct values *values, const struct field *field);
void add_packed_row(struct values *values);

void end_row(struct values *values, struct position at);
void end_case(struct values *values, struct position at);

/* Whether this fish's colour is like that of "red 1,5", which seldom means "red 1" and 5. */
bool may_split_a_decimal(const struct values *values);

/* Refuses a number with two readings, or past 32 bits, if the rest of the file has not settled it.
 */
void check_spellings(const struct values *values);

/*
 * In digits.c. Adds the plain numbers that come next, each with its separator. It stops at the end
 * of the line, at anything that needs read_field(), or soon after the row has `most`.
 */
void read_plain_numbers(struct values *values, char separator, size_t most);

/* In full_floats.c. The same once the store holds floats. */
void read_full_floats(struct values *values, char separator, size_t most);

/*
 * In plain_rows.c. These take whole lines from the start of one, and leave any that needs the
 * general path: rows of a known width until the case has `rows`, and a line of one or two sizes.
 */
void read_plain_rows(struct values *values, size_t rows);
size_t read_plain_sizes(struct values *values, size_t sizes[2]);

/* Lets read_plain_rows() take the colour of the fish that it left, now that this is found good. */
void learn_spelling(struct values *values);

/* In doubts.c. Looks for what changes the cells' meaning in a title, a comment, or a key and its
 * value. */
void heed(struct values *values, const char *text, size_t length, struct position at);

/* Refuses a finished input that may not be what it was read as. */
void check_doubts(const struct values *values);

/* In table.c and lists.c: the two ways to walk the data. */
void read_table(struct values *values);
void read_lists(struct values *values);

#endif
