/* Reading lines of fields: rows of cells or fish, under any sizes and count of cases. */
#include "head.h"

#include <inttypes.h>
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

/* Reads the next field, or sets *ended. Empty fields may end a line, but not precede another. */
static bool next_field(struct text *text, struct field *field, bool *ended)
{
    struct position hole = {0, 0};
    while (!(*ended = at_line_end(text))) {
        if (!read_field(text, field))
            return false;
        if (field->length > 0)
            return hole.line == 0 || FAIL_AT(text, hole, "this cell is empty");
        hole = hole.line ? hole : field->at;
    }
    return true;
}

/* Stores a row's cells. It may stop early in a row that has more than `most`. */
static bool read_cells(struct text *text, size_t most, size_t *count)
{
    struct field field;
    bool ended = false;
    *count = 0;
    bool gold = problem_is_plain_grid(text->input->problem);
    while (*count <= most) {
        if (gold && !read_plain_numbers(text, text->form.separator, most, count))
            return false;
        if (*count > most)
            break;
        if (!next_field(text, &field, &ended))
            return false;
        if (ended)
            break;
        if (!add_cell(text, &field))
            return false;
        ++*count;
    }
    return true;
}

static bool read_packed_row(struct text *text, size_t *count)
{
    struct stream *stream = &text->stream;
    if (!read_packed(text, count))
        return false;
    for (; !at_line_end(text); stream->next++) {
        if (!strchr(",;\t", *stream->next))
            return FAIL_AT(text, stream_position(stream),
                           "a second field, in a board whose first row is packed");
    }
    return true;
}

/* Whether the rest of the line is one field, which on a board makes it a packed row. */
static bool is_one_field(struct text *text)
{
    struct stream *stream = &text->stream;
    stream_fill(stream, GLIMPSE);
    struct span rest = {stream->next, strcspn(stream->next, "\n#/%"), false};
    struct span field;
    size_t count = 0;
    while (count < 2 && span_split(&rest, text->form.separator, &field))
        count += field.length > 0;
    return count == 1;
}

/* `cols` is 0 if unknown. Where a header says 1, a lone field such as 25 is one square. */
static bool read_row(struct text *text, bool first, size_t cols, size_t most, size_t *count)
{
    if (!pass_margin(text))
        return false;
    if (first)
        text->form.packed = text->input->problem->has_stars && is_one_field(text) &&
                            !text->form.indexed && cols != 1;
    return text->form.packed ? read_packed_row(text, count) : read_cells(text, most, count);
}

static bool read_plain_grid(struct text *text)
{
    struct stream *stream = &text->stream;
    size_t rows = 0;
    size_t cols = 0;
    for (; find_row(text); stream_next_line(stream), rows++) {
        size_t count = 0;
        if (!read_row(text, rows == 0, cols, rows ? cols : LODE_MAX_GRID_SIDE, &count))
            return false;
        if (rows == 0 && (count == 0 || count > LODE_MAX_GRID_SIDE))
            return FAIL_AT(text, stream_position(stream), "a row has from 1 to %zu cells",
                           LODE_MAX_GRID_SIDE);
        if (rows > 0 && count != cols)
            return FAIL_AT(text, stream_position(stream),
                           "this row has %s%zu cell%s, but the row on line %zu has %zu",
                           at_line_end(text) ? "" : "at least ", count, count == 1 ? "" : "s",
                           text->form.start.line, cols);
        cols = count;
    }
    return text_add_case(text, rows, cols, text->form.start);
}

/* What a header promises. */
struct size {
    uint64_t rows, cols;
    struct position at;
};

/* Reads a line of one or two whole numbers, and returns how many; 0 if it is anything else. */
static size_t read_size_line(struct text *text, uint64_t sizes[2], struct position *at)
{
    struct stream *stream = &text->stream;
    bool found = find_row(text);
    *at = stream_position(stream);
    if (!found)
        return 0;
    stream_fill(stream, GLIMPSE);
    size_t length = strcspn(stream->next, "\n#/%");
    char stop = stream->next[length];
    if (stop != '\n' && !starts_comment(stream->next + length, &gold_problem))
        return 0;
    size_t count = parse_sizes((struct span){stream->next, length, false}, sizes);
    stream_next_line(stream);
    return count;
}

