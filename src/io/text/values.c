#include "values.h"

#include <ctype.h>
#include <string.h>

#define NAME_THE_MARK "name the decimal mark with --decimal point or --decimal comma"

const char *first_line_hint(const struct values *values, size_t line)
{
    const struct layout *layout = values->layout;
    return line == layout->start.line && layout->arrangement == PLAIN_ROWS && !layout->named
               ? "; if this line holds column names, say --header yes, or start a title with # and "
                 "a space"
               : "";
}

static bool refuse(const struct values *values, const struct field *field, enum fault fault)
{
    if (field->length == 0)
        return FAIL_AT(values->stream, field->at, "this cell is empty");
    if (field->length > MAX_FIELD)
        return FAIL_AT(values->stream, field->at,
                       "'%s' is too long: the limit for a cell is %d bytes", SHOWN(field),
                       MAX_FIELD);
    const char *hint = first_line_hint(values, field->at.line);
    if (strpbrk(field->text, " \t,;") && is_one_of(*field->text, "0123456789+-"))
        hint = "; a file has one separator: semicolon, else tab, else comma, else spaces";
    return FAIL_AT(values->stream, field->at, "'%s' %s%s", SHOWN(field), fault_text(fault),
                   fault == FAULT_NOT_A_NUMBER ? hint : "");
}

/* Semicolons go with decimal commas, and the other separators with points: 1.234 is plain there. */
static bool note_spelling(struct values *values, const struct field *field,
                          const struct spelling *spelling)
{
    if (spelling->spaced && !field->quoted && values->spaced.length == 0)
        values->spaced = *field;
    if (spelling->two_readings &&
        spelling->mark != (values->records->separator == ';' ? ',' : '.')) {
        if (values->ambiguous.length == 0)
            values->ambiguous = *field;
        return true;
    }
    if (spelling->mark && values->decimal_mark && spelling->mark != values->decimal_mark)
        return FAIL_AT(
            values->stream, field->at,
            "'%s' does not go with the decimal mark '%c' of the other numbers; " NAME_THE_MARK,
            field->text, values->decimal_mark);
    values->decimal_mark = spelling->mark ? spelling->mark : values->decimal_mark;
    return true;
}

bool check_spellings(const struct values *values)
{
    const struct field *field = &values->ambiguous;
    if (field->length > 0 && !(values->decimal_mark && strchr(field->text, values->decimal_mark)))
        return FAIL_AT(values->stream, field->at,
                       "'%s' may be a decimal or have a thousands separator; " NAME_THE_MARK,
                       field->text);
    /* Those who group thousands with a space write a decimal comma, and their programs no-break. */
    field = &values->spaced;
    return field->length == 0 || values->decimal_mark == ',' || values->stream->no_break_spaces ||
           FAIL_AT(values->stream, field->at,
                   "'%s' may be one number or two; if the space groups thousands, " NAME_THE_MARK,
                   field->text);
}

static bool add_number(struct values *values, const struct field *field)
{
    struct spelling spelling;
    struct store *store = &values->store;
    char given = values->options->decimal_mark;
    bool stray_comma =
        values->records->separator == ' ' && !field->quoted && !given && strchr(field->text, ',');
    enum fault fault = stray_comma || field->length > MAX_FIELD
                           ? FAULT_NOT_A_NUMBER
                           : read_number(field->text, given, values->options->scale, &spelling);
    if (!fault)
        fault = store_number(store, spelling.number);
    if (wants_scale(fault) && !store->needs_scale && !refuse(values, field, fault))
        values->misfit = *values->stream->source->error;
    if (wants_scale(fault))
        fault = store_misfit(store, decimal_value(spelling.number)) ? FAULT_NONE : FAULT_TOO_LARGE;
    source_found_data(values->stream->source);
    return fault ? refuse(values, field, fault) : note_spelling(values, field, &spelling);
}

bool add_cells(struct values *values, const int32_t *cells, size_t count)
{
    source_found_data(values->stream->source);
    return store_append(&values->store, cells, count) ||
           FAIL_HERE(values->stream, "not enough memory for this input");
}

