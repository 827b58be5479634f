#include "word_list.h"

#include <string.h>

void words_add(struct word_list *list, const char *const *words)
{
    for (; *words && list->count < MAX_WORDS; words++)
        list->words[list->count++] = pool_text(list->pool, "%s", *words);
    list->pool->failed |= *words != NULL;
}

void words_split(struct word_list *list, const char *words)
{
    while (*(words += strspn(words, " \t"))) {
        size_t length = strcspn(words, " \t");
        WORDS_ADD(list, pool_text(list->pool, "%.*s", (int)length, words));
        words += length;
    }
}
