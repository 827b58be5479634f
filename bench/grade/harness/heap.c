/*
 * What a kernel keeps allocated from call to call. LeakSanitizer would have to trace the process,
 * which the sandbox forbids, so the grader watches AddressSanitizer's count instead.
 */
#include "harness.h"

/* Null in a program without that sanitizer. */
__attribute__((weak)) size_t __sanitizer_get_current_allocated_bytes(void);
__attribute__((weak)) int
__sanitizer_install_malloc_and_free_hooks(void (*allocated)(const volatile void *, size_t),
                                          void (*freed)(const volatile void *));
__attribute__((weak)) void __asan_describe_address(void *address);

enum { WATCHED_BLOCKS = 64 };

static bool watching;
static const volatile void *blocks[WATCHED_BLOCKS]; /* allocated during this call, or NULL */

/* Any of the kernel's threads may be here. */
static void replace_block(const volatile void *old, const volatile void *new)
{
    for (int i = 0; i < WATCHED_BLOCKS; i++) {
        if (__sync_bool_compare_and_swap(&blocks[i], old, new))
            return;
    }
}

static void note_allocation(const volatile void *block, size_t bytes)
{
    (void)bytes;
    replace_block(NULL, block);
}

static void note_free(const volatile void *block)
{
    replace_block(block, NULL);
}

void lode_harness_watch_heap(bool describes_leak)
{
    if (describes_leak && !watching && __asan_describe_address)
        watching = __sanitizer_install_malloc_and_free_hooks(note_allocation, note_free);
}

uint64_t lode_harness_count_heap(void)
{
    for (int i = 0; watching && i < WATCHED_BLOCKS; i++) {
        if (blocks[i])
            __asan_describe_address((void *)blocks[i]);
    }
    return __asan_describe_address ? __sanitizer_get_current_allocated_bytes() : 0;
}
