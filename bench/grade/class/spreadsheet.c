#include "spreadsheet.h"

#include "output_file.h"
#include "printable.h"
#include "text.h"
#include "unicode.h"

#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_BYTES = 64 << 20, MOST_TITLE_LINES = 100 };

/* NULL if its quote is never closed. */
static const char *end_of_cell(const char *text, char separator)
{
    text += strspn(text, " ");
    while (text && *text == '"') {
        text = strchr(text + 1, '"');
        text = text ? text + 1 : NULL;
    }
    return text ? text + strcspn(text, (char[]){separator, '\n', '\0'}) : NULL;
}

/* Returns where the next row starts, or NULL if a quote is never closed. */
static const char *read_row(struct spreadsheet *sheet, const char *text, struct sheet_row *row)
{
    *row = (struct sheet_row){0};
    for (const char *end; (end = end_of_cell(text, sheet->separator)); text = end + 1) {
        POOL_APPEND(&sheet->pool, row->cells, row->count,
                    pool_text(&sheet->pool, "%.*s", (int)(end - text), text));
        if (*end != sheet->separator)
            return end + (*end == '\n');
    }
    return NULL;
}

/* Returns where the rows start, or NULL. */
static const char *read_header(struct spreadsheet *sheet, const char *text,
                               const char *const known[2])
{
    const char *line = text;
    for (int number = 0; *line && number <= MOST_TITLE_LINES; number++) {
        for (const char *separator = ",;\t"; *separator; separator++) {
            sheet->separator = *separator;
            const char *rest = read_row(sheet, line, &sheet->header);
            if (rest && spreadsheet_column(sheet, known[0]) != NO_COLUMN &&
                spreadsheet_column(sheet, known[1]) != NO_COLUMN) {
                sheet->preamble =
                    pool_text(&sheet->pool, "%s%.*s", sheet->preamble, (int)(line - text), text);
                return rest;
            }
        }
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    sheet->preamble = "", sheet->separator = ',', sheet->header = (struct sheet_row){0};
    return NULL;
}

bool spreadsheet_read(struct spreadsheet *sheet, const char *path, const char *const known[2],
                      bool *is_other, struct error *error)
{
    *sheet = (struct spreadsheet){.preamble = "", .separator = ','};
    *is_other = false;
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return true;
    struct contents file;
    if (!contents_read(path, MOST_BYTES, &file, error))
        return false;
    const char first = *file.text;
    if (!contents_decode(path, &file, error))
        return false;
    if (first != *file.text && first != '\r')
        sheet->preamble = "\xEF\xBB\xBF"; /* without it, Excel takes UTF-8 for another encoding */
    const char *next =
        strlen(file.text) == file.length ? read_header(sheet, file.text, known) : NULL;
    *is_other = !next && file.length > 0;
    bool closed = true;
    while (closed && next && *next) {
        struct sheet_row row;
        closed = (next = read_row(sheet, next, &row)) != NULL;
        POOL_APPEND(&sheet->pool, sheet->rows, sheet->count, row);
    }
    free(file.text);
    if (sheet->pool.failed)
        return FAIL(error, "not enough memory to read %s", path);
    return closed || FAIL(error, "%s: row %zu below the header opens a quote and never closes it",
                          path, sheet->count);
}

static void write_row(const struct sheet_row *row, char separator, FILE *stream)
{
    for (size_t i = 0; i < row->count; i++)
        fprintf(stream, "%s%c", row->cells[i], i + 1 < row->count ? separator : '\n');
}

bool spreadsheet_write(const struct spreadsheet *sheet, const char *path, struct error *error)
{
    struct output_file output;
    if (sheet->pool.failed)
        return FAIL(error, "not enough memory to write %s", path);
    if (!output_open(&output, path, error))
        return false;
    fputs(sheet->preamble, output.stream);
    write_row(&sheet->header, sheet->separator, output.stream);
    for (size_t i = 0; i < sheet->count; i++)
        write_row(&sheet->rows[i], sheet->separator, output.stream);
    return output_commit(&output, error);
}

size_t spreadsheet_column(struct spreadsheet *sheet, const char *pattern)
{
    for (size_t i = 0; i < sheet->header.count; i++) {
        if (fnmatch(pattern, spreadsheet_text(sheet, &sheet->header, i), FNM_CASEFOLD) == 0)
            return i;
    }
    return NO_COLUMN;
}

const char *spreadsheet_text(struct spreadsheet *sheet, const struct sheet_row *row, size_t column)
{
    const char *cell = column < row->count ? row->cells[column] : "";
    cell += strspn(cell, " ");
    size_t length = strlen(cell);
    while (length && cell[length - 1] == ' ')
        length--;
    if (*cell != '"') {
        cell = cell[length] ? pool_text(&sheet->pool, "%.*s", (int)length, cell) : cell;
        return cell + (*cell == '\'');
    }
    char *text = pool_copy(&sheet->pool, cell, length + 1), *end = text;
    if (!text)
        return "";
    for (const char *stop = cell + length; ++cell < stop;) {
        if (*cell != '"' || (cell[1] == '"' && cell++))
            *end++ = *cell;
    }
    *end = '\0';
    return text + (*text == '\'');
}

const char *spreadsheet_quote(struct spreadsheet *sheet, const char *text)
{
    char plain[PATH_MAX] = "", cell[2 * PATH_MAX] = "";
    APPEND_TEXT(plain, "%s", text);
    make_printable_lines(plain);
    for (const char *next = plain; *next; next++)
        APPEND_TEXT(cell, "%s%c", *next == '"' ? "\"" : "", *next == '\n' ? ' ' : *next);
    return pool_text(&sheet->pool, "\"%s%s\"", *plain && strchr("=+-@ \t\n'", *plain) ? "'" : "",
                     cell);
}

static void pad(struct spreadsheet *sheet, struct sheet_row *row, size_t count)
{
    while (row->count < count && !sheet->pool.failed)
        POOL_APPEND(&sheet->pool, row->cells, row->count, "");
}

void spreadsheet_set(struct spreadsheet *sheet, struct sheet_row *row, const char *heading,
                     const char *cell)
{
    size_t column = spreadsheet_column(sheet, heading);
    if (column == NO_COLUMN) {
        /* It goes past any notes that stand beside the rows without a heading. */
        for (size_t i = 0; i < sheet->count; i++)
            pad(sheet, &sheet->header, sheet->rows[i].count);
        column = sheet->header.count;
        POOL_APPEND(&sheet->pool, sheet->header.cells, sheet->header.count,
                    pool_text(&sheet->pool, "%s", heading));
        for (size_t i = 0; i < sheet->count; i++)
            pad(sheet, &sheet->rows[i], sheet->header.count);
    }
    pad(sheet, row, sheet->header.count);
    if (!sheet->pool.failed)
        row->cells[column] = cell;
}

struct sheet_row *spreadsheet_insert(struct spreadsheet *sheet, size_t index)
{
    POOL_APPEND(&sheet->pool, sheet->rows, sheet->count, (struct sheet_row){0});
    if (sheet->pool.failed)
        return NULL;
    struct sheet_row *row = sheet->rows + index;
    memmove(row + 1, row, (sheet->count - 1 - index) * sizeof *row);
    *row = (struct sheet_row){0};
    return row;
}
