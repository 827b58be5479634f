/* What a field means: a number in any local spelling, a square of a board, or a fish. */
#include "text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* A number, and what its spelling tells about the others. */
struct spelling {
    struct decimal number;
    char mark;         /* the decimal mark that it uses or implies, or 0 */
    bool two_readings; /* as 1,234 has */
};

/* Whether the digits before `end` are one to three, then groups of three after each `separator`. */
static bool is_grouped(const char *bytes, const char *end, char separator)
{
    bytes += *bytes == '-' || *bytes == '+';
    size_t length = (size_t)(end - bytes);
    if (length < 5 || length % 4 == 0 || *bytes == '0')
        return false;
    for (size_t i = 0; i < length; i++) {
        if ((length - i) % 4 == 0 ? bytes[i] != separator : !isdigit((unsigned char)bytes[i]))
            return false;
    }
    return true;
}

/* Reads a number with any thousands separators. `given` is the user's decimal mark, or 0. */
static enum fault read_number(struct slice field, char given, uint64_t scale,
                              struct spelling *spelling)
{
    const char *bytes = field.bytes;
    const char *end = bytes + field.length;
    const char *first = NULL;
    const char *last = NULL;
    for (const char *next = bytes; next < end; next++) {
        if (*next == '.' || *next == ',' || *next == ' ' || *next == '\'') {
            first = first ? first : next;
            last = next;
        }
    }
    bool decimal = last && (*last == '.' || *last == ',') && (first == last || *first != *last) &&
                   (!given || *last == given);
    bool grouped = first && (first != last || !decimal);
    if (field.length > MAX_FIELD || (grouped && !is_grouped(bytes, decimal ? last : end, *first)))
        return FAULT_NOT_A_NUMBER;
    spelling->two_readings = decimal && !grouped && !given && is_grouped(bytes, end, *last);
    spelling->mark = '\0';
    if (decimal)
        spelling->mark = *last;
    else if (grouped && (*first == '.' || *first == ','))
        spelling->mark = *first == '.' ? ',' : '.';
    char plain[MAX_FIELD];
    size_t length = 0;
    for (const char *next = bytes; next < end; next++) {
        if (decimal && next == last)
            plain[length++] = '.';
        else if (!grouped || *next != *first)
            plain[length++] = *next;
    }
    return decimal_parse(plain, length, scale, &spelling->number);
}

bool is_number(struct slice field)
{
    struct spelling spelling;
    return read_number(field, 0, 1, &spelling) != FAULT_NOT_A_NUMBER;
}

static bool refuse(struct text *text, const struct field *field, enum fault fault)
{
    if (field->length == 0)
        return FAIL_AT(text, field->at, "this cell is empty");
    const char *hint = "";
    size_t first = strcspn(field->text, " \t,;");
    if (fault == FAULT_NOT_A_NUMBER && first < field->length &&
        is_number(slice_of(field->text, first)))
        hint = "; a file has one separator: semicolon, else tab, else comma, else spaces";
    else if (fault == FAULT_NOT_A_NUMBER && field->at.line == text->form.start.line &&
             text->form.layout == LAYOUT_PLAIN && !text->form.named)
        hint = "; if this line holds column names, say --header yes, or start a title with #";
    return FAIL_AT(text, field->at, "'%s' %s%s", SHOWN(field), fault_text(fault), hint);
}

/* Semicolons go with decimal commas, and the other separators with points: 1.234 is plain there. */
static bool note_mark(struct text *text, const struct field *field, const struct spelling *spelling)
{
    char usual = text->form.separator == ';' ? ',' : '.';
    if (spelling->two_readings && spelling->mark != usual) {
        if (text->ambiguous.length == 0)
            text->ambiguous = *field;
        return true;
    }
    if (text->decimal_mark && spelling->mark != text->decimal_mark)
        return FAIL_AT(text, field->at,
                       "'%s' does not go with the decimal mark '%c' of the other numbers; name the "
                       "mark with --decimal point or --decimal comma",
                       field->text, text->decimal_mark);
    text->decimal_mark = spelling->mark;
    return true;
}

static bool add_number(struct text *text, const struct field *field)
{
    struct spelling spelling;
    char given = text->options->decimal_mark;
    bool stray_comma = text->form.separator == ' ' && !field->quoted && !given &&
                       memchr(field->text, ',', field->length);
    enum fault fault =
        stray_comma ? FAULT_NOT_A_NUMBER
                    : read_number(field_slice(field), given, text->options->scale, &spelling);
    if (!fault)
        fault = store_number(&text->store, spelling.number);
    if (fault)
        return refuse(text, field, fault);
    return !spelling.mark || note_mark(text, field, &spelling);
}

