/* A list of arguments or environment variables that owns its text. No shell ever sees it. */
#ifndef GRADE_WORD_LIST_H
#define GRADE_WORD_LIST_H

#include <stdbool.h>
#include <stddef.h>

/* All zero is empty. It points into itself, so it must not be copied. */
struct word_list {
    const char *words[512]; /* ended by NULL */
    size_t count;
    char text[1 << 15];
    size_t used;
    bool overflowed;
};

__attribute__((format(printf, 2, 3))) void words_add(struct word_list *list, const char *format,
                                                     ...);

/* Adds each of the words that spaces separate. */
void words_split(struct word_list *list, const char *words);

#endif
