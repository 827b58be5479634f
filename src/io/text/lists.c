/*
 * Nested lists as C, Python, JSON, NumPy and MATLAB write them. Any kind of bracket will do.
 *
 * The innermost lists are rows (or fish), and all lie equally deep. The list around some rows is a
 * case, and lists around that only gather cases. On a board a string of squares is a row by itself.
 * An explicit stack keeps the nesting, so that no input can exhaust the real one.
 */
#include "text.h"

#include <ctype.h>
#include <string.h>

enum { MAX_NESTING = 32 };

static const char openers[] = "[{(";
static const char closers[] = "]})";

struct lists {
    struct text *text;
    struct {
        char closer;
        struct position at;
    } open[MAX_NESTING];
    size_t depth;
    size_t row_depth; /* where cells lie; 0 until the first */
    bool after_item;  /* so a comma may come */
    bool after_opener;
    size_t rows, cols; /* of this case so far */
    size_t cells;      /* of this row so far */
    struct field fish[2];
    enum role key; /* of the value that comes next */
};

static bool is_next(struct stream *stream, const char pair[2])
{
    return stream_fill(stream, 2) >= 2 && memcmp(stream->next, pair, 2) == 0;
}

/* Skips white space and comments, up to the next token or the end. */
static bool skip_space(struct text *text)
{
    struct stream *stream = &text->stream;
    while (stream_peek(stream)) {
        if (at_line_end(text)) {
            stream_next_line(stream);
            continue;
        }
        if (!is_next(stream, "/*"))
            break;
        struct position at = stream_position(stream);
        for (stream->next += 2; !is_next(stream, "*/"); stream_skip(stream, 1)) {
            if (stream_fill(stream, 2) < 2)
                return FAIL_AT(text, at, "this comment is not closed");
        }
        stream->next += 2;
    }
    return true;
}

static bool end_row(struct lists *lists, struct position at)
{
    struct text *text = lists->text;
    size_t cells = lists->cells;
    lists->cells = 0;
    if (text->problem->has_colours) {
        if (cells != 2)
            return FAIL_AT(text, at, "a fish is a pair: its colour and its value");
        const struct field *second = &lists->fish[1];
        bool swapped = second->quoted && !lists->fish[0].quoted && !is_number(field_slice(second));
        if (!add_fish(text, &lists->fish[swapped], &lists->fish[!swapped]))
            return false;
    }
    if (cells == 0)
        return FAIL_AT(text, at, "this row is empty");
    if (lists->rows > 0 && cells != lists->cols)
        return FAIL_AT(text, at, "this row has %zu cell%s, but the first has %zu", cells,
                       cells == 1 ? "" : "s", lists->cols);
    lists->cols = cells;
    lists->rows++;
    return true;
}

static bool end_case(struct lists *lists, struct position at)
{
    size_t rows = lists->rows;
    lists->rows = 0;
    return add_case(lists->text, rows, lists->cols, at);
}

static bool open_list(struct lists *lists, struct position at)
{
    struct text *text = lists->text;
    if (lists->depth == MAX_NESTING)
        return FAIL_AT(text, at, "lists are nested too deeply: the limit is %d", MAX_NESTING);
    if (lists->depth == 0 && lists->row_depth == 2 && lists->cols == 1 && text->problem->has_stars)
        return FAIL_AT(text, at, "these lists may be rows or boards; put one list around them all");
    if (lists->row_depth > 0 && lists->depth >= lists->row_depth)
        return FAIL_AT(text, at, "expected a cell, not a list");
    lists->open[lists->depth].closer = closers[strchr(openers, *text->stream.next++) - openers];
    lists->open[lists->depth++].at = at;
    return true;
}

static bool close_list(struct lists *lists, struct position at)
{
    struct text *text = lists->text;
    char closer = *text->stream.next++;
    size_t depth = lists->depth--;
    if (closer != lists->open[depth - 1].closer)
        return FAIL_AT(text, at, "expected '%c' to close the list from line %zu, not '%c'",
                       lists->open[depth - 1].closer, lists->open[depth - 1].at.line, closer);
    if (lists->after_opener) {
        bool no_fish = text->problem->has_colours &&
                       (depth + 1 == lists->row_depth || (depth == 1 && lists->row_depth == 0));
        return no_fish ? end_case(lists, at) : FAIL_AT(text, at, "no data: this list is empty");
    }
    if (depth == lists->row_depth && lists->cells > 0)
        return end_row(lists, at);
    return depth + 1 != lists->row_depth || end_case(lists, at);
}

/*
 * Whether the string that comes next is a packed row. In an inner list, where it might be one
 * quoted square, it has to be no number from 0 to 254.
 */
static bool at_packed_row(struct lists *lists)
{
    struct stream *stream = &lists->text->stream;
    if (!lists->text->problem->has_stars || !is_one_of(*stream->next, "\"'"))
        return false;
    if (lists->row_depth > 0)
        return lists->depth + 1 == lists->row_depth;
    stream_fill(stream, sizeof "'1234'");
    const char *first = stream->next + 1;
    size_t digits = strspn(first, "0123456789");
    size_t length = strspn(first, "0123456789*");
    bool number = digits == length && *first != '0' &&
                  (length < 3 || (length == 3 && memcmp(first, "255", 3) < 0));
    return lists->depth == 1 || (length > 1 && !number);
}

