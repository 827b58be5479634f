#include "quoting.h"

#include "printable.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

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
    make_printable_lines(plain);
    fputs(*plain && strchr("=+-@ \t\n", *plain) ? "\"'" : "\"", stream);
    for (const char *next = plain; *next; next++) {
        if (*next == '"')
            fputc('"', stream);
        fputc(*next == '\n' ? ' ' : *next, stream);
    }
    fputc('"', stream);
}
