#include "printable.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

/* These reverse the text after them, and so can make one row of a table pass for another. */
static bool sets_direction(utf8proc_int32_t code)
{
    return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

/* The bytes of the character at `text`, or 0 if a terminal or an XML parser could mind it. */
static size_t plain_length(const char *text)
{
    utf8proc_int32_t code;
    const utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4), &code);
    const bool minded = length < 0 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC ||
                        sets_direction(code) || code == 0xFFFE || code == 0xFFFF;
    return minded ? 0 : (size_t)length;
}

/* GitHub obeys "::" after a line's leading space, and it and Azure obey the others anywhere. */
static bool is_log_command(const char *text, bool starts_line)
{
    return (starts_line && strncmp(text, "::", 2) == 0) || strncmp(text, "##[", 3) == 0 ||
           strncmp(text, "##vso[", 6) == 0;
}

/* The spaces outside ASCII are too many to list, so a line starts until it has had other ASCII. */
static void replace_all_but(const char *kept, char *text)
{
    for (bool starts_line = true; *text;) {
        size_t length = strchr(kept, *text) ? 1 : plain_length(text);
        if (length == 0 || is_log_command(text, starts_line))
            *text = '?', length = 1;
        starts_line = *text == '\n' || (starts_line && (*text <= ' ' || length > 1));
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

void print_diagnostic(const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    make_printable_lines(text);
    fprintf(stderr, "%s\n", text);
}
