/* What a field means: a number in any local spelling, a square of a board, or a fish. */
#include "text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

static bool is_word_in(const char *word, size_t length, const char *const *list)
{
    for (; *list; list++) {
        if (length == strlen(*list) && strncasecmp(word, *list, length) == 0)
            return true;
    }
    return false;
}

enum role role_of(const char *name, size_t length)
{
    static const char *const colours[] = {"colour", "color", "colours", "colors", "c",
                                          "kind",   "type",  "species", NULL};
    static const char *const values[] = {"value", "values", "val",   "v",     "points",
                                         "score", "weight", "worth", "price", NULL};
    static const char *const indices[] = {"", "index", "idx", "id", "row", "unnamed: 0", NULL};
    if (is_word_in(name, length, indices))
        return ROLE_INDEX;
    /* In a longer name, such as fish_colour or "Value (kg)", the first telling word counts. */
    for (size_t start = 0, end = 0; start < length; start = ++end) {
        while (end < length && isalpha((unsigned char)name[end]))
            end++;
        if (is_word_in(name + start, end - start, colours))
            return ROLE_COLOUR;
        if (is_word_in(name + start, end - start, values))
            return ROLE_VALUE;
    }
    return ROLE_UNKNOWN;
}

/* A number with its thousands separators taken out, and a point for its decimal mark. */
struct spelling {
    char text[MAX_FIELD];
    size_t length;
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

/* `given` is the decimal mark that the user named, or 0. False if the separators are misplaced. */
static bool respell(const char *bytes, size_t length, char given, struct spelling *spelling)
{
    const char *end = bytes + length;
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
    if (length > MAX_FIELD || (grouped && !is_grouped(bytes, decimal ? last : end, *first)))
        return false;
    spelling->two_readings = decimal && !grouped && !given && is_grouped(bytes, end, *last);
    spelling->mark = '\0';
    if (decimal)
        spelling->mark = *last;
    else if (grouped && (*first == '.' || *first == ','))
        spelling->mark = *first == '.' ? ',' : '.';
    spelling->length = 0;
    for (const char *next = bytes; next < end; next++) {
        if (decimal && next == last)
            spelling->text[spelling->length++] = '.';
        else if (!grouped || *next != *first)
            spelling->text[spelling->length++] = *next;
    }
    return true;
}

bool is_number(const char *bytes, size_t length)
{
    struct spelling spelling;
    struct decimal number;
    return respell(bytes, length, 0, &spelling) &&
           decimal_parse(spelling.text, spelling.length, 1, &number) != FAULT_NOT_A_NUMBER;
}

static bool refuse(struct text *text, const struct field *field, enum fault fault)
{
    if (field->length == 0)
        return FAIL_AT(text, field->at, "this cell is empty");
    const char *hint = "";
    size_t first = strcspn(field->text, " \t,;");
    if (fault == FAULT_NOT_A_NUMBER && first < field->length && is_number(field->text, first))
        hint = "; a file has one separator: semicolon, else tab, else comma, else spaces";
    else if (fault == FAULT_NOT_A_NUMBER && field->at.line == text->form.start.line &&
             text->form.layout == LAYOUT_PLAIN && !text->form.named)
        hint = "; if this line holds column names, say --header yes, or start a title with #";
    return FAIL_AT(text, field->at, "'%s' %s%s", excerpt_of(field->text, field->length).text,
                   fault_text(fault), hint);
}

/* Semicolons go with decimal commas, and the other separators with points: 1.234 is plain there. */
static bool note_mark(struct text *text, const struct field *field, const struct spelling *spelling)
{
    char usual = text->form.separator == ';' ? ',' : '.';
    if (spelling->two_readings && spelling->mark != usual) {
        if (text->doubtful.length == 0)
            text->doubtful = *field;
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
    struct decimal number;
    char given = text->options->decimal_mark;
    bool stray_comma = text->form.separator == ' ' && !field->quoted && !given &&
                       memchr(field->text, ',', field->length);
    enum fault fault =
        !stray_comma && respell(field->text, field->length, given, &spelling)
            ? decimal_parse(spelling.text, spelling.length, text->options->scale, &number)
            : FAULT_NOT_A_NUMBER;
    if (!fault)
        fault = store_number(&text->cells, number);
    if (fault)
        return refuse(text, field, fault);
    return !spelling.mark || note_mark(text, field, &spelling);
}

/* Reads 7, 07, +7, 7.0 or 7,0. */
static bool read_whole(const struct field *field, int32_t *value)
{
    struct spelling spelling;
    struct decimal number;
    return respell(field->text, field->length, 0, &spelling) &&
           decimal_parse(spelling.text, spelling.length, 0, &number) == FAULT_NONE &&
           decimal_to_cell(number, 0, value) && *value >= 0;
}

bool add_cell(struct text *text, const struct field *field)
{
    if (!text->input->problem->has_stars)
        return add_number(text, field);
    int32_t square = LODE_STAR;
    if (strcmp(field->text, "*") != 0 && (!read_whole(field, &square) || square >= LODE_STAR))
        return refuse(text, field, FAULT_NOT_A_SQUARE);
    return store_append(&text->cells, &square, 1) || refuse(text, field, FAULT_NO_MEMORY);
}

/* "red 1,5" splits at its comma into a colour "red 1" and a value 5, which is seldom meant. */
static bool hides_decimal_comma(const struct text *text, const struct field *colour,
                                const struct field *value)
{
    const char *space = strrchr(colour->text, ' ');
    return text->form.separator == ',' && !text->options->decimal_mark && !text->form.named &&
           !colour->quoted && space && is_number(space + 1, strlen(space + 1)) &&
           strspn(value->text, "0123456789") == value->length;
}

static bool find_colour(struct text *text, const struct field *colour, int32_t *index)
{
    struct colours *colours = &text->colours;
    int32_t number = 0;
    bool numbered = read_whole(colour, &number);
    if (colour->length == 0)
        return FAIL_AT(text, colour->at, "this fish has no colour");
    if (!numbered && is_number(colour->text, colour->length))
        return FAIL_AT(text, colour->at,
                       "'%s' is not a colour, which is a name or a whole number from 0 up; if "
                       "values come first, add the header 'value colour'",
                       colour->text);
    if (colours->count > 0 && numbered != colours->numbered)
        return FAIL_AT(text, colour->at, "the colour '%s' is a %s, but the first fish's is a %s",
                       excerpt_of(colour->text, colour->length).text, numbered ? "number" : "name",
                       numbered ? "name" : "number");
    char digits[DECIMAL_TEXT];
    const char *label = numbered ? format_decimal(digits, number, 0) : colour->text;
    *index = colours_find(colours, label, strlen(label), true);
    if (*index < 0)
        return FAIL_AT(text, colour->at, "'%s' is one colour too many: the limit is %d",
                       excerpt_of(colour->text, colour->length).text, MAX_COLOURS);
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
        isalpha((unsigned char)value->text[0]) && is_number(colour->text, colour->length))
        return FAIL_AT(text, value->at,
                       "'%s' is not a number; if values come first, add the header 'value colour'",
                       excerpt_of(value->text, value->length).text);
    int32_t index = 0;
    return find_colour(text, colour, &index) && add_number(text, value) &&
           (store_append(&text->fish_colours, &index, 1) || refuse(text, colour, FAULT_NO_MEMORY));
}
