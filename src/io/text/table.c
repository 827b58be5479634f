/* Walking lines of fields: rows of cells or fish, under any sizes and count of cases. */
#include "values.h"

#include <string.h>

/* Passes the empty columns or the index before a row's cells. */
static void pass_margin(struct values *values)
{
    const struct layout *layout = &values->layout;
    for (size_t i = 0; i < layout->margin + layout->indexed; i++) {
        struct field field;
        read_field(values->records, &field);
        if (i < layout->margin && field.length > 0)
            refuse(values->stream, layout->start,
                   "this cell is empty, but line %zu has a value in its column; if this "
                   "line names the columns, say --header yes",
                   field.at.line);
        else if (i == layout->margin && field.length == 0)
            refuse(values->stream, field.at, "this row has no label in the index column");
        else if (names_total(field.text))
            refuse(values->stream, field.at, "'%s' is a total; remove its row", SHOWN(&field));
    }
}

/*
 * Adds the chosen fields that come before any range without end. The others must be as many in
 * every row, or a missing one would shift the rest.
 */
static void read_chosen_fields(struct values *values)
{
    struct records *records = values->records;
    struct stream *stream = values->stream;
    const size_t tail = chosen_tail(records->chosen), reach = chosen_reach(records->chosen);
    size_t count = 0;
    for (bool more = true; more && count + 1 < tail && !stream_failed(stream);) {
        struct field field;
        const bool ended = at_line_end(records); /* after a separator, so this field is empty */
        read_field(records, &field);
        if (column_is_chosen(records->chosen, ++count))
            add_field(values, &field);
        else if (count == 1 && names_total(field.text))
            refuse(stream, field.at, "'%s' is a total; remove its row", SHOWN(&field));
        more = !at_line_end(records) ||
               (!ended && records->separator != ' ' && stream->next > stream->buffer &&
                stream->next[-1] == records->separator);
    }
    if (values->rows == 0)
        values->fields = count;
    if (tail == SIZE_MAX ? count < reach : at_line_end(records))
        REFUSE_HERE(stream, "--columns names column %zu, and this row ends before it", reach);
    if (count != values->fields)
        REFUSE_HERE(stream, "this row has %zu fields, and the first has %zu", count,
                    values->fields);
}

/* Adds a line's fields, but not the empty ones at its end. It may stop early after `most`. */
static void read_line(struct values *values, size_t most)
{
    struct records *records = values->records;
    bool only_numbers = problem_is_plain_grid(values->problem);
    struct field field, hole;
    pass_margin(values);
    if (records->chosen)
        read_chosen_fields(values);
    if (values->packed && !at_line_end(records))
        add_packed_row(values);
    while (values->packed && is_one_of(stream_peek(values->stream), ",;"))
        values->stream->next++;
    for (size_t holes = 0;;) {
        if (only_numbers && holes == 0)
            read_plain_numbers(values, records->separator, most);
        if (values->cells > most || at_line_end(records))
            return;
        read_field(records, &field);
        if (field.length == 0 && holes++ == 0)
            hole = field;
        if (field.length == 0)
            continue;
        if (values->packed)
            refuse(values->stream, field.at,
                   "a second field, in a board whose first row is packed");
        for (; holes > 0; holes--)
            add_field(values, &hole);
        add_field(values, &field);
    }
}

static bool is_one_field(struct records *records)
{
    const char *next = records->stream.next, *after = next + strspn(next, "0123456789*");
    if (after > next &&
        (*after == '\n' || (*after == records->separator && is_one_of(after[1], "0123456789*"))))
        return *after == '\n';
    struct shape row = peek_shape(records, records->separator);
    return row.count - row.margin == 1;
}

/* Reads up to `rows` rows. With a size, which gives `cols`, they may be all on one line. */
static void read_rows(struct values *values, size_t rows, size_t cols)
{
    struct records *records = values->records;
    /* A board is packed if its first row is one field, unless a size says that is one square. */
    if (values->problem->has_stars && find_row(records)) {
        values->packed =
            is_one_field(records) && !values->layout.indexed && cols != 1 && !records->chosen;
    }
    for (; read_plain_rows(values, rows), values->rows < rows && find_row(records);
         stream_next_line(values->stream)) {
        size_t all = values->rows == 0 ? rows * cols : 0;
        read_line(values, all ? all : values->cols ? values->cols : LODE_MAX_GRID_SIDE);
        if (all && values->cells == all) { /* so it counts as the last of them */
            values->rows = rows - 1;
            values->cells = cols;
        }
        end_row(values, stream_position(values->stream));
        learn_spelling(values);
    }
}

/* Reads a line of one or two whole numbers, and returns how many; 0 if it is anything else. */
static size_t read_sizes(struct values *values, size_t sizes[2])
{
    if (!find_row(values->records))
        return 0;
    size_t count = read_plain_sizes(values, sizes);
    if (count > 0)
        return count;
    struct shape line = peek_shape(values->records, ANY_SEPARATOR);
    memcpy(sizes, line.sizes, line.size_count * sizeof *sizes);
    stream_next_line(values->stream);
    return line.size_count;
}

/* The size of some fish is their number, and that of a grid may take two lines. */
static void read_sized_case(struct values *values)
{
    struct stream *stream = values->stream;
    struct position at = stream_position(stream);
    bool fish = values->problem->has_colours;
    size_t sizes[3] = {0, 2}, count = read_sizes(values, sizes);
    if (count == 1 && !fish)
        count += read_sizes(values, sizes + 1);
    size_t rows = sizes[0], cols = fish ? values->layout.columns.count : sizes[1];
    if (fish ? count == 0 || sizes[1] != 2 : count != 2)
        refuse(stream, at, "expected the size of case %zu, as %s", values->input->count + 1,
               fish ? "its number of fish" : "ROWS COLS");
    if (rows < !fish || rows > values->most_rows || cols < 1 || cols > LODE_MAX_GRID_SIDE)
        refuse(stream, at,
               "as a header, this line is past the limits of 1 x 1 to %zu x %zu; as a "
               "row, it has not as many cells as the next",
               values->most_rows, LODE_MAX_GRID_SIDE);
    values->cols = cols;
    values->cols_line = at.line;
    read_rows(values, rows, cols);
    if (values->rows < rows)
        refuse(stream, at, "this header promises %zu %s, but the file ends after %zu", rows,
               fish ? "fish" : "rows", values->rows);
    end_case(values, at);
}

void read_table(struct values *values)
{
    struct stream *stream = values->stream;
    struct position start = values->layout.start;
    if (values->layout.arrangement == PLAIN_ROWS) {
        values->cols = values->problem->has_colours ? values->layout.columns.count : 0;
        read_rows(values, SIZE_MAX, 0);
        end_case(values, start);
        return;
    }
    size_t cases[2] = {1};
    if (values->layout.arrangement == SIZED_CASES &&
        (read_sizes(values, cases) != 1 || cases[0] < 1 || cases[0] > MAX_CASES))
        refuse(stream, start, "a count of cases runs from 1 to the limit of %d", MAX_CASES);
    while (values->input->count < cases[0] && find_row(values->records))
        read_sized_case(values);
    if (values->input->count < cases[0])
        refuse(stream, start, "this line counts %zu cases, but the file ends after %zu", cases[0],
               values->input->count);
    if (find_row(values->records))
        REFUSE_HERE(stream, "more data than the header on line %zu promises", start.line);
}
