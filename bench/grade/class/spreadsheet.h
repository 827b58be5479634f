/*
 * A CSV that a spreadsheet may have saved. Cells are kept as they are spelt, quotes and all, so
 * that writing it back changes only those that were set.
 */
#ifndef GRADE_SPREADSHEET_H
#define GRADE_SPREADSHEET_H

#include "error.h"
#include "pool.h"

#include <stdint.h>

struct sheet_row {
    const char **cells;
    size_t count;
};

struct spreadsheet {
    struct pool pool;
    const char *preamble; /* a byte order mark, and any lines above the header */
    char separator;
    struct sheet_row header; /* empty if there is none */
    struct sheet_row *rows;
    size_t count;
};

#define NO_COLUMN SIZE_MAX

/*
 * The header is the first line that has both of the `known` columns, between commas, semicolons or
 * tabs. Without one the sheet is empty, and *is_other says whether the file holds anything. A name
 * that is no regular file gives an empty sheet too. The caller frees the pool, even on failure.
 */
bool spreadsheet_read(struct spreadsheet *sheet, const char *path, const char *const known[2],
                      bool *is_other, struct error *error);

/* Whole or not at all; "-" is standard output. */
bool spreadsheet_write(const struct spreadsheet *sheet, const char *path, struct error *error);

/* The first whose heading matches a pattern of fnmatch(), in any letter case; or NO_COLUMN. */
size_t spreadsheet_column(struct spreadsheet *sheet, const char *pattern);

/* A cell's text, without spaces around it, quotes or a leading '. "" if the row is too short. */
const char *spreadsheet_text(struct spreadsheet *sheet, const struct sheet_row *row, size_t column);

/* A cell for any text: quoted, on one line, and never taken for a formula. */
const char *spreadsheet_quote(struct spreadsheet *sheet, const char *text);

/* Sets a cell, and adds its column if that is new. */
void spreadsheet_set(struct spreadsheet *sheet, struct sheet_row *row, const char *heading,
                     const char *cell);

/* An empty row, or NULL when out of memory. It moves the others. */
struct sheet_row *spreadsheet_insert(struct spreadsheet *sheet, size_t index);

#endif
