/*
 * Walking nested lists as C, Python, JSON, NumPy and MATLAB write them. Any bracket will do.
 *
 * The innermost lists are rows (or fish), and all lie equally deep. The list around some rows is a
 * case, and lists around that only gather cases. On a board a string of squares is a row by itself.
 * An object is a fish, or else it wraps one list and adds no depth. Its other keys are skipped.
 */
#include "values.h"

#include "cells.h"
#include "code.h"

#include <jansson.h>
#include <stdio.h>
#include <string.h>

enum { MAX_NESTING = 32 };
enum {
    OBJECT_GLIMPSE = 4 * SOURCE_BUFFER
}; /* an object's data has to start within so many bytes */

struct lists {
    struct values *values;
    struct records *records;
    struct stream *stream;
    size_t nesting;   /* of lists and objects, which bounds the recursion */
    size_t row_depth; /* where cells lie; 0 until the first */
};

/* `depth` counts the lists around what comes next. */
static void read_value(struct lists *lists, size_t depth);

/* Reads a key or a cell. A string may have JSON's escapes, such as \u00fc. */
static void read_scalar(struct records *records, struct field *field)
{
    read_word(records, " \t,;:" OPENERS CLOSERS, field);
    if (field->length == 0 && !field->quoted)
        REFUSE_HERE(&records->stream, "unexpected '%s'", excerpt_of(records->stream.next, 1).text);
    if (field->length > MAX_FIELD || !strchr(field->text, '\\'))
        return;
    char string[MAX_FIELD + 3];
    snprintf(string, sizeof string, "\"%s\"", field->text);
    json_t *json = json_loads(string, JSON_DECODE_ANY, NULL);
    if (json_is_string(json))
        field->length = (size_t)(stpcpy(field->text, json_string_value(json)) - field->text);
    json_decref(json);
}

static void settle_row_depth(struct lists *lists, size_t depth)
{
    lists->row_depth = lists->row_depth ? lists->row_depth : depth;
    if (depth != lists->row_depth)
        REFUSE_HERE(lists->stream, "expected a %s",
                    depth < lists->row_depth ? "list, not a cell" : "cell, not a list");
}

/* In an inner list a string might be one square, so as a row it is no number from 0 to 254. */
static bool at_packed_row(const struct lists *lists, size_t depth)
{
    const char *first = lists->stream->next + 1;
    if (!lists->records->problem->has_stars || !is_one_of(first[-1], "\"'"))
        return false;
    if (lists->row_depth > 0)
        return depth + 1 == lists->row_depth;
    size_t length = strspn(first, "0123456789*");
    bool number = strspn(first, "0123456789") == length && *first != '0' &&
                  (length < 3 || (length == 3 && memcmp(first, "255", 3) < 0));
    return depth == 1 || (length > 1 && !number);
}

/* Of a pair, a quoted name is the colour, even if it comes second. */
static void order_pair(struct lists *lists)
{
    struct records ahead = look_ahead(lists->records, GLIMPSE);
    struct field first, second;
    read_scalar(&ahead, &first);
    ahead.stream.next += skip_space(&ahead) == ',';
    skip_space(&ahead);
    read_scalar(&ahead, &second);
    bool swapped = second.quoted && !first.quoted && !is_number(second.text);
    lists->values->layout.columns = (struct columns){ROLES, .place = {swapped, !swapped}};
}

static void read_item(struct lists *lists, size_t depth)
{
    struct values *values = lists->values;
    struct field field = {.at = stream_position(lists->stream)};
    bool packed = at_packed_row(lists, depth);
    settle_row_depth(lists, depth + packed);
    if (packed) {
        add_packed_row(values);
        end_row(values, field.at);
        return;
    }
    if (values->problem->has_colours && values->cells == 0)
        order_pair(lists);
    if (values->problem->has_colours && values->cells == ROLES)
        REFUSE_HERE(lists->stream, "a fish is a pair: its colour and its value");
    read_scalar(lists->records, &field);
    add_field(values, &field);
}

/* Passes a comma, and then a long row by the fast path. Tells whether that ended in a cell. */
static bool pass_comma(struct lists *lists, size_t depth)
{
    struct stream *stream = lists->stream;
    size_t cells = lists->values->cells;
    stream->next++;
    if (problem_is_plain_grid(lists->records->problem) && depth == lists->row_depth)
        read_plain_numbers(lists->values, ',', LODE_MAX_GRID_SIDE);
    return lists->values->cells > cells && *stream->next == '\n' && stream->next > stream->buffer &&
           !is_one_of(stream->next[-1], ", ");
}

