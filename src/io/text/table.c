/* Reading lines of fields: rows of cells or fish, under any sizes and count of cases. */
#include "text.h"

#include <string.h>

/* Passes the empty columns or the index before a row's cells. */
static bool pass_margin(struct text *text)
{
    struct field field;
    for (size_t i = 0; i < text->form.margin; i++) {
        if (!read_field(text, &field))
            return false;
        if (field.length > 0)
            return FAIL_AT(text, ((struct position){text->form.start.line, 1}),
                           "this cell is empty, but line %zu has a value in its column; if this "
                           "line names the columns, say --header yes",
                           field.at.line);
    }
    if (!text->form.indexed)
        return true;
    return read_field(text, &field) &&
           (field.length > 0 ||
            FAIL_AT(text, field.at, "this row has no label in the index column"));
}

/* Reads the next field, which is empty only at the line's end: none may precede a full one. */
static bool next_field(struct text *text, struct field *field)
{
    struct position hole = {0, 0};
    for (field->length = 0; !at_line_end(text); hole = hole.line ? hole : field->at) {
        if (!read_field(text, field))
            return false;
        if (field->length > 0)
            return hole.line == 0 || FAIL_AT(text, hole, "this cell is empty");
    }
    return true;
}

/* Stores a row's cells. It may stop early in a row that has more than `most`. */
static bool read_cells(struct text *text, size_t most, size_t *count)
{
    bool only_numbers = problem_is_plain_grid(text->problem);
    for (struct field field; *count <= most; ++*count) {
        if (only_numbers && !read_plain_numbers(text, text->form.separator, most, count))
            return false;
        if (*count > most)
            break;
        if (!next_field(text, &field))
            return false;
        if (field.length == 0)
            break;
        if (!add_cell(text, &field))
            return false;
    }
    return true;
}

static bool read_packed_row(struct text *text, size_t *count)
{
    if (!read_packed(text, count))
        return false;
    for (; !at_line_end(text); text->stream.next++) {
        if (!is_one_of(*text->stream.next, ",;\t"))
            return FAIL_HERE(text, "a second field, in a board whose first row is packed");
    }
    return true;
}

/* Up to the line's end, or anything that may start a comment. */
static struct slice rest_of_line(struct stream *stream)
{
    stream_fill(stream, GLIMPSE);
    return slice_of(stream->next, strcspn(stream->next, "\n#/%"));
}

/* Whether the rest of the line is one field, which on a board makes it a packed row. */
static bool is_one_field(struct text *text)
{
    struct slice rest = rest_of_line(&text->stream);
    struct slice field;
    size_t count = 0;
    while (count < 2 && slice_split(&rest, text->form.separator, &field))
        count += field.length > 0;
    return count == 1;
}

static bool read_fish(struct text *text)
{
    const struct text_form *form = &text->form;
    struct field colour;
    struct field value;
    struct field other;
    for (size_t i = 0; i < form->fish_fields; i++) {
        if (at_line_end(text))
            return FAIL_HERE(text,
                             "a fish has %zu fields, with its colour and value, but this has %zu",
                             form->fish_fields, i);
        struct field *field = i == form->colour_field ? &colour : &other;
        if (!read_field(text, i == form->value_field ? &value : field))
            return false;
    }
    return add_fish(text, &colour, &value);
}

static bool end_fish_line(struct text *text)
{
    struct field field;
    return next_field(text, &field) &&
           (field.length == 0 ||
            FAIL_AT(text, field.at, "'%s' is one field too many for a colour and a value",
                    SHOWN(&field)));
}

/* `cols` is 0 if unknown. Where a header says 1, a lone field such as 25 is one square. */
static bool read_row(struct text *text, bool first, size_t cols, size_t most, size_t *count)
{
    if (!pass_margin(text))
        return false;
    *count = text->problem->has_colours; /* a fish counts as the one cell of its row */
    if (text->problem->has_colours)
        return read_fish(text) && end_fish_line(text);
    if (first)
        text->form.packed =
            text->problem->has_stars && is_one_field(text) && !text->form.indexed && cols != 1;
    return text->form.packed ? read_packed_row(text, count) : read_cells(text, most, count);
}

static bool read_plain_rows(struct text *text)
{
    size_t rows = 0;
    size_t cols = 0;
    for (; find_row(text); stream_next_line(&text->stream), rows++) {
        size_t count = 0;
        if (!read_row(text, rows == 0, cols, rows ? cols : LODE_MAX_GRID_SIDE, &count))
            return false;
        if (rows == 0 && (count == 0 || count > LODE_MAX_GRID_SIDE))
            return FAIL_HERE(text, "a row has from 1 to %zu cells", LODE_MAX_GRID_SIDE);
        if (rows > 0 && count != cols)
            return FAIL_HERE(text, "this row has %s%zu cell%s, but the row on line %zu has %zu",
                             at_line_end(text) ? "" : "at least ", count, count == 1 ? "" : "s",
                             text->form.start.line, cols);
        cols = count;
    }
    return add_case(text, rows, cols, text->form.start);
}

