#include "quoting.h"

#include <ctype.h>
#include <jansson.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>

void make_plain(char *text)
{
    json_t *checked = json_string(text);
    bool is_utf8 = checked != NULL;
    json_decref(checked);
    for (unsigned char *byte = (unsigned char *)text; *byte; byte++) {
        if (byte[0] == 0xC2 && byte[1] >= 0x80 && byte[1] < 0xA0) /* U+0080 to U+009F */
            byte[0] = byte[1] = '?';
        else if (*byte > 0x7F ? !is_utf8 : iscntrl(*byte) && *byte != '\n' && *byte != '\t')
            *byte = '?';
    }
}

void put_shell_word(FILE *stream, const char *word)
{
    const char *next = word;
    while (isalnum((unsigned char)*next) || (*next && strchr("_-+=.,:/", *next)))
        next++;
    if (*word && !*next) {
        fputs(word, stream);
        return;
    }
    fputc('\'', stream);
    for (; *word; word++) {
        if (*word == '\'')
            fputs("'\\'", stream);
        fputc(*word, stream);
    }
    fputc('\'', stream);
}

void put_csv_field(FILE *stream, const char *text)
{
    char plain[PATH_MAX];
    snprintf(plain, sizeof plain, "%s", text);
    make_plain(plain);
    fputs(*plain && strchr("=+-@ \t\n", *plain) ? "\"'" : "\"", stream);
    for (const char *next = plain; *next; next++) {
        if (*next == '"')
            fputc('"', stream);
        fputc(*next == '\n' ? ' ' : *next, stream);
    }
    fputc('"', stream);
}