bool add_cell(struct values *values, const struct field *field)
{
    if (!values->input->problem->has_stars)
        return add_number(values, field);
    int32_t square = LODE_STAR;
    if (field->length > MAX_FIELD ||
        (strcmp(field->text, "*") != 0 && (!is_whole(field->text, &square) || square >= LODE_STAR)))
        return refuse(values, field, FAULT_NOT_A_SQUARE);
    return add_cells(values, &square, 1);
}

bool add_packed_row(struct values *values, size_t *count)
{
    struct stream *stream = values->stream;
    at_line_end(values->records);
    char quote = is_one_of(*stream->next, "\"'") ? *stream->next++ : '\0';
    for (size_t taken = STORE_BATCH; taken == STORE_BATCH && *count <= LODE_MAX_GRID_SIDE;
         *count += taken) {
        int32_t squares[STORE_BATCH];
        stream_fill(stream, STORE_BATCH + 1);
        const char *next = stream->next;
        for (taken = 0;
             taken < STORE_BATCH && (next[taken] == '*' || isdigit((uint8_t)next[taken])); taken++)
            squares[taken] = next[taken] == '*' ? LODE_STAR : next[taken] - '0';
        stream->next += taken;
        if (!add_cells(values, squares, taken))
            return false;
    }
    if (*count > LODE_MAX_GRID_SIDE)
        return add_case(values, 1, *count, stream_position(stream));
    if (quote && *stream->next == '\n')
        return FAIL_HERE(stream, "the row's quote is not closed");
    if (quote ? *stream->next != quote : !is_one_of(*stream->next, " \t\n,;"))
        return FAIL_HERE(stream, "'%s' is neither a digit nor a star",
                         excerpt_of(stream->next, 1).text);
    stream->next += quote != '\0';
    return true;
}

bool add_fish(struct values *values, const struct field *colour, const struct field *value)
{
    struct stream *stream = values->stream;
    bool unnamed = !values->layout->named;
    if (colour->length == 0)
        return FAIL_AT(stream, colour->at, "this fish has no colour");
    if (colour->length > MAX_FIELD)
        return refuse(values, colour, FAULT_NOT_A_COLOUR);
    /* "red 1,5" splits at its comma into a colour "red 1" and a value 5, which is seldom meant. */
    const char *space =
        unnamed && values->records->separator == ',' ? strrchr(colour->text, ' ') : NULL;
    if (space && !values->options->decimal_mark && !colour->quoted && is_number(space + 1) &&
        strspn(value->text, "0123456789") == value->length)
        return FAIL_AT(stream, colour->at,
                       "this comma may be a separator or a decimal mark; " NAME_THE_MARK);
    if (values->colours.count == 0 && unnamed && isalpha((unsigned char)*value->text) &&
        is_number(colour->text))
        return FAIL_AT(stream, value->at,
                       "'%s' is not a number; if values come first, add the header 'value colour'",
                       SHOWN(value));
    int32_t index = 0;
    const char *wrong = colours_find(&values->colours, colour, &index);
    if (wrong)
        return FAIL_AT(stream, colour->at, "'%s' %s", SHOWN(colour), wrong);
    return add_number(values, value) && (store_append_colours(&values->store, &index, 1) ||
                                         refuse(values, colour, FAULT_NO_MEMORY));
}

bool add_case(struct values *values, size_t rows, size_t cols, struct position at)
{
    size_t most_rows = row_limit(values->input->problem);
    if (rows > most_rows || cols > LODE_MAX_GRID_SIDE)
        return FAIL_AT(values->stream, at, "this case is too large: the limit is %zu x %zu",
                       most_rows, LODE_MAX_GRID_SIDE);
    if (values->input->count == MAX_CASES)
        return FAIL_AT(values->stream, at, "too many cases: the limit is %d", MAX_CASES);
    return input_add_cases(values->input, 1, rows, cols) ||
           FAIL_AT(values->stream, at, "not enough memory for so many cases");
}
