/*
 * Nested lists as C, Python, JSON, NumPy and MATLAB write them. Any kind of bracket will do.
 *
 * The innermost lists are rows (or fish), and all lie equally deep. The list around some rows is a
 * case, and lists around that only gather cases. On a board a string of squares is a row by itself.
 * An object is a fish, or else it wraps one list and adds no depth. Its other keys are set aside.
 */
#include "convert.h"

#include "cells.h"
#include "code.h"

#include <ctype.h>
#include <jansson.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NESTING = 32 };
enum { LONGEST_ASIDE = 16 * SOURCE_BUFFER }; /* a longer list in an object must be its data */

struct lists {
    struct values *values;
    struct records *records;
    struct stream *stream;
    size_t nesting;    /* of lists and objects, which bounds the recursion */
    size_t row_depth;  /* where cells lie; 0 until the first */
    size_t rows, cols; /* of this case so far */
    size_t cells;      /* of this row so far */
    struct field fish[ROLES];
    bool keyed; /* the fish's keys have said which is which */
};

/* `depth` counts the lists around what comes next. */
static bool read_value(struct lists *lists, size_t depth);

static bool end_row(struct lists *lists, struct position at)
{
    size_t cells = lists->cells;
    lists->cells = 0;
    if (lists->records->problem->has_colours) {
        const struct field *fish = lists->fish;
        if (cells != ROLES)
            return FAIL_AT(lists->stream, at, "a fish is a pair: its colour and its value");
        bool swapped =
            !lists->keyed && fish[1].quoted && !fish[0].quoted && !is_number(fish[1].text);
        if (!add_fish(lists->values, &fish[swapped], &fish[!swapped]))
            return false;
    }
    if (cells == 0)
        return FAIL_AT(lists->stream, at, "this row is empty");
    if (lists->rows++ > 0 && cells != lists->cols)
        return FAIL_AT(lists->stream, at, "this row has %zu cell%s, but the first has %zu", cells,
                       cells == 1 ? "" : "s", lists->cols);
    lists->cols = cells;
    return true;
}

static bool end_case(struct lists *lists, struct position at)
{
    size_t rows = lists->rows;
    lists->rows = 0;
    return add_case(lists->values, rows, lists->cols, at);
}

/* Checks that cells, or with `row` a whole row, may lie at this depth. */
static bool settle_depth(struct lists *lists, size_t depth, bool row)
{
    lists->row_depth = lists->row_depth ? lists->row_depth : depth + row;
    return lists->row_depth == depth + row ||
           FAIL_HERE(lists->stream, depth + row < lists->row_depth ? "expected a list, not a cell"
                                                                   : "expected a cell, not a list");
}

/* Reads a key or a cell. A string may have JSON's escapes, such as \u00fc. */
static bool read_scalar(struct lists *lists, struct field *field)
{
    if (!read_word(lists->records, " \t,;:" OPENERS CLOSERS, field))
        return false;
    if (field->length == 0 && !field->quoted)
        return FAIL_HERE(lists->stream, "unexpected '%s'", excerpt_of(lists->stream->next, 1).text);
    if (!field->quoted || field->length > MAX_FIELD || !strchr(field->text, '\\'))
        return true;
    char string[MAX_FIELD + 3];
    snprintf(string, sizeof string, "\"%s\"", field->text);
    json_t *json = json_loads(string, JSON_DECODE_ANY, NULL);
    if (json_is_string(json))
        field->length = (size_t)(stpcpy(field->text, json_string_value(json)) - field->text);
    json_decref(json);
    return true;
}

/* In an inner list a string might be one quoted square, so as a row it is no number from 0 to 254.
 */
static bool at_packed_row(struct lists *lists, size_t depth)
{
    if (!lists->records->problem->has_stars || !is_one_of(*lists->stream->next, "\"'"))
        return false;
    if (lists->row_depth > 0)
        return depth + 1 == lists->row_depth;
    stream_fill(lists->stream, sizeof "'1234'");
    const char *first = lists->stream->next + 1;
    size_t length = strspn(first, "0123456789*");
    bool number = strspn(first, "0123456789") == length && *first != '0' &&
                  (length < 3 || (length == 3 && memcmp(first, "255", 3) < 0));
    return depth == 1 || (length > 1 && !number);
}

static bool read_item(struct lists *lists, size_t depth)
{
    struct position at = stream_position(lists->stream);
    bool packed = at_packed_row(lists, depth);
    if (!settle_depth(lists, depth, packed))
        return false;
    if (packed)
        return add_packed_row(lists->values, &lists->cells) && end_row(lists, at);
    struct field cell;
    size_t place = lists->cells++;
    if (!lists->records->problem->has_colours)
        return read_scalar(lists, &cell) && add_cell(lists->values, &cell);
    return place < ROLES ? read_scalar(lists, &lists->fish[place]) : end_row(lists, at);
}

