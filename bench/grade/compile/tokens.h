/* C and C++ text as tokens, without comments or layout. Nothing is preprocessed, or refused. */
#ifndef GRADE_TOKENS_H
#define GRADE_TOKENS_H

#include <stdbool.h>
#include <stddef.h>

enum token_kind { TOKEN_NAME, TOKEN_NUMBER, TOKEN_QUOTED, TOKEN_MARK };

struct token {
    enum token_kind kind;
    const char *text; /* with its quotes, if it has any; a mark is one character */
    size_t length;
};

/* Takes the token at or after *text, and moves past it. False at the text's final 0. */
bool token_next(const char **text, struct token *token);

bool token_is(struct token token, const char *text);

#endif