/* `depth` counts this list too. It stops at the closing bracket. */
static void read_list(struct lists *lists, size_t depth)
{
    struct values *values = lists->values;
    struct stream *stream = lists->stream;
    bool empty = true, after_item = false, commas = false, spaces = false;
    size_t line = stream->line;
    for (char byte; (byte = skip_space(lists->records)) && !is_one_of(byte, CLOSERS);
         empty = false) {
        /* In MATLAB's [1 2; 3 4], a semicolon or a line end closes a row. */
        bool matlab = depth == 1 && lists->row_depth == 1 && values->cells > 0;
        if (matlab && (byte == ';' || (stream->line > line && after_item && byte != ',')))
            end_row(values, stream_position(stream));
        if (byte == ',' && !after_item)
            REFUSE_HERE(stream, "nothing comes before this comma");
        commas |= byte == ',';
        spaces |= after_item && values->cells > 0 && stream->line == line && !is_one_of(byte, ",;");
        if (commas && spaces)
            REFUSE_HERE(stream, "both commas and spaces separate the cells of this list");
        after_item = byte == ',' ? pass_comma(lists, depth) : byte != ';';
        if (byte == ';' && matlab)
            stream->next++;
        else if (byte != ',')
            read_value(lists, depth);
        line = stream->line;
    }
    bool is_case = depth + 1 == lists->row_depth || (depth == 1 && lists->row_depth == 0);
    if (empty && *stream->next && !(is_case && values->problem->has_colours))
        REFUSE_HERE(stream, "no data: this list is empty");
    if (is_case)
        end_case(values, stream_position(stream));
    else if (values->cells > 0 && *stream->next)
        end_row(values, stream_position(stream));
}

/* Reads an object's next key and its colon, after any comma. False if it has no more. */
static bool read_key(struct records *records, bool first, struct field *key)
{
    if (!first && skip_space(records) != ',')
        return false;
    records->stream.next += !first;
    if (!skip_space(records) || is_one_of(*records->stream.next, CLOSERS))
        return false;
    read_scalar(records, key);
    bool colon = skip_space(records) == ':';
    records->stream.next += colon;
    return (colon && skip_space(records) && !is_one_of(*records->stream.next, CLOSERS ",")) ||
           refuse(&records->stream, key->at, "this key has no value");
}

/*
 * Passes a member's value, and returns how likely it is to be the data: 0 with no list in it, and
 * more for nested lists, and for a key that says so.
 */
static int pass_value(struct records *records, const struct field *key)
{
    struct stream *stream = &records->stream;
    size_t open = 0, in_lists = 0;
    bool has_list = false, nested = false;
    for (char quote = '\0', byte; (byte = quote ? stream_peek(stream) : skip_space(records));
         stream_step(stream)) {
        if (quote && byte == '\\' && stream_fill(stream, 2) >= 2)
            stream->next++;
        else if (quote || is_one_of(byte, "\"'"))
            quote = !quote ? byte : byte == quote ? '\0' : quote;
        else if (open == 0 && is_one_of(byte, CLOSERS ",:"))
            break;
        if (!quote && is_one_of(byte, OPENERS)) {
            open++;
            in_lists += in_lists > 0 || byte != '{';
        } else if (!quote && is_one_of(byte, CLOSERS)) {
            open--;
            in_lists -= in_lists > 0;
        }
        has_list |= in_lists > 0;
        nested |= in_lists > 1 && !records->problem->has_stars;
    }
    bool named = (nested || !records->problem->has_colours) &&
                 is_word_of(key->text, "grid|grids|mine|board|boards|fish|matrix|cases|data|");
    return has_list ? 1 + nested + 2 * named : 0;
}

/* Looks ahead at an object's keys. Returns the rank of its likeliest list, whose place is *data. */
static int survey_object(struct records *records, struct columns *columns, size_t *data)
{
    struct records ahead = look_ahead(records, OBJECT_GLIMPSE);
    int best = 0;
    for (struct field key; read_key(&ahead, columns->count == 0, &key);) {
        int rank = pass_value(&ahead, &key);
        if (rank > best) {
            best = rank;
            *data = columns->count;
        }
        columns_add(columns,
                    rank == 0 || is_word_of(key.text, "colour|color|value|") ? key.text : "");
    }
    return best;
}

/* A key such as pandas' "columns" names the cells of the rows beside it, and "index" the rows. */
static void take_names(struct values *values, const struct field *key)
{
    struct records ahead = look_ahead(values->records, GLIMPSE);
    struct columns columns = {0};
    const bool of_rows = is_word_of(key->text, "index|");
    const bool checks = !values->problem->has_colours && !trusts_columns(values->options);
    for (char before = '['; skip_space(&ahead) == before; before = ',') {
        ahead.stream.next++;
        if (!is_one_of(skip_space(&ahead), "\"'"))
            return;
        struct field name;
        read_scalar(&ahead, &name);
        if (names_total(name.text) && (of_rows || checks))
            refuse(values->stream, name.at,
                   of_rows ? "this row is a total; remove it" : A_TOTAL_COLUMN);
        if (!of_rows && checks && columns.count == 0 && names_index(name.text))
            refuse(values->stream, name.at, "this column is an index; say --columns 2-");
        columns_add(&columns, name.text);
    }
    if (of_rows || columns.count == 0)
        return;
    values->layout.named = true, values->layout.names = key->at;
    values->layout.named_apart = tells_more_than_order(columns.first_name);
    if (columns_choose(&columns, false) || columns.place[COLOUR] != 0 ||
        columns_are_unknown(&columns))
        values->unknown_names = key->at;
}