/* Passes a comma, and then a long row by the fast path. Tells whether that ended in a cell. */
static bool pass_comma(struct lists *lists, size_t depth, bool *after_item)
{
    struct stream *stream = lists->stream;
    size_t cells = lists->cells;
    stream->next++;
    bool good = !problem_is_plain_grid(lists->records->problem) || depth != lists->row_depth ||
                read_plain_numbers(lists->values, ',', LODE_MAX_GRID_SIDE, &lists->cells);
    *after_item = lists->cells > cells && *stream->next == '\n' && stream->next > stream->buffer &&
                  !is_one_of(stream->next[-1], ", ");
    return good;
}

static bool pass_closer(struct lists *lists, char opener, struct position opened)
{
    char closer = CLOSERS[strcspn(OPENERS, (char[]){opener, '\0'})],
         byte = skip_space(lists->records);
    if (!byte)
        return FAIL_AT(lists->stream, opened, "this list is not closed");
    if (byte != closer)
        return FAIL_HERE(lists->stream, "expected '%c' to close the list from line %zu, not '%s'",
                         closer, opened.line, excerpt_of(&byte, 1).text);
    lists->stream->next++;
    return true;
}

/* `depth` counts this list too. */
static bool read_list(struct lists *lists, size_t depth)
{
    struct stream *stream = lists->stream;
    struct position opened = stream_position(stream), at;
    if (lists->row_depth > 0 && depth > lists->row_depth)
        return FAIL_HERE(stream, "expected a cell, not a list");
    char opener = *stream->next++;
    bool empty = true, after_item = false;
    for (bool good = true;; empty = false) {
        size_t line = stream->line;
        char byte = skip_space(lists->records);
        at = stream_position(stream);
        if (!byte || is_one_of(byte, CLOSERS))
            break;
        /* In MATLAB's [1 2; 3 4], a semicolon or a line end closes a row. */
        bool matlab = depth == 1 && lists->row_depth == 1 && lists->cells > 0;
        if (matlab && (byte == ';' || (at.line > line && after_item && byte != ',')) &&
            !end_row(lists, at))
            return false;
        if (byte == ',' && !after_item)
            return FAIL_HERE(stream, "nothing comes before this comma");
        after_item = byte != ';';
        if (byte == ';' && matlab)
            stream->next++;
        else
            good = byte == ',' ? pass_comma(lists, depth, &after_item) : read_value(lists, depth);
        if (!good)
            return false;
        if (lists->cells > LODE_MAX_GRID_SIDE || lists->rows > row_limit(lists->records->problem))
            return add_case(lists->values, lists->rows, lists->cells, at); /* which refuses */
    }
    if (!pass_closer(lists, opener, opened))
        return false;
    bool is_case = depth + 1 == lists->row_depth;
    if (empty && lists->records->problem->has_colours &&
        (is_case || (depth == 1 && !lists->row_depth)))
        return end_case(lists, at);
    if (empty)
        return FAIL_AT(stream, at, "no data: this list is empty");
    return is_case ? end_case(lists, at) : lists->cells == 0 || end_row(lists, at);
}

/* ---- Objects. Each is read twice: first for its keys, and then for the members that they pick.
 * ---- */

/* Reads the next key and its colon, after any comma. The key is of no line at the object's end. */
static bool read_key(struct lists *lists, bool first, struct field *key)
{
    key->at.line = 0;
    bool comma = !first && skip_space(lists->records) == ',';
    lists->stream->next += comma;
    if (!(first || comma) || !skip_space(lists->records) ||
        is_one_of(*lists->stream->next, CLOSERS))
        return true;
    if (!read_scalar(lists, key))
        return false;
    if (skip_space(lists->records) != ':')
        return FAIL_AT(lists->stream, key->at, "this key has no value");
    lists->stream->next++;
    return (skip_space(lists->records) && !is_one_of(*lists->stream->next, CLOSERS ",")) ||
           FAIL_AT(lists->stream, key->at, "this key has no value");
}

/*
 * Passes a member's value, but no more than `most` bytes of a list. Returns how likely it is to be
 * the data: 0 without a list in it, and more for nested lists and for a key that says so.
 */
static int pass_value(struct lists *lists, const struct field *key, size_t most)
{
    struct stream *stream = lists->stream;
    const struct problem *problem = lists->records->problem;
    size_t start = stream_position(stream).offset, open = 0, in_lists = 0, deepest = 0;
    for (char quote = '\0', byte; (byte = quote ? stream_peek(stream) : skip_space(lists->records));
         stream_step(stream)) {
        if (!quote && ((open == 0 && is_one_of(byte, CLOSERS ",:")) ||
                       (deepest > 0 && stream_position(stream).offset - start > most)))
            break;
        if (quote && byte == '\\' && stream_fill(stream, 2) >= 2)
            stream->next++;
        else if (quote ? byte == quote : is_one_of(byte, "\"'"))
            quote = quote ? '\0' : byte;
        else if (!quote && is_one_of(byte, OPENERS))
            open++, in_lists += in_lists > 0 || byte != '{';
        else if (!quote && is_one_of(byte, CLOSERS))
            open--, in_lists -= in_lists > 0;
        deepest = max_size(deepest, in_lists);
    }
    bool nested = deepest > 1 && !problem->has_stars;
    bool named =
        (nested || !problem->has_colours) && key->length <= MAX_FIELD &&
        is_listed(key->text, key->length, "grid|grids|mine|board|boards|fish|matrix|cases|data|");
    return deepest == 0 ? 0 : 1 + nested + 2 * named;
}

