/*
 * Google Benchmark writes names and labels as it finds them, and numbers in the program's locale.
 * A program may print its own lines around them too. All that is mended in a copy, whose lines
 * stay where they were, and which is the same as the original wherever that is valid.
 */
#include "json_load.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static const char DIGITS[] = "0123456789";

/* The UTF-16 unit of an escape such as \u00e9, or -1 if `text` starts with none. */
static long escaped_unit(const char *text)
{
    if (strncmp(text, "\\u", 2) != 0 || strspn(text + 2, "0123456789abcdefABCDEF") < 4)
        return -1;
    return strtol((char[]){text[2], text[3], text[4], text[5], 0}, NULL, 16);
}

/* Each of the mend_ functions copies what starts at `text`, and returns its end. */
static const char *copy_bytes(const char *text, size_t count, FILE *copy)
{
    fwrite_unlocked(text, 1, count, copy);
    return text + count;
}

/* An escape for 0, or for half a surrogate pair, becomes U+FFFD. */
static const char *mend_escape(const char *text, FILE *copy)
{
    long unit = escaped_unit(text), next = unit < 0 ? -1 : escaped_unit(text + 6);
    if (unit >= 0xD800 && unit < 0xDC00 && next >= 0xDC00 && next <= 0xDFFF)
        return copy_bytes(text, 12, copy);
    if (unit != 0 && (unit < 0xD800 || unit > 0xDFFF))
        return copy_bytes(text, text[1] ? 2 : 1, copy);
    fputs("\\uFFFD", copy);
    return text + 6;
}

/* A control character, or a byte that is not UTF-8, becomes the character with its number. */
static const char *mend_character(const char *text, FILE *copy)
{
    utf8proc_int32_t code = 0;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
    if (length > 0 && code >= ' ')
        return copy_bytes(text, (size_t)length, copy);
    fprintf(copy, "\\u%04X", (unsigned char)*text);
    return text + 1;
}

static const char *mend_string(const char *text, FILE *copy)
{
    text = copy_bytes(text, 1, copy);
    while (*text && *text != '"' && *text != '\n')
        text = *text == '\\' ? mend_escape(text, copy) : mend_character(text, copy);
    return copy_bytes(text, *text == '"', copy);
}

/* The bytes between two groups of digits, such as "," or a narrow space; or 0. */
static size_t separator_length(const char *text)
{
    size_t length = 0;
    while (length < 3 && text[length] && !isalnum((unsigned char)text[length]) &&
           !strchr("\"{}[]\n", text[length]))
        length++;
    return isdigit((unsigned char)text[length]) ? length : 0;
}

/*
 * A member's number. The library writes a real as one digit, the decimal mark, more digits and an
 * exponent; and a whole number in groups, which a point can separate only if it is not the mark.
 */
static const char *mend_number(const char *text, bool decimal_comma, FILE *copy)
{
    char *end = NULL;
    if (!isfinite(strtod(text, &end))) {
        fputs("[]", copy); /* which passes for no figure */
        return end;
    }
    const char *next = text + (*text == '-');
    size_t digits = strspn(next, DIGITS);
    if (digits == 1 && next[1] == ',' && next[2 + strspn(next + 2, DIGITS)] == 'e') {
        copy_bytes(text, (size_t)(next + 1 - text), copy);
        fputc('.', copy);
        return copy_bytes(next + 2, strspn(next + 2, "0123456789e+-"), copy);
    }
    if (next[digits] == '.' && !decimal_comma)
        return copy_bytes(text, (size_t)(end - text), copy);
    next = copy_bytes(text, (size_t)(next - text) + digits, copy);
    for (size_t gap; digits && (gap = separator_length(next));)
        next = copy_bytes(next + gap, strspn(next + gap, DIGITS), copy);
    return next;
}

static bool has_decimal_comma(const char *text)
{
    static const char key[] = "\"real_time\": ";
    const char *time = strstr(text, key);
    if (!time)
        return false;
    time += strlen(key);
    return isdigit((unsigned char)time[0]) && time[1] == ',' && isdigit((unsigned char)time[2]);
}

