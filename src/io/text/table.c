/* Reading lines of fields: rows of cells or fish, under any sizes and count of cases. */
#include "convert.h"

#include "cells.h"

/* Passes the empty columns or the index before a row's cells. */
static bool pass_margin(struct values *values)
{
    const struct layout *layout = values->layout;
    struct field field;
    for (size_t i = 0; i < layout->margin; i++) {
        if (!read_field(values->records, &field))
            return false;
        if (field.length > 0)
            return FAIL_AT(values->stream, layout->start,
                           "this cell is empty, but line %zu has a value in its column; if this "
                           "line names the columns, say --header yes",
                           field.at.line);
    }
    if (!layout->indexed)
        return true;
    if (!read_field(values->records, &field))
        return false;
    if (field.length == 0)
        return FAIL_AT(values->stream, field.at, "this row has no label in the index column");
    return !names_total(field.text) ||
           FAIL_AT(values->stream, field.at, "'%s' is a total, not data; remove its row",
                   SHOWN(&field));
}

/* Reads the next field, which is empty only at the line's end: none may precede a full one. */
static bool next_field(struct values *values, struct field *field)
{
    struct position hole = {0};
    for (field->length = 0; !at_line_end(values->records); hole = hole.line ? hole : field->at) {
        if (!read_field(values->records, field))
            return false;
        if (field->length > 0)
            return hole.line == 0 || FAIL_AT(values->stream, hole, "this cell is empty");
    }
    return true;
}

/* Stores a row's cells. It may stop early in a row that has more than `most`. */
static bool read_cells(struct values *values, size_t most, size_t *count)
{
    bool only_numbers = problem_is_plain_grid(values->input->problem);
    for (struct field field; *count <= most; ++*count) {
        if (only_numbers && !read_plain_numbers(values, values->records->separator, most, count))
            return false;
        if (*count > most)
            break;
        if (!next_field(values, &field))
            return false;
        if (field.length == 0)
            break;
        if (!add_cell(values, &field))
            return false;
    }
    return true;
}

/* Only a separator that is not a space shows which fields are missing, so only then may some be. */
static bool read_fish(struct values *values)
{
    const struct columns *columns = &values->layout->columns;
    const size_t *place = columns->place;
    struct field fields[ROLES + 1];
    for (size_t i = 0; i < columns->count; i++) {
        if (at_line_end(values->records) && i > max_size(place[COLOUR], place[VALUE]) &&
            values->records->separator != ' ')
            break;
        if (at_line_end(values->records))
            return FAIL_HERE(values->stream,
                             "a fish has %zu fields, with its colour and value, but this has %zu%s",
                             columns->count, i, first_line_hint(values, values->stream->line));
        if (!read_field(values->records, &fields[i == place[COLOUR]  ? COLOUR
                                                 : i == place[VALUE] ? VALUE
                                                                     : ROLES]))
            return false;
    }
    return add_fish(values, &fields[COLOUR], &fields[VALUE]);
}

/* Nothing but separators may follow a fish or a packed row. */
static bool end_line(struct values *values, const char *what)
{
    struct field field;
    return next_field(values, &field) &&
           (field.length == 0 || FAIL_AT(values->stream, field.at,
                                         "'%s' is one field too many for %s", SHOWN(&field), what));
}

/* A board is packed if its first row is one field, unless that is one square, as a size may say. */
static bool is_packed(struct values *values, size_t cols)
{
    if (!values->input->problem->has_stars || values->layout->indexed || cols == 1)
        return false;
    struct shape row = peek_shape(values->records, values->records->separator);
    return row.count - row.margin == 1;
}

static bool read_row(struct values *values, size_t most, size_t *count)
{
    *count = values->input->problem->has_colours; /* a fish counts as the one cell of its row */
    if (!pass_margin(values))
        return false;
    if (values->input->problem->has_colours)
        return read_fish(values) && end_line(values, "a colour and a value");
    if (!values->packed)
        return read_cells(values, most, count);
    if (!add_packed_row(values, count))
        return false;
    while (!at_line_end(values->records) && is_one_of(*values->stream->next, ",;\t"))
        values->stream->next++;
    return end_line(values, "a board whose first row is packed");
}

static bool refuse_row(struct values *values, size_t count, const char *other, size_t line,
                       size_t cols)
{
    const char *least = at_line_end(values->records) ? "" : "at least ";
    return FAIL_HERE(values->stream, "this row has %s%zu cell%s, but the %s on line %zu has %zu",
                     least, count, count == 1 ? "" : "s", other, line, cols);
}

