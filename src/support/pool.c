#include "pool.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct pool_block {
    struct pool_block *next;
    max_align_t bytes[];
};

/* The first `copied` of its bytes come from `from`. */
static void *add_block(struct pool *pool, size_t bytes, const void *from, size_t copied)
{
    struct pool_block *block = malloc(sizeof *block + bytes);
    pool->failed |= !block;
    if (!block)
        return NULL;
    block->next = pool->blocks;
    pool->blocks = block;
    return copied ? memcpy(block->bytes, from, copied) : block->bytes;
}

void *pool_copy(struct pool *pool, const void *bytes, size_t count)
{
    return add_block(pool, count, bytes, count);
}

const char *pool_text(struct pool *pool, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    pool->failed |= length < 0;
    if (length < 0)
        return "";
    const char *kept = pool_copy(pool, text, (size_t)length + 1);
    free(text);
    return kept ? kept : "";
}

void *pool_grow(struct pool *pool, void *items, size_t count, size_t item_bytes)
{
    if (count & (count - 1)) /* a list is full at 0 and at each power of two */
        return items;
    void *larger = add_block(pool, (count ? 2 * count : 1) * item_bytes, items, count * item_bytes);
    return larger ? larger : items;
}

void pool_append_words(struct pool *pool, const char ***words, size_t *count,
                       const char *const *more)
{
    for (size_t i = 0; more && more[i]; i++)
        POOL_APPEND(pool, *words, *count, more[i]);
}

void pool_free(struct pool *pool)
{
    for (struct pool_block *block = pool->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *pool = (struct pool){0};
}