static void mend(const char *text, FILE *copy)
{
    bool decimal_comma = has_decimal_comma(text);
    while (*text) {
        if (*text == '"') {
            text = mend_string(text, copy);
        } else if (*text == ':') {
            text = copy_bytes(text, 1 + strspn(text + 1, " \t\n"), copy);
            text = mend_number(text, decimal_comma, copy);
        } else if (*text == '[' && decimal_comma) {
            /* The load averages, whose own commas cannot be told from those between them. */
            text = copy_bytes(text, 1, copy);
            text += strspn(text, "0123456789,.e+-");
        } else {
            text = copy_bytes(text, 1 + strcspn(text + 1, "\":["), copy);
        }
    }
}

static bool opens_list(const char *text)
{
    return *text == '[' && text[1 + strspn(text + 1, " \t\n")] == '{';
}

/* The first line that opens a list of objects, or starts with `object`; or NULL. */
static const char *find_opening(const char *text, const char *object)
{
    for (; text; text = strchr(text, '\n')) {
        text += strspn(text, "\n");
        if (opens_list(text) || strncmp(text, object, strlen(object)) == 0)
            break;
    }
    return text;
}

/* An object on one line is the last choice, since it could be a program's log. */
static const char *after_banner(const char *text)
{
    const char *first = text + strspn(text, " \t\n");
    const char *object = strstr(first, "\n{\n"), *rows = strstr(first, "\"benchmarks\":");
    const char *opening = *first == '{'                     ? first
                          : object && rows && rows > object ? object + 1
                                                            : find_opening(first, "{\n");
    opening = opening ? opening : find_opening(first, "{\"");
    return opening ? opening : first;
}

static bool parse_one(const char *text, json_t **root, const char **end, struct error *error)
{
    json_error_t fault;
    *root = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_DISABLE_EOF_CHECK,
                       &fault);
    *end = text + (*root ? fault.position : 0);
    if (*root)
        return true;
    if (json_error_code(&fault) == json_error_premature_end_of_input)
        return FAIL(error, "damaged: the JSON is cut short");
    return FAIL(error, "damaged: not valid JSON at line %d, column %d (%s)", fault.line,
                fault.column, fault.text);
}

static json_t *entries_of(json_t *root)
{
    return json_is_array(root) ? root : json_object_get(root, "results");
}

/*
 * A program's farewell may follow, but more results must not go unread. nanobench renders each
 * table by itself, so lists of entries are joined.
 */
static bool parse(const char *text, char opening, json_t **root, struct error *error)
{
    if (opening != '{' && opening != '[')
        return FAIL(error, "not a result file: it is not JSON, as from 'lode bench --out', Google "
                           "Benchmark, hyperfine or nanobench, or a list of name, unit and value");
    if (!parse_one(text, root, &text, error))
        return false;
    const char *key = json_is_array(*root) ? "\"value\"" : "\"results\"";
    bool is_whole = !strstr(text, "\"benchmarks\"");
    while (is_whole && entries_of(*root) && strstr(text, key)) {
        json_t *more = NULL;
        const char *next = find_opening(text, "{");
        is_whole = next && parse_one(next, &more, &text, error) &&
                   json_array_extend(entries_of(*root), entries_of(more)) == 0;
        json_decref(more);
    }
    return is_whole || FAIL(error, "it holds the results of several runs, one after another");
}

bool json_load_loosely(const struct contents *contents, json_t **root, struct error *error)
{
    *root = NULL;
    if (strlen(contents->text) < contents->length)
        return FAIL(error, "not a result file: it is not UTF-8 text, and has no byte order mark");
    const char *start = after_banner(contents->text);
    if (!*start)
        return FAIL(error, "the file is empty");
    struct contents mended = {0};
    FILE *copy = open_memstream(&mended.text, &mended.length);
    if (!copy)
        return FAIL(error, "out of memory");
    for (const char *skipped = contents->text; skipped < start; skipped++)
        fputc(*skipped == '\n' ? '\n' : ' ', copy);
    mend(start, copy);
    bool whole = !ferror(copy);
    whole = fclose(copy) == 0 && whole && mended.text;
    errno = whole ? 0 : ENOMEM;
    bool good = whole ? parse(mended.text, *start, root, error) : FAIL(error, "out of memory");
    free(mended.text);
    return good;
}
