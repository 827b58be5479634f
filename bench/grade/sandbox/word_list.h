/* A list of arguments or environment variables. No shell ever sees it. */
#ifndef GRADE_WORD_LIST_H
#define GRADE_WORD_LIST_H

#include "pool.h"

enum { MAX_WORDS = 511 };

struct word_list {
    struct pool *pool; /* holds copies of the words, and has failed if one is missing */
    const char *words[MAX_WORDS + 1]; /* ended by NULL */
    size_t count;
};

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define WORDS_ADD(list, ...) words_add((list), WORDS(__VA_ARGS__))
void words_add(struct word_list *list, const char *const *words);

/* Adds each of the words that spaces separate. */
void words_split(struct word_list *list, const char *words);

#endif