static bool read_size(struct text *text, struct size *size)
{
    const struct problem *problem = text->input->problem;
    uint64_t sizes[3] = {0};
    size_t count = read_size_line(text, sizes, &size->at);
    struct position second;
    if (count == 1 && !problem->has_colours)
        count += read_size_line(text, sizes + 1, &second);
    *size = (struct size){sizes[0], sizes[1], size->at};
    if (problem->has_colours) {
        if (count == 0 || (count == 2 && size->cols != 2))
            return FAIL_AT(text, size->at, "expected the number of fish in case %zu",
                           text->input->count + 1);
        return size->rows <= LODE_MAX_FISH ||
               FAIL_AT(text, size->at, "too many fish: the limit is %zu", LODE_MAX_FISH);
    }
    if (count != 2)
        return FAIL_AT(text, size->at, "expected the size of case %zu, as ROWS COLS",
                       text->input->count + 1);
    size_t most_rows = problem->most_rows[LODE_U8];
    if (size->rows < 1 || size->rows > most_rows || size->cols < 1 ||
        size->cols > LODE_MAX_GRID_SIDE)
        return FAIL_AT(text, size->at,
                       "as a header, this line is past the limits of 1 x 1 to %zu x %zu; as a row, "
                       "it has not as many cells as the next",
                       most_rows, LODE_MAX_GRID_SIDE);
    return true;
}

/* The rows come one a line, or all on one line. */
static bool read_sized_grid(struct text *text, const struct size *size)
{
    struct stream *stream = &text->stream;
    size_t cells = size->rows * size->cols;
    for (size_t row = 0; row < size->rows; row++) {
        if (!find_row(text))
            return FAIL_AT(text, size->at,
                           "this header promises %" PRIu64 " rows of %" PRIu64
                           " cells, but the file ends after %zu",
                           size->rows, size->cols, row);
        size_t count = 0;
        if (!read_row(text, row == 0, size->cols, row == 0 ? cells : size->cols, &count))
            return false;
        if (count != size->cols && (row > 0 || count != cells))
            return FAIL_AT(text, stream_position(stream),
                           "this row has %s%zu cell%s, but the header on line %zu says %" PRIu64
                           " x %" PRIu64,
                           at_line_end(text) ? "" : "at least ", count, count == 1 ? "" : "s",
                           size->at.line, size->rows, size->cols);
        stream_next_line(stream);
        if (count == cells)
            break;
    }
    return text_add_case(text, size->rows, size->cols, size->at);
}

static bool read_fish(struct text *text)
{
    const struct form *form = &text->form;
    struct field colour;
    struct field value;
    struct field other;
    for (size_t i = 0; i < form->fish_fields; i++) {
        if (at_line_end(text))
            return FAIL_AT(text, stream_position(&text->stream),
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
    bool ended = false;
    if (!next_field(text, &field, &ended))
        return false;
    if (!ended)
        return FAIL_AT(text, field.at, "'%s' is one field too many for a colour and a value",
                       excerpt_of(field.text, field.length).text);
    stream_next_line(&text->stream);
    return true;
}

static bool read_plain_fish(struct text *text)
{
    while (find_row(text)) {
        if (!pass_margin(text) || !read_fish(text) || !end_fish_line(text))
            return false;
    }
    return text_add_case(text, text->cells.count, 2, text->form.start);
}

/* The fish come one a line, or all on one line. */
static bool read_sized_fish(struct text *text, const struct size *size)
{
    bool one_line = false;
    for (size_t i = 0; i < size->rows; i++) {
        if (one_line ? at_line_end(text) : !find_row(text))
            return FAIL_AT(text, size->at, "this header promises %" PRIu64 " fish, but %zu follow",
                           size->rows, i);
        if ((!one_line && !pass_margin(text)) || !read_fish(text))
            return false;
        if (i == 0)
            one_line = !at_line_end(text) && *text->stream.next != text->form.separator;
        if ((!one_line || i + 1 == size->rows) && !end_fish_line(text))
            return false;
    }
    return text_add_case(text, size->rows, 2, size->at);
}

bool read_table(struct text *text)
{
    bool fishing = text->input->problem->has_colours;
    if (text->form.layout == LAYOUT_PLAIN)
        return fishing ? read_plain_fish(text) : read_plain_grid(text);

    uint64_t cases[2] = {1, 0};
    struct position at = text->form.start;
    if (text->form.layout == LAYOUT_CASES &&
        (read_size_line(text, cases, &at) != 1 || cases[0] < 1 || cases[0] > MAX_CASES))
        return FAIL_AT(text, at, "a count of cases runs from 1 to the limit of %d", MAX_CASES);
    for (size_t i = 0; i < cases[0]; i++) {
        if (!find_row(text))
            return FAIL_AT(text, at,
                           "this line counts %" PRIu64 " cases, but the file ends after %zu",
                           cases[0], i);
        struct size size;
        if (!read_size(text, &size) ||
            !(fishing ? read_sized_fish(text, &size) : read_sized_grid(text, &size)))
            return false;
    }
    return !find_row(text) || FAIL_AT(text, stream_position(&text->stream),
                                      "more data than the header on line %zu promises", at.line);
}