static bool read_plain_rows(struct values *values)
{
    struct position start = values->layout->start;
    size_t rows = 0, cols = 0, most_rows = row_limit(values->input->problem);
    values->packed = is_packed(values, 0);
    for (size_t count; rows <= most_rows && cols <= LODE_MAX_GRID_SIDE && find_row(values->records);
         rows++, cols = count) {
        if (!read_row(values, rows ? cols : LODE_MAX_GRID_SIDE, &count))
            return false;
        if (count == 0)
            return FAIL_HERE(values->stream, "this row has no cells");
        if (rows > 0 && count != cols)
            return refuse_row(values, count, "row", start.line, cols);
        if (count <= LODE_MAX_GRID_SIDE)
            stream_next_line(values->stream);
    }
    return add_case(values, rows, cols, start);
}

/* Reads a line of one or two whole numbers, and returns how many; 0 if it is anything else. */
static size_t read_size_line(struct values *values, size_t sizes[2])
{
    if (!find_row(values->records))
        return 0;
    struct shape line = peek_shape(values->records, ANY_SEPARATOR);
    for (size_t i = 0; i < line.size_count; i++)
        sizes[i] = line.sizes[i];
    stream_next_line(values->stream);
    return line.size_count;
}

/* Reads the size that is at `at`, and then the rows, one a line or all on one line. */
static bool read_sized_grid(struct values *values, struct position at)
{
    size_t sizes[3] = {0};
    size_t numbers = read_size_line(values, sizes);
    if (numbers + (numbers == 1 ? read_size_line(values, sizes + 1) : 0) != 2)
        return FAIL_AT(values->stream, at, "expected the size of case %zu, as ROWS COLS",
                       values->input->count + 1);
    size_t rows = sizes[0], cols = sizes[1], most_rows = row_limit(values->input->problem);
    if (rows < 1 || rows > most_rows || cols < 1 || cols > LODE_MAX_GRID_SIDE)
        return FAIL_AT(values->stream, at,
                       "as a header, this line is past the limits of 1 x 1 to %zu x %zu; as a row, "
                       "it has not as many cells as the next",
                       most_rows, LODE_MAX_GRID_SIDE);
    values->packed = find_row(values->records) && is_packed(values, cols);
    for (size_t row = 0, count = 0; row < rows && count != rows * cols; row++) {
        if (!find_row(values->records))
            return FAIL_AT(
                values->stream, at,
                "this header promises %zu rows of %zu cells, but the file ends after %zu", rows,
                cols, row);
        if (!read_row(values, row == 0 ? rows * cols : cols, &count))
            return false;
        if (count != cols && (row > 0 || count != rows * cols))
            return refuse_row(values, count, "size header", at.line, cols);
        stream_next_line(values->stream);
    }
    return add_case(values, rows, cols, at);
}

/* Likewise for fish, whose size is their number. */
static bool read_sized_fish(struct values *values, struct position at)
{
    struct records *records = values->records;
    size_t sizes[2] = {0, 2};
    if (read_size_line(values, sizes) == 0 || sizes[1] != 2)
        return FAIL_AT(values->stream, at, "expected the number of fish in case %zu",
                       values->input->count + 1);
    size_t rows = sizes[0];
    bool one_line = false;
    for (size_t i = 0; i < rows && rows <= row_limit(values->input->problem); i++) {
        if (one_line ? at_line_end(records) : !find_row(records))
            return FAIL_AT(values->stream, at, "this header promises %zu fish, but %zu follow",
                           rows, i);
        if (!read_fish(values))
            return false;
        if (i == 0)
            one_line = !at_line_end(records) && *values->stream->next != records->separator;
        if (one_line && i + 1 < rows)
            continue;
        if (!end_line(values, "a colour and a value"))
            return false;
        stream_next_line(values->stream);
    }
    return add_case(values, rows, 1, at);
}

bool read_table(struct values *values)
{
    struct stream *stream = values->stream;
    if (values->layout->arrangement == PLAIN_ROWS)
        return read_plain_rows(values);
    size_t cases[2] = {1, 0};
    struct position start = values->layout->start;
    if (values->layout->arrangement == SIZED_CASES &&
        (read_size_line(values, cases) != 1 || cases[0] < 1 || cases[0] > MAX_CASES))
        return FAIL_AT(stream, start, "a count of cases runs from 1 to the limit of %d", MAX_CASES);
    for (size_t i = 0; i < cases[0]; i++) {
        if (!find_row(values->records))
            return FAIL_AT(stream, start, "this line counts %zu cases, but the file ends after %zu",
                           cases[0], i);
        if (!(values->input->problem->has_colours ? read_sized_fish : read_sized_grid)(
                values, stream_position(stream)))
            return false;
    }
    return !find_row(values->records) ||
           FAIL_HERE(stream, "more data than the header on line %zu promises", start.line);
}
