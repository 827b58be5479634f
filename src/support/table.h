/*
 * The one table printer. Rows go out as they are made, so that a long run shows what it has.
 *
 *     static const struct column columns[] = {{"kernel", -12}, {"time", 9}, {0}};
 *     struct table table = {stdout, TABLE_TEXT, .columns = columns};
 *     table_head(&table);
 *     table_cell(&table, "%s", kernel);        a row ends with its last cell
 *     table_cell(&table, "%.3f", seconds);
 *
 * Whatever a cell holds stays text: it starts no markup in Markdown, and no formula in CSV.
 */
#ifndef SUPPORT_TABLE_H
#define SUPPORT_TABLE_H

#include <stdbool.h>
#include <stdio.h>

enum table_form { TABLE_TEXT, TABLE_MARKDOWN, TABLE_CSV };

struct column {
    const char *heading; /* NULL ends the list */
    int width;           /* the least, as text. As in printf, a negative one aligns to the left. */
};

enum cell_style {
    CELL_PLAIN,
    CELL_WARNING, /* yellow as text, bold in Markdown */
    CELL_CODE,    /* in Markdown, for text without ` or | */
};

struct table {
    FILE *stream;
    enum table_form form;
    const struct column *columns;
    int indent;            /* of text */
    int gap;               /* spaces between its columns, beyond one */
    bool colour;           /* whether text may have it */
    enum cell_style style; /* of the next cell alone */
    int next;              /* the column of that cell */
    int owed;              /* spaces that are printed only if something follows them */
};

void table_head(struct table *table);

/* As text, a first cell that outgrows its column gets a line to itself. */
__attribute__((format(printf, 2, 3))) void table_cell(struct table *table, const char *format, ...);

/* Fills what is left of a row that has begun with empty cells. */
void table_end_row(struct table *table);

/* Text in Markdown, none of which can start markup, a link, a mention or a new cell. */
void markdown_write(const char *text, FILE *stream);

/* Whether standard output is a terminal whose user has not set NO_COLOR. */
bool colour_is_welcome(void);

#endif