struct members {
    struct columns columns; /* if it is a fish */
    size_t data;            /* otherwise, the place of its list */
    int rank;               /* and how likely that is */
};

/* Looks at an object's keys, and tells whether it is a fish. */
static bool survey_object(struct lists *lists, struct members *members)
{
    struct columns *columns = &members->columns;
    struct field key;
    for (bool whole = true; whole && read_key(lists, columns->count == 0, &key) && key.at.line;) {
        int rank = pass_value(lists, &key, LONGEST_ASIDE);
        whole = rank == 0 || stream_position(lists->stream).offset - key.at.offset <= LONGEST_ASIDE;
        if (rank > members->rank)
            members->rank = rank, members->data = columns->count;
        columns_add(columns, rank > 0 ? "" : key.text);
    }
    return lists->records->problem->has_colours &&
           (members->rank == 0 ||
            (columns->rank[VALUE] && (members->rank == 1 || columns->rank[COLOUR] == RANK_EXACT)));
}

static bool read_object(struct lists *lists, size_t depth)
{
    struct stream *stream = lists->stream;
    struct position opened = stream_position(stream);
    size_t hold = stream->hold;
    stream->hold = min_size(hold, opened.offset);
    stream->next++;
    struct members members = {0};
    bool fish = survey_object(lists, &members), sized = false;
    stream_return(stream, opened);
    stream->hold = hold;
    if (fish && !settle_depth(lists, depth, true))
        return false;
    const char *wrong = fish           ? columns_choose(&members.columns)
                        : members.rank ? NULL
                                       : "no data: this object holds no list";
    const size_t *place = members.columns.place;
    char opener = *stream->next++;
    struct field key;
    for (size_t i = 0;; i++) {
        if (!read_key(lists, i == 0, &key))
            return false;
        if (!key.at.line)
            break;
        if (!wrong && (fish ? i == place[COLOUR] || i == place[VALUE] : i == members.data)) {
            if (!(fish ? read_scalar(lists, &lists->fish[i == place[VALUE]])
                       : read_value(lists, depth)))
                return false;
            continue;
        }
        pass_over(lists->records, key.at.line, "the key", key.text);
        sized |=
            key.length <= MAX_FIELD &&
            is_listed(key.text, key.length, "shape|dims|size|rows|cols|columns|width|height|n|m|");
        if (pass_value(lists, &key, SIZE_MAX) >= members.rank && !fish && !wrong)
            return FAIL_AT(stream, key.at,
                           "'%s' could be the data, as another key could; call just one 'data'",
                           SHOWN(&key));
    }
    if (!pass_closer(lists, opener, opened))
        return false;
    if (!fish && sized && lists->row_depth == depth + 1 && lists->rows == 1)
        wrong =
            "this object gives a size, but its cells form one list; put brackets around each row";
    if (wrong)
        return FAIL_AT(stream, opened, "%s", wrong);
    lists->cells = fish ? ROLES : 0;
    lists->keyed = members.columns.rank[COLOUR] || members.columns.rank[VALUE];
    bool good = !fish || end_row(lists, opened);
    lists->keyed = false;
    return good;
}

static bool read_value(struct lists *lists, size_t depth)
{
    if (!is_one_of(*lists->stream->next, OPENERS))
        return depth > 0 ? read_item(lists, depth)
                         : FAIL_HERE(lists->stream, "expected a list, not a cell");
    if (lists->nesting++ == MAX_NESTING)
        return FAIL_HERE(lists->stream, "lists are nested too deeply: the limit is %d",
                         MAX_NESTING);
    bool good = at_object(lists->records) ? read_object(lists, depth) : read_list(lists, depth + 1);
    lists->nesting--;
    return good;
}

bool read_lists(struct values *values)
{
    struct lists lists = {values, values->records, .stream = values->stream};
    struct stream *stream = values->stream;
    values->records->separator = ' ';
    values->records->escapes = true;
    size_t line = 0;
    bool comma = false;
    do {
        if (lists.row_depth == 2 && lists.cols == 1 && values->input->problem->has_stars)
            return FAIL_HERE(stream,
                             "these lists may be rows or boards; put one list around them all");
        if (!read_value(&lists, 0))
            return false;
        line = stream->line;
        comma = skip_space(values->records) == ',';
        stream->next += comma;
    } while (is_one_of(skip_space(values->records), stream->line > line || comma
                                                        ? OPENERS "0123456789*-"
                                                        : OPENERS "0123456789"));
    if (lists.row_depth == 1 && lists.rows == 1 && values->layout->declared_table)
        return FAIL_AT(
            stream, values->layout->start,
            "a table is declared, but its cells form one list; put braces around each row");
    return (lists.rows == 0 || end_case(&lists, values->layout->start)) &&
           check_after_lists(values->records, line, !comma);
}