/* Such as 7, 07, +7, 7.0 or 7,0. */
static bool is_whole(const struct field *field, int32_t *value)
{
    struct spelling spelling;
    return read_number(field_slice(field), 0, 0, &spelling) == FAULT_NONE &&
           decimal_to_cell(spelling.number, 0, value) && *value >= 0;
}

bool add_cell(struct text *text, const struct field *field)
{
    if (!text->problem->has_stars)
        return add_number(text, field);
    int32_t square = LODE_STAR;
    if (strcmp(field->text, "*") != 0 && (!is_whole(field, &square) || square >= LODE_STAR))
        return refuse(text, field, FAULT_NOT_A_SQUARE);
    return store_append(&text->store, &square, 1) || refuse(text, field, FAULT_NO_MEMORY);
}

/* "red 1,5" splits at its comma into a colour "red 1" and a value 5, which is seldom meant. */
static bool hides_decimal_comma(const struct text *text, const struct field *colour,
                                const struct field *value)
{
    const char *space = strrchr(colour->text, ' ');
    return text->form.separator == ',' && !text->options->decimal_mark && !text->form.named &&
           !colour->quoted && space && is_number(slice_of(space + 1, strlen(space + 1))) &&
           strspn(value->text, "0123456789") == value->length;
}

static bool find_colour(struct text *text, const struct field *colour, int32_t *index)
{
    struct colours *colours = &text->colours;
    int32_t number = 0;
    bool numbered = is_whole(colour, &number);
    if (colour->length == 0)
        return FAIL_AT(text, colour->at, "this fish has no colour");
    if (!numbered && is_number(field_slice(colour)))
        return FAIL_AT(text, colour->at,
                       "'%s' is not a colour, which is a name or a whole number from 0 up; if "
                       "values come first, add the header 'value colour'",
                       colour->text);
    if (colours->count > 0 && numbered != colours->numbered)
        return FAIL_AT(text, colour->at, "the colour '%s' is a %s, but the first fish's is a %s",
                       SHOWN(colour), numbered ? "number" : "name", numbered ? "name" : "number");
    char digits[DECIMAL_TEXT];
    const char *label = numbered ? format_decimal(digits, number, 0) : colour->text;
    *index = colours_find(colours, label, strlen(label), true);
    if (*index < 0)
        return FAIL_AT(text, colour->at, "'%s' is one colour too many: the limit is %d",
                       SHOWN(colour), MAX_COLOURS);
    if (colours->accented && colours->combining)
        return FAIL_AT(text, colour->at,
                       "the colours spell accents in two ways (Unicode NFC and NFD), so equal "
                       "names could differ; use one");
    colours->numbered = numbered;
    colours->numbers[*index] = number;
    return true;
}

bool add_fish(struct text *text, const struct field *colour, const struct field *value)
{
    if (strcasecmp(colour->text, "total") == 0)
        return FAIL_AT(text, colour->at, "this row is a total, not a fish; remove it");
    if (hides_decimal_comma(text, colour, value))
        return FAIL_AT(text, colour->at,
                       "this comma may be a separator or a decimal mark; name the decimal mark "
                       "with --decimal point or --decimal comma");
    if (text->colours.count == 0 && !text->form.named && value->length > 0 &&
        isalpha((unsigned char)value->text[0]) && is_number(field_slice(colour)))
        return FAIL_AT(text, value->at,
                       "'%s' is not a number; if values come first, add the header 'value colour'",
                       SHOWN(value));
    int32_t index = 0;
    return find_colour(text, colour, &index) && add_number(text, value) &&
           (store_append_colours(&text->store, &index, 1) || refuse(text, colour, FAULT_NO_MEMORY));
}

bool add_case(struct text *text, size_t rows, size_t cols, struct position at)
{
    size_t most_rows = row_limit(text->problem);
    if (rows > most_rows || cols > LODE_MAX_GRID_SIDE)
        return FAIL_AT(text, at, "%zu x %zu is too large: the limit is %zu x %zu", rows, cols,
                       most_rows, LODE_MAX_GRID_SIDE);
    if (text->input->count == MAX_CASES)
        return FAIL_AT(text, at, "too many cases: the limit is %d", MAX_CASES);
    return input_add_cases(text->input, 1, rows, cols) ||
           FAIL_AT(text, at, "not enough memory for so many cases");
}
