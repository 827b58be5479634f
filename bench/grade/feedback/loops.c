/*
 * A jump backwards need not close a loop, since compilers move rare blocks out of line. So these
 * are the natural loops of the control-flow graph: an edge closes a loop if its target lies on
 * every way from the function's entry to its source, and the loop is all that reaches the source
 * without passing the target.
 */
#include "loops.h"

#include "cells.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define NONE SIZE_MAX

/* The search takes time in proportion to a function's instructions times its jumps. */
enum { LONGEST_FUNCTION = 20000 };

struct instruction {
    uint64_t address, target;
    const char *name, *operands; /* the name is without the v of AVX */
    bool starts_function;
    size_t next[2];               /* falling through, and jumping; or NONE */
    size_t first_jump, next_jump; /* lists the jumps that come here */
    size_t samples;
    size_t head, loop_size, depth; /* of the smallest loop that holds it, and how many do */
    bool is_marked;
};

static bool is(const char *pattern, const char *text)
{
    return fnmatch(pattern, text, FNM_EXTMATCH) == 0;
}

/* The lines are "ADDRESS <FUNCTION>:" and "ADDRESS:\tNAME OPERANDS". */
static size_t parse(char *listing, struct instruction **code, struct pool *pool)
{
    size_t count = 0;
    bool starts_function = true;
    for (char *line, *rest; (line = strsep(&listing, "\n"));) {
        const uint64_t address = strtoull(line, &rest, 16);
        starts_function |= rest > line && strncmp(rest, " <", 2) == 0;
        if (rest == line || strncmp(rest, ":\t", 2) != 0)
            continue;
        rest += 2;
        const char *name = strsep(&rest, " "), *operands = rest ? rest + strspn(rest, " ") : "";
        POOL_APPEND(pool, *code, count,
                    (struct instruction){address, *name == 'j' ? strtoull(operands, NULL, 16) : 0,
                                         name + (*name == 'v'), operands,
                                         .starts_function = starts_function});
        starts_function = false;
    }
    return count;
}

static int by_address(const void *key, const void *instruction)
{
    const uint64_t a = *(const uint64_t *)key,
                   b = ((const struct instruction *)instruction)->address;
    return (a > b) - (a < b);
}

static size_t index_of(const struct instruction *code, size_t count, uint64_t address)
{
    const struct instruction *found = bsearch(&address, code, count, sizeof *code, by_address);
    return found ? (size_t)(found - code) : NONE;
}

/* ---- One function ---- */

struct function {
    struct instruction *code;
    size_t count;
    size_t *waiting, waiting_count; /* marked, with their neighbours still to come */
};

static void link_instructions(struct function *function)
{
    struct instruction *code = function->code;
    for (size_t i = 0; i < function->count; i++)
        code[i].first_jump = code[i].head = code[i].loop_size = NONE;
    for (size_t i = 0; i < function->count; i++) {
        const bool falls =
            i + 1 < function->count && !is("@(jmp*|ret*|ud2|hlt|notrack)", code[i].name);
        const size_t target = index_of(code, function->count, code[i].target);
        code[i].next[0] = falls ? i + 1 : NONE, code[i].next[1] = target;
        if (target != NONE)
            code[i].next_jump = code[target].first_jump, code[target].first_jump = i;
    }
}

static void mark(struct function *function, size_t index)
{
    if (index == NONE || function->code[index].is_marked)
        return;
    function->code[index].is_marked = true;
    function->waiting[function->waiting_count++] = index;
}

static void mark_only(struct function *function, size_t index)
{
    for (size_t i = 0; i < function->count; i++)
        function->code[i].is_marked = i == index;
}

static void mark_sources(struct function *function, size_t index, const bool *allowed)
{
    const struct instruction *code = function->code;
    if (index > 0 && code[index - 1].next[0] == index && allowed[index - 1])
        mark(function, index - 1);
    for (size_t jump = code[index].first_jump; jump != NONE; jump = code[jump].next_jump)
        mark(function, allowed[jump] ? jump : NONE);
}

/* Marks what the entry reaches without passing `barred`, which is marked too. */
static void mark_from_entry(struct function *function, size_t barred)
{
    mark_only(function, barred);
    for (mark(function, 0); function->waiting_count > 0;) {
        const struct instruction *next =
            &function->code[function->waiting[--function->waiting_count]];
        mark(function, next->next[0]), mark(function, next->next[1]);
    }
}

/* `dominated` is room for a flag for each instruction. */
static void find_loop_at(struct function *function, size_t head, const bool *reached,
                         bool *dominated)
{
    struct instruction *code = function->code;
    mark_from_entry(function, head);
    for (size_t i = 0; i < function->count; i++)
        dominated[i] = reached[i] && !code[i].is_marked;
    mark_only(function, head);
    size_t size = 0;
    for (mark_sources(function, head, dominated); function->waiting_count > 0; size++)
        mark_sources(function, function->waiting[--function->waiting_count], dominated);
    for (size_t i = 0; i < function->count && size > 0; i++) {
        code[i].depth += code[i].is_marked;
        if (code[i].is_marked && size < code[i].loop_size)
            code[i].head = head, code[i].loop_size = size;
    }
}

