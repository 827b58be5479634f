/* The shared memory that carries inputs to children, who can neither write to it nor resize it. */
#ifndef GRADE_ARENA_H
#define GRADE_ARENA_H

#include "guard.h"
#include "harness.h"

struct arena {
    int file;
    char *memory; /* NULL when closed */
    size_t array_bytes;
};

/* Makes room for any input of up to this many cells or fish. */
bool arena_open(struct arena *arena, const struct problem *problem, size_t items,
                struct error *error);

/*
 * Copies in a case, flush against one side, and returns the request that names it. A submission
 * gets a Starry Field board `as_characters`; a rung gets it as the library takes it.
 */
struct harness_request arena_load(struct arena *arena, const struct input *input,
                                  enum guard_side side, bool as_characters, int threads);

/* Harmless on a zeroed arena. */
void arena_close(struct arena *arena);

#endif