/* Reads a line of one or two whole numbers, and returns how many; 0 if it is anything else. */
static size_t read_size_line(struct text *text, size_t sizes[2])
{
    if (!find_row(text))
        return 0;
    struct slice line = rest_of_line(&text->stream);
    if (line.bytes[line.length] != '\n' && !starts_comment(line.bytes + line.length, false))
        return 0;
    size_t count = parse_sizes(line, sizes);
    stream_next_line(&text->stream);
    return count;
}

/* Reads the size that is at `at`, and then the rows, one a line or all on one line. */
static bool read_sized_grid(struct text *text, struct position at)
{
    size_t sizes[3] = {0};
    size_t numbers = read_size_line(text, sizes);
    if (numbers == 1)
        numbers += read_size_line(text, sizes + 1);
    if (numbers != 2)
        return FAIL_AT(text, at, "expected the size of case %zu, as ROWS COLS",
                       text->input->count + 1);
    size_t rows = sizes[0];
    size_t cols = sizes[1];
    if (rows < 1 || rows > row_limit(text->problem) || cols < 1 || cols > LODE_MAX_GRID_SIDE)
        return FAIL_AT(text, at,
                       "as a header, this line is past the limits of 1 x 1 to %zu x %zu; as a row, "
                       "it has not as many cells as the next",
                       row_limit(text->problem), LODE_MAX_GRID_SIDE);
    for (size_t row = 0, count = 0; row < rows && count != rows * cols; row++) {
        if (!find_row(text))
            return FAIL_AT(
                text, at, "this header promises %zu rows of %zu cells, but the file ends after %zu",
                rows, cols, row);
        if (!read_row(text, row == 0, cols, row == 0 ? rows * cols : cols, &count))
            return false;
        if (count != cols && (row > 0 || count != rows * cols))
            return FAIL_HERE(text,
                             "this row has %s%zu cell%s, but the header on line %zu says %zu x %zu",
                             at_line_end(text) ? "" : "at least ", count, count == 1 ? "" : "s",
                             at.line, rows, cols);
        stream_next_line(&text->stream);
    }
    return add_case(text, rows, cols, at);
}

/* Likewise for fish, whose size is their number. */
static bool read_sized_fish(struct text *text, struct position at)
{
    size_t sizes[2] = {0, 2};
    if (read_size_line(text, sizes) == 0 || sizes[1] != 2)
        return FAIL_AT(text, at, "expected the number of fish in case %zu", text->input->count + 1);
    size_t rows = sizes[0];
    if (rows > row_limit(text->problem))
        return FAIL_AT(text, at, "too many fish: the limit is %zu", row_limit(text->problem));
    bool one_line = false;
    for (size_t i = 0; i < rows; i++) {
        if (one_line ? at_line_end(text) : !find_row(text))
            return FAIL_AT(text, at, "this header promises %zu fish, but %zu follow", rows, i);
        if ((!one_line && !pass_margin(text)) || !read_fish(text))
            return false;
        if (i == 0)
            one_line = !at_line_end(text) && *text->stream.next != text->form.separator;
        if (one_line && i + 1 < rows)
            continue;
        if (!end_fish_line(text))
            return false;
        stream_next_line(&text->stream);
    }
    return add_case(text, rows, 1, at);
}

bool read_table(struct text *text)
{
    if (text->form.layout == LAYOUT_PLAIN)
        return read_plain_rows(text);

    size_t cases[2] = {1, 0};
    struct position start = text->form.start;
    if (text->form.layout == LAYOUT_CASES &&
        (read_size_line(text, cases) != 1 || cases[0] < 1 || cases[0] > MAX_CASES))
        return FAIL_AT(text, start, "a count of cases runs from 1 to the limit of %d", MAX_CASES);
    for (size_t i = 0; i < cases[0]; i++) {
        if (!find_row(text))
            return FAIL_AT(text, start, "this line counts %zu cases, but the file ends after %zu",
                           cases[0], i);
        struct position at = stream_position(&text->stream);
        if (!(text->problem->has_colours ? read_sized_fish(text, at) : read_sized_grid(text, at)))
            return false;
    }
    return !find_row(text) ||
           FAIL_HERE(text, "more data than the header on line %zu promises", start.line);
}