/* ---- What a loop does ---- */

/* From the last letters of a name such as pmaxsw or addps. */
static int lane_bits_of(const char *name)
{
    const char last = name[strlen(name) - 1];
    if (*name != 'p')
        return last == 's' ? 32 : 64;
    return last == 'b' ? 8 : last == 'w' ? 16 : last == 'd' ? 32 : 64;
}

static struct machine_loop describe(const struct function *function, size_t head)
{
    const struct instruction *code = function->code;
    struct machine_loop loop = {.first = UINT64_MAX, .is_nested = code[head].depth > 1};
    int maxima_bits = 0, addition_bits = 0;
    for (const struct instruction *each = code; each < code + function->count; each++) {
        if (each->head != head)
            continue;
        const char *name = each->name;
        loop.first = min_size(loop.first, each->address), loop.last = each->address;
        loop.instructions++, loop.share += (double)each->samples;
        loop.branches += each->next[0] != NONE && each->next[1] != NONE &&
                         code[each->next[0]].head == head && code[each->next[1]].head == head;
        const bool is_maximum = is("@(p@(max|min)[su][bwdq]|pcmpgt[bwdq]|@(max|min)p[sd])", name);
        const bool is_addition = is("@(p@(add|sub)?(s|us)[bwdq]|@(add|sub)p[sd])", name);
        /* Compilers also take one scalar maximum in a vector register, loading it by movd or movq.
         */
        if (is_maximum || is_addition || is("p@(unpck|shuf|erm|alignr)*", name))
            loop.vector_bits =
                (int)max_size((size_t)loop.vector_bits, strstr(each->operands, "%zmm")   ? 512
                                                        : strstr(each->operands, "%ymm") ? 256
                                                                                         : 128);
        int *bits = is_maximum ? &maxima_bits : is_addition ? &addition_bits : NULL;
        if (bits && (!*bits || lane_bits_of(name) < *bits))
            *bits = lane_bits_of(name);
        loop.compares |= is_maximum || is("@(cmov*|set*|pcmp*|@(max|min)s[sd])", name);
        loop.stores_bytes |=
            is("mov", name) && is("%@([a-d]l|[sd]il|[sb]pl|r+([0-9])b),*[)]", each->operands);
    }
    loop.lane_bits = maxima_bits ? maxima_bits : addition_bits;
    loop.compares |= loop.branches > 0;
    loop.holds_loops = code[head].loop_size >= loop.instructions;
    bool moves_vectors = false;
    for (const struct instruction *each = code; each < code + function->count; each++)
        moves_vectors |= each->head == head &&
                         !is("@(mov[dq]|movs[sd]|pinsr*|pextr*)", each->name) &&
                         strstr(each->operands, "mm") && strchr(each->operands, '(');
    if (!moves_vectors && loop.vector_bits == 128)
        loop.vector_bits = loop.lane_bits = 0;
    return loop;
}

static void add_loops(struct instruction *code, size_t count, struct machine_loop **loops,
                      size_t *loop_count, struct pool *pool)
{
    struct function function = {code, count, .waiting = calloc(count, sizeof(size_t))};
    bool *flags = calloc(2 * count, sizeof *flags);
    pool->failed |= !function.waiting || !flags;
    if (function.waiting && flags) {
        link_instructions(&function);
        mark_from_entry(&function, NONE);
        for (size_t i = 0; i < count; i++)
            flags[i] = code[i].is_marked;
        for (size_t head = 0; head < count; head++) {
            if (code[head].first_jump != NONE)
                find_loop_at(&function, head, flags, flags + count);
        }
        for (size_t head = 0; head < count; head++) {
            const struct machine_loop loop =
                code[head].head == head ? describe(&function, head) : (struct machine_loop){0};
            if (loop.share > 0)
                POOL_APPEND(pool, *loops, *loop_count, loop);
        }
    }
    free(function.waiting);
    free(flags);
}

static int hottest_first(const void *left, const void *right)
{
    const struct machine_loop *a = left, *b = right;
    return (a->share < b->share) - (a->share > b->share);
}

size_t loops_find(char *listing, const uint64_t *samples, size_t sample_count,
                  struct machine_loop **loops, struct pool *pool)
{
    struct instruction *code = NULL;
    const size_t count = parse(listing, &code, pool);
    size_t loop_count = 0;
    for (size_t i = 0; i < sample_count && code; i++) {
        const size_t index = index_of(code, count, samples[i]);
        if (index != NONE)
            code[index].samples++;
    }
    for (size_t first = 0, end; first < count; first = end) {
        size_t within = code[first].samples;
        for (end = first + 1; end < count && !code[end].starts_function; end++)
            within += code[end].samples;
        if (within > 0 && end - first <= LONGEST_FUNCTION)
            add_loops(code + first, end - first, loops, &loop_count, pool);
    }
    for (size_t i = 0; i < loop_count; i++)
        (*loops)[i].share /= (double)sample_count;
    if (loop_count > 0)
        qsort(*loops, loop_count, sizeof **loops, hottest_first);
    return loop_count;
}
