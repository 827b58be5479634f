/* An allocator for a solver under test: every block is against a guard page, and full of junk. */
#ifndef CHECK_SCRATCH_H
#define CHECK_SCRATCH_H

#include "call.h"
#include "guard.h"

enum { SCRATCH_BLOCKS = 32 };

/* All zero is ready for use. The rooms outlive a solver, which spares the next one the mapping. */
struct guarded_scratch {
    enum guard_side side;
    uint8_t junk;
    struct guarded rooms[SCRATCH_BLOCKS];
    void *blocks[SCRATCH_BLOCKS]; /* NULL where the room is free */
};

struct allocator scratch_allocator(struct guarded_scratch *scratch);

void scratch_free_rooms(struct guarded_scratch *scratch);

#endif
