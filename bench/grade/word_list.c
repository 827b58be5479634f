#include "word_list.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void words_add(struct word_list *list, const char *format, ...)
{
    char *word = list->text + list->used;
    size_t room = sizeof list->text - list->used;
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(word, room, format, arguments);
    va_end(arguments);
    if (length >= room || list->count + 1 == sizeof list->words / sizeof *list->words) {
        list->overflowed = true;
        return;
    }
    list->words[list->count++] = word;
    list->used += length + 1;
}

void words_split(struct word_list *list, const char *words)
{
    while (*(words += strspn(words, " \t"))) {
        size_t length = strcspn(words, " \t");
        words_add(list, "%.*s", (int)length, words);
        words += length;
    }
}
