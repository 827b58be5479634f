#include "values.h"

#include "cells.h"

#include <ctype.h>
#include <math.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define NAME_THE_MARK "name the decimal mark with --decimal point or --decimal comma"

static const char *first_line_hint(const struct layout *layout, size_t line)
{
    bool doubt = line == layout->start.line && layout->arrangement == PLAIN_ROWS && !layout->named;
    return doubt
               ? "; if this line holds names, say --header yes, or start a title with # and a space"
               : "";
}

static void refuse_cell(const struct values *values, const struct field *field, enum fault fault)
{
    const char *hint = first_line_hint(&values->layout, field->at.line);
    if (values->layout.named && values->rows == 0 && problem_is_plain_grid(values->problem) &&
        !values->records->chosen)
        hint = "; --columns can leave its column out";
    if (strpbrk(field->text, " \t,;") && is_one_of(*field->text, "0123456789+-"))
        hint = "; a file has one separator: semicolon, else tab, else comma, else spaces";
    if (values->problem->has_colours && is_number(values->fish[COLOUR].text) && values->rows == 0)
        hint = "; if values come first, add the header 'value colour'";
    refuse(values->stream, field->at, "'%s' %s%s", SHOWN(field), fault_text(fault),
           fault == FAULT_NOT_A_NUMBER ? hint : "");
}

/* Semicolons go with decimal commas, and the other separators with points: 1.234 is plain there. */
static void note_spelling(struct values *values, const struct field *field,
                          const struct spelling *spelling)
{
    char usual = values->records->separator == ';' ? ',' : '.';
    bool in_doubt = spelling->two_readings && spelling->mark != usual;
    if (spelling->spaced && !field->quoted && values->spaced.length == 0)
        values->spaced = *field;
    if (in_doubt && values->ambiguous.length == 0)
        values->ambiguous = *field;
    if (in_doubt || !spelling->mark)
        return;
    if (values->decimal_mark && spelling->mark != values->decimal_mark)
        refuse(values->stream, field->at,
               "'%s' does not go with the decimal mark '%c' of the other numbers; " NAME_THE_MARK,
               field->text, values->decimal_mark);
    values->decimal_mark = spelling->mark;
}

void check_spellings(const struct values *values)
{
    if (values->large_whole.length > 0 && !values->has_fraction && values->store.decimals == 0)
        refuse_cell(values, &values->large_whole, FAULT_TOO_LARGE);
    const struct field *field = &values->ambiguous;
    if (field->length > 0 && !(values->decimal_mark && strchr(field->text, values->decimal_mark)))
        refuse(values->stream, field->at,
               "'%s' may be a decimal or have a thousands separator; " NAME_THE_MARK, field->text);
    /* Those who group thousands by spaces write a decimal comma, and their programs no-break ones.
     */
    field = &values->spaced;
    if (field->length > 0 && values->decimal_mark != ',' && !values->stream->no_break_spaces)
        refuse(values->stream, field->at,
               "'%s' may be one number or two; if it is one, " NAME_THE_MARK, field->text);
}

/* Whole numbers alone are summed exactly or not at all, so one past 32 bits waits for the end. */
static enum fault store_float(struct values *values, const struct field *field, const char *plain)
{
    const double value = strtod(plain, NULL);
    const bool is_infinity = strpbrk(plain, "iI"), is_whole = !strpbrk(plain, ".eEiI");
    if (isinf(value) && !is_infinity)
        return FAULT_PAST_DOUBLES;
    if (is_whole && !values->large_whole.length && !is_int32(value))
        values->large_whole = *field;
    values->has_fraction |= !is_whole && !is_int32(value);
    return store_use_floats(&values->store, LODE_F64) &&
                   store_append_floats(&values->store, &value, 1)
               ? FAULT_NONE
               : FAULT_NO_MEMORY;
}

static void add_number(struct values *values, const struct field *field)
{
    struct spelling spelling;
    struct byte_source *source = values->stream->source;
    char given = values->options->decimal_mark;
    enum fault fault = read_number(field->text, given, values->options->scale, &spelling);
    if (values->records->separator == ' ' && !field->quoted && !given && strchr(field->text, ','))
        fault = FAULT_NOT_A_NUMBER;
    const bool has_floats = cell_is_float(values->store.type);
    if (!fault && !has_floats)
        fault = store_number(&values->store, spelling.number);
    if ((wants_float(fault) || (!fault && has_floats)) &&
        takes_floats(values->problem, values->options))
        fault = store_float(values, field, spelling.plain);
    if (wants_scale(fault) && !values->store.needs_scale) /* the message waits for the end */
        error_set(source->error, "%s:%zu:%zu: '%s' %s", source->name, field->at.line,
                  field->at.column, SHOWN(field), fault_text(fault));
    if (wants_scale(fault))
        fault = store_misfit(&values->store, decimal_value(spelling.number));
    if (fault)
        refuse_cell(values, field, fault);
    else
        note_spelling(values, field, &spelling);
    source_found_data(source);
}

static void count_cells(struct values *values, size_t count, bool stored)
{
    source_found_data(values->stream->source);
    values->cells += count;
    if (values->cells > LODE_MAX_GRID_SIDE && values->layout.arrangement != SIZED_ROWS &&
        values->layout.arrangement != SIZED_CASES)
        REFUSE_HERE(values->stream, "this row is too long: the limit is %zu", LODE_MAX_GRID_SIDE);
    if (!stored)
        REFUSE_HERE(values->stream, "not enough memory for this input");
}

