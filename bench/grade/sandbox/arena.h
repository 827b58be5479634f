/* The shared memory that carries inputs to children, who can neither write to it nor resize it. */
#ifndef GRADE_ARENA_H
#define GRADE_ARENA_H

#include "guard.h"
#include "harness/harness.h"

struct arena {
    int file;
    char *memory; /* NULL when closed */
    size_t array_bytes;
};

/* Makes room for any input of up to this many cells or fish of the type. */
bool arena_open(struct arena *arena, lode_type type, size_t items, struct error *error);

/*
 * Copies in a case, flush against one side, and returns the request that names it. A submission
 * gets a Starry Field board `as_characters`; a rung gets it as the library takes it.
 */
struct harness_request arena_load(struct arena *arena, const struct input *input,
                                  enum guard_side side, bool as_characters);

/* Reads a loaded input on some of these CPUs in turn, so that each one's last cache has a copy. */
void arena_spread(const struct arena *arena, const struct input *input,
                  struct harness_request request, const int *cpus, size_t count);

/* Harmless on a zeroed arena. */
void arena_close(struct arena *arena);

#endif
