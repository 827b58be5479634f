#include "slice.h"

#include "decimal.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { MAX_SIZE_DIGITS = 18 };

bool separates(char byte, char separator)
{
    if (separator == ANY_SEPARATOR)
        return is_blank(byte) || byte == ',' || byte == ';';
    return separator == ' ' ? is_blank(byte) : byte == separator;
}

bool slice_split(struct slice *rest, char separator, struct slice *field)
{
    const char *next = rest->bytes;
    const char *end = next + rest->length;
    while (next < end && (separator == ANY_SEPARATOR
                              ? separates(*next, separator)
                              : is_blank(*next) && (*next != separator || separator == ' ')))
        next++;
    if (next == end)
        return false;
    const char *close = NULL;
    if (*next == '"' || *next == '\'')
        close = memchr(next + 1, *next, (size_t)(end - next - 1));
    const char *stop = close ? close : next;
    while (stop < end && !separates(*stop, separator))
        stop++;
    const char *first = close ? next + 1 : next;
    const char *last = close ? close : stop;
    while (first < last && is_blank(*first))
        first++;
    while (first < last && is_blank(last[-1]))
        last--;
    *field = (struct slice){first, (size_t)(last - first), close != NULL};
    stop += stop < end;
    *rest = slice_of(stop, (size_t)(end - stop));
    return true;
}

size_t parse_sizes(struct slice line, size_t sizes[2])
{
    size_t count = 0;
    const char *gap = line.bytes;
    for (struct slice field; slice_split(&line, ANY_SEPARATOR, &field); count++) {
        size_t separators = 0; /* one too many means a row with a hole in it */
        for (; gap < field.bytes; gap++)
            separators += *gap == ',' || *gap == ';' || (*gap == '\t' && count > 0);
        if (count == 2 || field.length == 0 || separators > count)
            return 0;
        sizes[count] = 0;
        for (size_t i = 0; i < field.length; i++) {
            if (!isdigit((unsigned char)field.bytes[i]))
                return 0;
            if (sizes[count] < (size_t)powers_of_ten[MAX_SIZE_DIGITS])
                sizes[count] = sizes[count] * 10 + (size_t)(field.bytes[i] - '0');
        }
    }
    return count;
}

bool starts_comment(const char *bytes, bool hex_colours)
{
    if (bytes[0] == '`')
        return strncmp(bytes, "```", 3) == 0; /* Markdown's fence */
    if (bytes[0] != '#')
        return (bytes[0] == '/' && bytes[1] == '/') || (bytes[0] == '%' && bytes[1] == ' ');
    /* A spreadsheet's failed formula is a bad cell, and #ff8800 is a colour. */
    static const char *const failures[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                           "#NUM!", "#NAME?",  "#NULL!"};
    for (size_t i = 0; i < sizeof failures / sizeof *failures; i++) {
        if (strncmp(bytes, failures[i], strlen(failures[i])) == 0)
            return false;
    }
    size_t digits = 0;
    while (digits < 6 && isxdigit((unsigned char)bytes[1 + digits]))
        digits++;
    return !hex_colours || digits < 6 || isalnum((unsigned char)bytes[7]);
}

bool is_word_in(struct slice word, const char *const *list)
{
    for (; *list; list++) {
        if (word.length == strlen(*list) && strncasecmp(word.bytes, *list, word.length) == 0)
            return true;
    }
    return false;
}

enum role role_of(struct slice name)
{
    static const char *const colours[] = {"colour", "color", "colours", "colors", "c",
                                          "kind",   "type",  "species", NULL};
    static const char *const values[] = {"value", "values", "val",   "v",     "points",
                                         "score", "weight", "worth", "price", NULL};
    static const char *const indices[] = {"", "index", "idx", "id", "row", "unnamed: 0", NULL};
    if (is_word_in(name, indices))
        return ROLE_INDEX;
    /* In a longer name, such as fish_colour or "Value (kg)", the first telling word counts. */
    for (size_t start = 0, end = 0; start < name.length; start = ++end) {
        while (end < name.length && isalpha((unsigned char)name.bytes[end]))
            end++;
        if (is_word_in(slice_of(name.bytes + start, end - start), colours))
            return ROLE_COLOUR;
        if (is_word_in(slice_of(name.bytes + start, end - start), values))
            return ROLE_VALUE;
    }
    return ROLE_UNKNOWN;
}
