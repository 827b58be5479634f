#include "arena.h"

#include "affinity.h"
#include "cells.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Linux's value, for a libc from before it. */
#ifndef F_SEAL_FUTURE_WRITE
#define F_SEAL_FUTURE_WRITE 0x10
#endif

bool arena_open(struct arena *arena, lode_type type, size_t items, struct error *error)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    *arena = (struct arena){.file = memfd_create("lode-input", MFD_CLOEXEC | MFD_ALLOW_SEALING),
                            .array_bytes = (items * cell_bytes(type) / page + 1) * page};
    size_t total = HARNESS_ARRAYS * arena->array_bytes;
    void *memory = MAP_FAILED;
    /* A child that shrank the file would crash the grader at its next copy. */
    if (arena->file >= 0 && ftruncate(arena->file, (off_t)total) == 0 &&
        fcntl(arena->file, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW) == 0)
        memory = mmap(NULL, total, PROT_READ | PROT_WRITE, MAP_SHARED, arena->file, 0);
    if (memory == MAP_FAILED) {
        error_set(error, "cannot share memory with the submission: %s", strerror(errno));
        close(arena->file);
        return false;
    }
    arena->memory = memory;
    /* Older kernels lack this seal. No mark depends on it: nothing here is ever read back. */
    fcntl(arena->file, F_ADD_SEALS, F_SEAL_FUTURE_WRITE);
    fcntl(arena->file, F_ADD_SEALS, F_SEAL_SEAL);
    return true;
}

/* Copies into one of the arrays, and returns the offset there. */
static uint64_t put_array(struct arena *arena, size_t array, const void *from, size_t bytes,
                          enum guard_side side)
{
    size_t offset = side == GUARD_BEFORE ? 0 : arena->array_bytes - bytes;
    memcpy(arena->memory + array * arena->array_bytes + offset, from, bytes);
    return offset;
}

struct harness_request arena_load(struct arena *arena, const struct input *input,
                                  enum guard_side side, bool as_characters)
{
    const lode_grid *grid = input->grids;
    const uint8_t *colours = input_colours(input, 0);
    size_t items = input_items(input);
    struct harness_request request = {.rows = grid->rows, .cols = grid->cols};
    request.offsets[0] = put_array(arena, 0, colours ? colours : grid->cells, items, side);
    /* On one side the two arrays would be aligned alike, which hides a kernel that assumes so. */
    if (items % 2)
        side = side == GUARD_AFTER ? GUARD_BEFORE : GUARD_AFTER;
    if (colours)
        request.offsets[1] = put_array(arena, 1, grid->cells, items * cell_bytes(grid->type), side);
    if (input->problem->has_stars && as_characters) {
        const uint8_t *squares = grid->cells;
        char *board = arena->memory + request.offsets[0];
        for (size_t i = 0; i < items; i++)
            board[i] = (char)(squares[i] == LODE_STAR ? '*' : '0' + squares[i]);
    }
    return request;
}

void arena_spread(const struct arena *arena, const struct input *input,
                  struct harness_request request, const int *cpus, size_t count)
{
    enum { MOST_VISITS = 8, LINE_BYTES = 64 };
    const size_t items = input_items(input),
                 bytes[] = {items, input->colours ? items * sizeof(int32_t) : 0};
    for (size_t index = 0; index < count; index += divide_up(count, MOST_VISITS)) {
        struct saved_affinity saved = {0};
        affinity_pin(cpus[index], &saved);
        for (size_t array = 0; array < HARNESS_ARRAYS; array++) {
            const volatile char *start =
                arena->memory + array * arena->array_bytes + request.offsets[array];
            for (size_t i = 0; i < bytes[array]; i += LINE_BYTES)
                (void)start[i];
        }
        affinity_restore(&saved);
    }
}

void arena_close(struct arena *arena)
{
    if (arena->memory) {
        munmap(arena->memory, HARNESS_ARRAYS * arena->array_bytes);
        close(arena->file);
    }
    *arena = (struct arena){0};
}
