#include "json_load.h"

#include <iconv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* JSON starts with ASCII or a byte order mark, so its first bytes tell. NULL for UTF-8. */
static const char *wide_encoding(const unsigned char *start)
{
    if (start[0] == 0 || start[0] == 0xFE)
        return start[1] == 0 ? "UTF-32BE" : "UTF-16BE";
    if (start[1] == 0 || start[0] == 0xFF)
        return start[2] == 0 && start[3] == 0 ? "UTF-32LE" : "UTF-16LE";
    return NULL;
}

static bool convert_to_utf8(struct contents *contents)
{
    const char *encoding = contents->length < 4 ? NULL : wide_encoding((void *)contents->text);
    if (!encoding)
        return true;
    iconv_t converter = iconv_open("UTF-8", encoding);
    if (converter == (iconv_t)-1)
        return false;
    size_t left = contents->length, room = left / 2 * 3; /* two bytes become three at most */
    char *wide = contents->text, *text = calloc(room + 1, 1), *end = text;
    bool converted = text && iconv(converter, &wide, &left, &end, &room) != (size_t)-1;
    iconv_close(converter);
    free(contents->text);
    *contents = (struct contents){text, (size_t)(end - text)};
    return converted;
}

/* The UTF-16 unit of an escape such as \u00e9, or -1 if `text` starts with none. */
static long escaped_unit(const char *text)
{
    if (strncmp(text, "\\u", 2) != 0 || strspn(text + 2, "0123456789abcdefABCDEF") < 4)
        return -1;
    return strtol((char[]){text[2], text[3], text[4], text[5], 0}, NULL, 16);
}

/* Returns the end of an escape. One for 0 or for half a surrogate pair becomes U+FFFD. */
static char *mend_escape(char *text)
{
    long unit = escaped_unit(text), next = unit < 0 ? -1 : escaped_unit(text + 6);
    if (unit >= 0xD800 && unit < 0xDC00 && next >= 0xDC00 && next <= 0xDFFF)
        return text + 12;
    if (unit == 0 || (unit >= 0xD800 && unit <= 0xDFFF))
        return mempcpy(text, "\\uFFFD", 6);
    return text + (text[1] ? 2 : 1);
}

/* Returns the end of a number. One that is not finite becomes [], which passes for no figure. */
static char *mend_number(char *text)
{
    char *end = text;
    if (!isfinite(strtod(text, &end)))
        memcpy(memset(text, ' ', (size_t)(end - text)), "[]", 2);
    return end > text ? end : text + 1;
}

/* Nothing moves, so a fault keeps its line and column. */
static void make_strict(char *text)
{
    for (bool quoted = false; *text;) {
        if (quoted && *text == '\\')
            text = mend_escape(text);
        else if (!quoted && strchr("-0123456789iInN", *text))
            text = mend_number(text);
        else
            quoted ^= *text++ == '"';
    }
}

bool json_load_loosely(struct contents *contents, json_t **root, struct error *error)
{
    if (!convert_to_utf8(contents))
        return FAIL(error, "not a result file: it is not UTF-8 text");
    size_t mark = strncmp(contents->text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    char *text = contents->text + mark;
    size_t length = contents->length - mark, blanks = strspn(text, " \t\r\n");
    if (blanks == length)
        return FAIL(error, "the file is empty");
    make_strict(text);
    json_error_t fault;
    *root = json_loadb(text, length, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &fault);
    if (*root)
        return true;
    if (json_error_code(&fault) == json_error_invalid_utf8)
        return FAIL(error, "not a result file: it is not UTF-8 text");
    if (text[blanks] != '{' && text[blanks] != '[')
        return FAIL(error, "not a result file: it is not JSON (write one with 'lode bench --out')");
    if (json_error_code(&fault) == json_error_premature_end_of_input)
        return FAIL(error, "damaged: the JSON is cut short");
    return FAIL(error, "damaged: not valid JSON at line %d, column %d (%s)", fault.line,
                fault.column, fault.text);
}