static bool take_half_of_fish(struct lists *lists, const struct field *field)
{
    size_t place = lists->cells++;
    if (place >= 2)
        return FAIL_AT(lists->text, field->at, "a fish is a pair: its colour and its value");
    if (lists->key == ROLE_COLOUR || lists->key == ROLE_VALUE)
        place = lists->key == ROLE_VALUE;
    else if (place == 1 && lists->fish[0].at.line == 0)
        place = 0; /* the other one had a key that says "value" */
    if (lists->cells == 1)
        lists->fish[0].at.line = lists->fish[1].at.line = 0;
    if (lists->fish[place].at.line > 0)
        return FAIL_AT(lists->text, field->at, "a fish has one colour and one value");
    lists->fish[place] = *field;
    lists->key = ROLE_UNKNOWN;
    return true;
}

static bool read_item(struct lists *lists, struct position at)
{
    struct text *text = lists->text;
    bool packed = at_packed_row(lists);
    if (lists->row_depth == 0)
        lists->row_depth = lists->depth + packed;
    if (packed)
        return read_packed(text, &lists->cells) && end_row(lists, at);
    if (lists->depth != lists->row_depth)
        return FAIL_AT(text, at, "expected a list, not a cell");

    struct field field;
    if (!read_word(text, " \t,;:/[]{}()", &field))
        return false;
    if (field.length == 0 && !field.quoted)
        return FAIL_AT(text, at, "unexpected '%c'", *text->stream.next);
    if (!text->problem->has_colours) {
        lists->cells++;
        return add_cell(text, &field);
    }
    if (at_line_end(text) || *text->stream.next != ':')
        return take_half_of_fish(lists, &field);
    text->stream.next++;
    lists->key = role_of(field_slice(&field));
    return skip_space(text) &&
           (!is_one_of(*text->stream.next, "]}),;") || FAIL_AT(text, at, "this key has no value"));
}

static bool read_comma(struct lists *lists, struct position at)
{
    struct text *text = lists->text;
    if (!lists->after_item)
        return FAIL_AT(text, at, "nothing comes before this comma");
    text->stream.next++;
    /* A long row goes by the fast path, which stops after a comma or at the end of the line. */
    if (!problem_is_plain_grid(text->problem) || lists->depth != lists->row_depth)
        return true;
    return read_plain_numbers(text, ',', LODE_MAX_GRID_SIDE, &lists->cells);
}

static bool read_token(struct lists *lists)
{
    struct text *text = lists->text;
    struct stream *stream = &text->stream;
    size_t line = stream->line;
    if (!skip_space(text))
        return false;
    struct position at = stream_position(stream);
    char byte = *stream->next;
    if (!byte)
        return FAIL_AT(text, lists->open[lists->depth - 1].at, "this list is not closed");

    /* In MATLAB's [1 2; 3 4], a semicolon or a line end closes a row. */
    bool matlab = lists->depth == 1 && lists->row_depth == 1 && lists->cells > 0;
    if (matlab && (byte == ';' || (at.line > line && lists->after_item && byte != ',')) &&
        !end_row(lists, at))
        return false;

    bool good = true;
    size_t cells = lists->cells;
    if (is_one_of(byte, openers))
        good = open_list(lists, at);
    else if (is_one_of(byte, closers))
        good = close_list(lists, at);
    else if (byte == ',')
        good = read_comma(lists, at);
    else if (byte == ';' && matlab)
        stream->next++;
    else
        good = read_item(lists, at);
    lists->after_opener = is_one_of(byte, openers);
    lists->after_item = !lists->after_opener && !is_one_of(byte, ",;");
    if (byte == ',' && lists->cells > cells && *stream->next == '\n')
        lists->after_item =
            stream->next > stream->buffer && isdigit((unsigned char)stream->next[-1]);
    return good;
}

/* What follows the lists, such as ", dtype=int)" or "Output: 13", may hold no more data. */
static bool check_trailer(struct text *text)
{
    struct stream *stream = &text->stream;
    for (size_t line = stream->line; skip_space(text); line = stream->line, stream->next++) {
        char byte = *stream->next;
        if (!byte)
            return true;
        bool starts_line = stream->line > line;
        if (is_one_of(byte, "[{]") || (unsigned char)byte < ' ' ||
            (starts_line && is_one_of(byte, "0123456789*(-")))
            return FAIL_HERE(text, "unexpected '%s' after the last list",
                             excerpt_of(&byte, 1).text);
    }
    return false;
}

/* Passes a comma between outermost lists, and tells whether another list follows. */
static bool find_next_list(struct text *text, bool *found)
{
    struct stream *stream = &text->stream;
    at_line_end(text);
    stream->next += *stream->next == ',';
    if (!skip_space(text))
        return false;
    *found = is_one_of(*stream->next, openers);
    return !is_one_of(*stream->next, "0123456789*-") ||
           FAIL_HERE(text, "expected a list, not a cell");
}

bool read_lists(struct text *text)
{
    struct lists lists = {.text = text};
    for (bool more = true; more;) {
        if (!read_token(&lists) || (lists.depth == 0 && !find_next_list(text, &more)))
            return false;
    }
    if (lists.row_depth == 1 && lists.rows == 1 && text->form.declared_table)
        return FAIL_AT(
            text, text->form.start,
            "a table is declared, but its cells form one list; put braces around each row");
    return (lists.rows == 0 || end_case(&lists, text->form.start)) && check_trailer(text);
}
