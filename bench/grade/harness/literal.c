/* Reads an input in the form that feedback prints, for --case and for a kept program. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

/* Reads one number or square, and moves past it. */
static const char *parse_item(const char **text, enum literal_form form, size_t col, int32_t *item)
{
    if (form == LITERAL_BOARD) {
        char square = *(*text)++;
        *item = square == '*' ? LITERAL_STAR : square - '0';
        return square == '*' || (square >= '0' && square <= '9') ? NULL : "a square is 0 to 9 or *";
    }
    char *end;
    long long number = strtoll(*text, &end, 10);
    if (end == *text)
        return "expected a whole number";
    *text = end;
    *item = (int32_t)number;
    if (form == LITERAL_FISH && col == 1)
        return number >= INT32_MIN && number <= INT32_MAX ? NULL : "a value must fit 32 bits";
    return number >= 0 && number <= UINT8_MAX ? NULL : "a cell or colour is 0 to 255";
}

const char *lode_harness_parse(const char *text, enum literal_form form, struct literal *literal)
{
    *literal = (struct literal){.numbers = calloc(strlen(text) + 1, sizeof(int32_t)),
                                .cols = form == LITERAL_FISH ? 2 : 0};
    if (!literal->numbers)
        return "out of memory";
    for (size_t count = 0, col = 0;;) {
        text += strspn(text, " \t\r");
        if (*text && *text != '/' && *text != '\n') {
            const char *problem = parse_item(&text, form, col++, &literal->numbers[count++]);
            if (problem)
                return problem;
            continue;
        }
        if (!literal->cols)
            literal->cols = col;
        if (col && col != literal->cols)
            return form == LITERAL_FISH ? "a fish is a colour and a value"
                                        : "rows differ in length";
        literal->rows += col > 0;
        col = 0;
        if (!*text++)
            return literal->cols ? NULL : "a grid is at least 1 x 1";
    }
}
