/*
 * Recognising the layout from the first lines: the separator, titles, names, an index and sizes.
 *
 * A line is passed over only as something that is recognised, and unlike the data. Any other counts
 * as data, and what follows this stage is strict, so a spoilt line ends in a message.
 */
#ifndef IO_TEXT_LAYOUT_H
#define IO_TEXT_LAYOUT_H

#include "records.h"

#define A_TOTAL_COLUMN                                                                             \
    "this column is a total; say which are data with --columns, and leave out any index too"

enum arrangement {
    PLAIN_ROWS,
    SIZED_ROWS,  /* a size, then its rows */
    SIZED_CASES, /* a count, then that many sizes, each with its rows */
    LISTS,
};

struct layout {
    enum arrangement arrangement;
    struct position start;  /* of the first size, row or list */
    bool named;             /* a row of column names was passed */
    bool named_apart;       /* and the first tells more than its column's place */
    bool may_be_named;      /* a column that is not chosen has a name over the first row */
    struct position names;  /* where they are */
    bool indexed;           /* each row starts with a label */
    size_t margin;          /* the empty fields that start each row */
    bool declared_table;    /* lists follow a declaration such as int grid[2][3] */
    struct columns columns; /* of a fish */
};

/* Also sets the records' separator and width, and moves them to the start. */
void find_layout(struct records *records, const struct read_options *options,
                 struct layout *layout);

#endif