/* The stream is at the key's value. */
static void heed_key(struct values *values, const struct field *key)
{
    char member[2 * MAX_FIELD];
    stream_fill(values->stream, STREAM_PADDING);
    const char *value = values->stream->next;
    const int length = (int)min_size(strspn(value, "+-.0123456789eE"), STREAM_PADDING);
    snprintf(member, sizeof member, "%s %.*s", key->text, length, value);
    heed(values, member, strlen(member), key->at);
    if (is_word_of(key->text, "index|columns|cols|fields|names|header|headers|"))
        take_names(values, key);
}

static void read_object(struct lists *lists, size_t depth, struct position at)
{
    struct values *values = lists->values;
    struct columns columns = {0};
    size_t data = 0;
    int best = survey_object(lists->records, &columns, &data);
    bool sized = false, fish = values->problem->has_colours &&
                               (best == 0 || (columns.rank[VALUE] &&
                                              (best == 1 || columns.rank[COLOUR] == RANK_EXACT)));
    const char *wrong = fish   ? columns_choose(&columns, false)
                        : best ? NULL
                               : "no data: this object holds no list";
    if (fish) {
        settle_row_depth(lists, depth + 1);
        if (columns_are_unknown(&columns) && !values->unknown_names.line)
            values->unknown_names = at;
        bool swapped = columns.place[VALUE] < columns.place[COLOUR];
        values->layout.columns = (struct columns){ROLES, .place = {swapped, !swapped}};
    }
    struct field key, field;
    for (size_t i = 0; read_key(lists->records, i == 0, &key); i++) {
        if (!wrong && fish && (i == columns.place[COLOUR] || i == columns.place[VALUE])) {
            read_scalar(lists->records, &field);
            add_field(values, &field);
        } else if (!wrong && !fish && i == data) {
            bool called = enter_call(lists->stream);
            if (!is_one_of(*lists->stream->next, OPENERS))
                REFUSE_HERE(lists->stream, "expected a list or an object");
            read_value(lists, depth);
            if (called)
                leave_call(lists->records);
        } else {
            pass_over(lists->records, key.at.line, "the key", key.text);
            if (!fish)
                heed_key(values, &key);
            sized |= is_word_of(key.text, "shape|dims|size|rows|cols|columns|width|height|n|m|");
            if (pass_value(lists->records, &key) >= best && !fish && !wrong)
                wrong = "several keys could hold the data; call just one 'data'";
        }
    }
    if (!fish && sized && lists->row_depth == depth + 1 && values->rows == 1)
        wrong =
            "this object gives a size, but its cells form one list; put brackets around each row";
    if (wrong)
        refuse(lists->stream, at, "%s", wrong);
    if (fish)
        end_row(values, at);
}

static void read_value(struct lists *lists, size_t depth)
{
    struct stream *stream = lists->stream;
    struct position at = stream_position(stream);
    size_t bracket = strcspn(OPENERS, (char[]){*stream->next, '\0'});
    if (!OPENERS[bracket]) {
        read_item(lists, depth);
        return;
    }
    bool object = at_object(lists->records);
    if (lists->row_depth > 0 && depth >= lists->row_depth)
        refuse(stream, at, "expected a cell, not a list");
    if (lists->nesting++ == MAX_NESTING)
        refuse(stream, at, "lists are nested too deeply: the limit is %d", MAX_NESTING);
    stream->next++;
    if (object)
        read_object(lists, depth, at);
    else
        read_list(lists, depth + 1);
    lists->nesting--;
    char byte = skip_space(lists->records);
    if (byte == CLOSERS[bracket])
        stream->next++;
    else if (!byte)
        refuse(stream, at, "this list is not closed");
    else
        REFUSE_HERE(stream, "expected '%c' to close the list from line %zu, not '%s'",
                    CLOSERS[bracket], at.line, excerpt_of(&byte, 1).text);
}

void read_lists(struct values *values)
{
    struct stream *stream = values->stream;
    struct lists lists = {values, values->records, .stream = stream};
    values->records->separator = ' ';
    values->records->escapes = true;
    size_t line = 0;
    bool comma = false;
    for (char byte = *stream->next; is_one_of(byte, OPENERS); byte = skip_space(values->records)) {
        if (lists.row_depth == 2 && values->problem->has_stars && values->input->count &&
            values->input->grids[values->input->count - 1].cols == 1)
            REFUSE_HERE(stream, "these lists may be rows or boards; put one list around them all");
        read_value(&lists, 0);
        line = stream->line;
        comma = skip_space(values->records) == ',';
        stream->next += comma;
    }
    if (lists.row_depth == 1 && values->rows == 1 && values->layout.declared_table)
        refuse(stream, values->layout.start,
               "a table is declared, but its cells form one list; put braces around each row");
    if (values->rows > 0)
        end_case(values, values->layout.start);
    if (is_one_of(*stream->next, comma ? "0123456789*-" : "0123456789"))
        REFUSE_HERE(stream, "expected a list, not a cell");
    check_after_lists(values->records, line, !comma);
}
