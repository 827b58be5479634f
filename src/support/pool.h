/* Memory for texts and lists that are freed together, and that are checked for failure once. */
#ifndef SUPPORT_POOL_H
#define SUPPORT_POOL_H

#include <stdbool.h>
#include <stddef.h>

/* All zero is empty. */
struct pool {
    struct pool_block *blocks;
    bool failed; /* memory ran out, so something is missing */
};

/* NULL on failure. */
void *pool_copy(struct pool *pool, const void *bytes, size_t count);

/* "" on failure. */
__attribute__((format(printf, 2, 3))) const char *pool_text(struct pool *pool, const char *format,
                                                            ...);

/* Adds an item to a list that starts as NULL and 0. Nothing is added once the pool has failed. */
#define POOL_APPEND(pool, items, count, ...)                                                       \
    do {                                                                                           \
        (items) = pool_grow((pool), (items), (count), sizeof *(items));                            \
        if (!(pool)->failed) {                                                                     \
            (items)[count] = (__VA_ARGS__);                                                        \
            (count)++;                                                                             \
        }                                                                                          \
    } while (0)
void *pool_grow(struct pool *pool, void *items, size_t count, size_t item_bytes);

/* Appends the words of a list that ends with NULL, or of none, to one that does not. */
void pool_append_words(struct pool *pool, const char ***words, size_t *count,
                       const char *const *more);

void pool_free(struct pool *pool);

#endif
