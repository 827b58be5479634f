#include "tokens.h"

#include <ctype.h>
#include <string.h>

/* A line comment goes on past a line that ends in a backslash. */
static const char *end_of_line(const char *text)
{
    while (*text && *text != '\n' && *text != '\r')
        text += *text == '\\' && text[1] ? 2 + (text[1] == '\r' && text[2] == '\n') : 1;
    return text;
}

static const char *skip_layout(const char *text)
{
    for (;;) {
        if (text[0] == '/' && text[1] == '/') {
            text = end_of_line(text);
        } else if (text[0] == '/' && text[1] == '*') {
            for (text += 2; *text && (text[0] != '*' || text[1] != '/');)
                text++;
            text += *text ? 2 : 0;
        } else if (isspace((unsigned char)*text) || *text == '\\') {
            text++;
        } else {
            return text;
        }
    }
}

static bool is_name_part(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '$' || letter & 0x80;
}

/* A quote that is never closed ends with its line. */
static const char *end_of_quoted(const char *text)
{
    char quote = *text++;
    while (*text && *text != quote && *text != '\n')
        text += *text == '\\' && text[1] ? 2 : 1;
    return text + (*text == quote);
}

bool token_next(const char **text, struct token *token)
{
    const char *start = skip_layout(*text), *end = start + 1;
    if (!*start)
        return false;
    enum token_kind kind = TOKEN_MARK;
    if (*start == '"' || *start == '\'') {
        kind = TOKEN_QUOTED;
        end = end_of_quoted(start);
    } else if (is_name_part(*start)) {
        kind = isdigit((unsigned char)*start) ? TOKEN_NUMBER : TOKEN_NAME;
        while (is_name_part(*end) || (kind == TOKEN_NUMBER && (*end == '.' || *end == '\'')))
            end++;
    }
    *token = (struct token){kind, start, (size_t)(end - start)};
    *text = end;
    return true;
}

bool token_is(struct token token, const char *text)
{
    return strncmp(token.text, text, token.length) == 0 && !text[token.length];
}
