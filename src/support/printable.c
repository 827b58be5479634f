#include "printable.h"

#include <stdbool.h>
#include <string.h>

/* The bytes of the character at `text`, or 0 if a terminal or an XML parser could mind it. */
static size_t plain_length(const unsigned char *text)
{
    if (text[0] < 0x80)
        return text[0] >= ' ' && text[0] != 0x7F;
    if (text[0] < 0xC2 || text[0] > 0xF4)
        return 0;
    size_t length = 2 + (size_t)(text[0] >= 0xE0) + (size_t)(text[0] >= 0xF0);
    unsigned code = text[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    static const unsigned least[] = {[2] = 0xA0, [3] = 0x800, [4] = 0x10000};
    bool reserved = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
    return code >= least[length] && code <= 0x10FFFF && !reserved ? length : 0;
}

static void replace_all_but(const char *kept, char *text)
{
    while (*text) {
        size_t length = strchr(kept, *text) ? 1 : plain_length((const unsigned char *)text);
        if (length == 0)
            *text++ = '?';
        text += length;
    }
}

void make_printable(char *text)
{
    replace_all_but("", text);
}

void make_printable_lines(char *text)
{
    replace_all_but("\t\n", text);
}
