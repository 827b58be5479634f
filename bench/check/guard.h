/*
 * Memory between two forbidden zones, so that touching one byte too many is a crash. A buffer can
 * lie flush against only one zone at a time, so a thorough check tries both sides.
 *
 *     | forbidden | buffer ........ | forbidden |      GUARD_BEFORE
 *     | forbidden | ........ buffer | forbidden |      GUARD_AFTER
 */
#ifndef CHECK_GUARD_H
#define CHECK_GUARD_H

#include "input.h"

enum guard_side { GUARD_AFTER, GUARD_BEFORE };

/* Room for one buffer at a time. All zero is empty. */
struct guarded {
    char *start;
    size_t bytes;
};

/*
 * A writable buffer that holds anything, or NULL when out of memory. It replaces the room's last
 * buffer. Under GUARD_AFTER it is only as aligned as `bytes` is.
 */
void *guarded_place(struct guarded *room, size_t bytes, enum guard_side side);

void guarded_free(struct guarded *room);

/* A read-only copy of one case, against guard pages. All zero is empty. */
struct guarded_input {
    struct input input; /* borrowed from the rest */
    lode_grid grid;
    const uint8_t *colours;
    struct guarded cell_room;
    struct guarded colour_room;
};

/*
 * Copies the first case of `input`, replacing the last copy. Between the rows of a grid go
 * `padding` cells that would change the score if they were counted. False when out of memory.
 */
bool guarded_input_set(struct guarded_input *copy, const struct input *input, enum guard_side side,
                       size_t padding);

void guarded_input_free(struct guarded_input *copy);

#endif