void add_cells(struct values *values, const int32_t *cells, size_t count)
{
    count_cells(values, count, store_append(&values->store, cells, count));
}

void add_floats(struct values *values, const double *cells, size_t count)
{
    count_cells(values, count, store_append_floats(&values->store, cells, count));
}

bool may_split_a_decimal(const struct values *values)
{
    const struct field *colour = &values->fish[COLOUR];
    const char *space = strrchr(colour->text, ' ');
    return space && values->records->separator == ',' && !values->layout.named && !colour->quoted &&
           !values->options->decimal_mark && is_number(space + 1);
}

static void add_fish(struct values *values)
{
    const struct field *colour = &values->fish[COLOUR], *value = &values->fish[VALUE];
    if (may_split_a_decimal(values) && strspn(value->text, "0123456789") == value->length)
        refuse(values->stream, colour->at,
               "this comma may be a separator or a decimal mark; " NAME_THE_MARK);
    int32_t index = 0;
    const char *wrong = colours_find(&values->colours, colour, &index);
    if (wrong)
        refuse(values->stream, colour->at, "'%s' %s", SHOWN(colour), wrong);
    add_number(values, value);
    if (!store_append_colours(&values->store, &index, 1))
        refuse_cell(values, colour, FAULT_NO_MEMORY);
}

void add_field(struct values *values, const struct field *field)
{
    const size_t *place = values->layout.columns.place;
    bool fish = values->problem->has_colours;
    size_t column = fish ? values->cells++ % values->layout.columns.count : 0;
    int32_t square = LODE_STAR;
    if (fish && column != place[COLOUR] && column != place[VALUE])
        return;
    if (field->length == 0) {
        refuse(values->stream, field->at, "this cell is empty");
    } else if (field->length > MAX_FIELD) {
        refuse(values->stream, field->at, "this cell is past the limit of %d bytes", MAX_FIELD);
    } else if (fish) {
        memcpy(&values->fish[column == place[VALUE]], field,
               offsetof(struct field, text) + field->length + 1);
        if (column == max_size(place[COLOUR], place[VALUE]))
            add_fish(values);
    } else if (!values->problem->has_stars) {
        add_number(values, field);
        values->cells++;
    } else if (strcmp(field->text, "*") == 0 ||
               (is_whole(field->text, &square) && square < LODE_STAR)) {
        add_cells(values, &square, 1);
    } else {
        refuse_cell(values, field, FAULT_NOT_A_SQUARE);
    }
}

void add_packed_row(struct values *values)
{
    struct stream *stream = values->stream;
    char quote = is_one_of(*stream->next, "\"'") ? *stream->next++ : '\0';
    for (size_t taken = STORE_BATCH; taken == STORE_BATCH && !stream_failed(stream);) {
        int32_t squares[STORE_BATCH];
        stream_fill(stream, STORE_BATCH + 1);
        taken = 0;
        for (char byte; taken < STORE_BATCH &&
                        ((byte = stream->next[taken]) == '*' || (byte >= '0' && byte <= '9'));)
            squares[taken++] = byte == '*' ? LODE_STAR : byte - '0';
        stream->next += taken;
        add_cells(values, squares, taken);
    }
    if (quote ? *stream->next == quote : is_one_of(*stream->next, " \t\n,;"))
        stream->next += quote != '\0';
    else if (*stream->next == '\n')
        REFUSE_HERE(stream, "the row's quote is not closed");
    else
        REFUSE_HERE(stream, "'%s' is neither a digit nor a star", excerpt_of(stream->next, 1).text);
}

static void check_width(struct values *values, struct position at)
{
    const struct columns *columns = &values->layout.columns;
    size_t cells = values->cells;
    bool fish = values->problem->has_colours;
    if (values->cols == 0) {
        values->cols = cells;
        values->cols_line = at.line;
    }
    /* A separator shows which fields are missing, so those after both that count may be. */
    bool enough = cells == columns->count ||
                  (values->records->separator != ' ' && cells < columns->count &&
                   cells > max_size(columns->place[COLOUR], columns->place[VALUE]));
    const char *least =
        values->layout.arrangement == LISTS || at_line_end(values->records) ? "" : "at least ";
    if (fish && !enough)
        refuse(values->stream, at,
               "a fish has %zu fields, with its colour and value, but this has %s%zu%s",
               columns->count, least, cells, first_line_hint(&values->layout, at.line));
    if (cells == 0 || cells > LODE_MAX_GRID_SIDE)
        refuse(values->stream, at, "a row has from 1 to %zu cells", LODE_MAX_GRID_SIDE);
    if (!fish && cells != values->cols)
        refuse(values->stream, at, "this row has %s%zu cell%s, but line %zu sets the width at %zu",
               least, cells, cells == 1 ? "" : "s", values->cols_line, values->cols);
}

void end_row(struct values *values, struct position at)
{
    if (values->cells != values->cols || values->rows == 0)
        check_width(values, at);
    if (++values->rows > values->most_rows)
        refuse(values->stream, at, "too many rows: the limit is %zu", values->most_rows);
    values->cells = 0, values->last_line = at.line;
}

void end_case(struct values *values, struct position at)
{
    if (values->input->count == MAX_CASES)
        refuse(values->stream, at, "too many cases: the limit is %d", MAX_CASES);
    else if (!input_add_cases(values->input, 1, values->rows, values->cols))
        refuse(values->stream, at, "not enough memory for so many cases");
    values->rows = values->cols = 0;
}
