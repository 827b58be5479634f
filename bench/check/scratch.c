#include "scratch.h"

#include "cells.h"

#include <stdalign.h>
#include <string.h>

/* Past this a block is left as it is: a solver may reserve far more than it touches. */
enum { MOST_JUNK = 4 << 20 };

static void *allocate(void *context, size_t bytes)
{
    struct guarded_scratch *scratch = context;
    for (size_t i = 0; i < SCRATCH_BLOCKS; i++) {
        if (scratch->blocks[i])
            continue;
        size_t aligned = round_up(max_size(bytes, 1), alignof(max_align_t));
        scratch->blocks[i] = guarded_place(&scratch->rooms[i], aligned, scratch->side);
        if (scratch->blocks[i])
            memset(scratch->blocks[i], scratch->junk, min_size(aligned, MOST_JUNK));
        return scratch->blocks[i];
    }
    return NULL;
}

static void release(void *context, void *block)
{
    struct guarded_scratch *scratch = context;
    for (size_t i = 0; i < SCRATCH_BLOCKS; i++) {
        if (scratch->blocks[i] == block)
            scratch->blocks[i] = NULL;
    }
}

struct allocator scratch_allocator(struct guarded_scratch *scratch)
{
    return (struct allocator){allocate, release, scratch};
}

void scratch_free_rooms(struct guarded_scratch *scratch)
{
    for (size_t i = 0; i < SCRATCH_BLOCKS; i++)
        guarded_free(&scratch->rooms[i]);
}
