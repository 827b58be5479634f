#include "outline.h"

#include "compile/tokens.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

/* About the head of a `for` loop. */
enum { RUN_TOKENS = 12 };

struct word {
    uint64_t hash;
    bool is_free; /* a name that its author could have chosen otherwise */
    bool is_given;
};

struct words {
    struct word *items;
    size_t count;
};

static bool is_among(struct token token, const char *const *list)
{
    while (*list && !token_is(token, *list))
        list++;
    return *list;
}

/* These can be added or taken away at will. */
static bool is_layout(struct token token)
{
    static const char *const list[] = {"{",        "}",        "const",      "static",
                                       "inline",   "restrict", "__restrict", "__restrict__",
                                       "register", NULL};
    return is_among(token, list);
}

static bool is_free_name(struct token token)
{
    static const char *const fixed[] = {
        "break",   "case",     "char",    "continue", "do",      "double",   "else",   "enum",
        "float",   "for",      "goto",    "if",       "int",     "long",     "return", "short",
        "sizeof",  "struct",   "switch",  "typedef",  "union",   "unsigned", "void",   "while",
        "int8_t",  "uint8_t",  "int16_t", "uint16_t", "int32_t", "uint32_t", "size_t", "pragma",
        "int64_t", "uint64_t", "define",  NULL};
    return token.kind == TOKEN_NAME && !is_among(token, fixed) &&
           strncmp(token.text, "_mm", strlen("_mm")) != 0 &&
           strncmp(token.text, "__m", strlen("__m")) != 0;
}

static struct words words_of(const char *text, struct pool *pool)
{
    struct words words = {0};
    bool after_hash = false;
    for (struct token token; token_next(&text, &token); after_hash = token_is(token, "#")) {
        if (after_hash && token_is(token, "include"))
            text += strcspn(text, "\r\n");
        else if (!is_layout(token) && !token_is(token, "#"))
            POOL_APPEND(pool, words.items, words.count,
                        (struct word){hash_bytes(HASH_START, token.text, token.length),
                                      .is_free = is_free_name(token)});
    }
    return words;
}

/* A free name counts only as how far back it last stood, so "a[b] = a" matches "x[y] = x". */
static uint64_t hash_run(const struct word *run)
{
    uint64_t hash = HASH_START;
    for (size_t i = 0; i < RUN_TOKENS; i++) {
        uint64_t back = 1;
        while (back <= i && run[i - back].hash != run[i].hash)
            back++;
        uint64_t part = !run[i].is_free ? run[i].hash : back <= i ? back : 0;
        hash = hash_bytes(hash, &part, sizeof part);
    }
    return hash;
}

static int rising(const void *left, const void *right)
{
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

static void drop_given(struct words *words, const struct outline *given)
{
    for (size_t first = 0; given->count && first + RUN_TOKENS <= words->count; first++) {
        uint64_t run = hash_run(words->items + first);
        if (!bsearch(&run, given->runs, given->count, sizeof run, rising))
            continue;
        for (size_t i = 0; i < RUN_TOKENS; i++)
            words->items[first + i].is_given = true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < words->count; i++) {
        if (!words->items[i].is_given)
            words->items[kept++] = words->items[i];
    }
    words->count = kept;
}

void outline_add(struct outline *outline, const char *text, const struct outline *given,
                 struct pool *pool)
{
    struct pool work = {0};
    struct words words = words_of(text, &work);
    drop_given(&words, given);
    uint64_t *runs = NULL;
    size_t count = 0, kept = 0;
    for (size_t i = 0; i < outline->count; i++)
        POOL_APPEND(&work, runs, count, outline->runs[i]);
    for (size_t first = 0; first + RUN_TOKENS <= words.count; first++)
        POOL_APPEND(&work, runs, count, hash_run(words.items + first));
    if (count > 0 && !work.failed) {
        qsort(runs, count, sizeof *runs, rising);
        for (size_t i = 0; i < count; i++) {
            if (kept == 0 || runs[i] != runs[kept - 1])
                runs[kept++] = runs[i];
        }
        outline->runs = pool_copy(pool, runs, kept * sizeof *runs);
        outline->count = outline->runs ? kept : 0;
    }
    pool->failed |= work.failed;
    pool_free(&work);
}

size_t outline_shared(const struct outline *a, const struct outline *b)
{
    size_t shared = 0;
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        uint64_t x = a->runs[i], y = b->runs[j];
        shared += x == y;
        i += x <= y;
        j += y <= x;
    }
    return shared;
}
