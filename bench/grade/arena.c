#include "arena.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Linux's value, for a libc from before it. */
#ifndef F_SEAL_FUTURE_WRITE
#define F_SEAL_FUTURE_WRITE 0x10
#endif

bool arena_open(struct arena *arena, const struct problem *problem, size_t items,
                struct error *error)
{
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    size_t bytes = items * (problem->has_colours ? sizeof(int32_t) : 1);
    *arena = (struct arena){.file = memfd_create("lode-input", MFD_CLOEXEC | MFD_ALLOW_SEALING),
                            .array_bytes = (bytes / page + 1) * page};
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

static uint64_t offset_of(const struct arena *arena, size_t bytes, enum guard_side side)
{
    return side == GUARD_BEFORE ? 0 : arena->array_bytes - bytes;
}

struct harness_request arena_load(struct arena *arena, const struct input *input,
                                  enum guard_side side, bool as_characters, int threads)
{
    bool fishing = input->problem->has_colours;
    size_t items = input_items(input);
    struct harness_request request = {
        .rows = fishing ? items : input->grids->rows,
        .cols = fishing ? 1 : input->grids->cols,
        .offsets = {offset_of(arena, items, side)},
        .threads = (uint64_t)threads,
    };
    char *first = arena->memory + request.offsets[0];
    const uint8_t *bytes = fishing ? input->colours[0] : input->grids->cells;
    if (input->problem->has_stars && as_characters) {
        for (size_t i = 0; i < items; i++)
            first[i] = (char)(bytes[i] == LODE_STAR ? '*' : '0' + bytes[i]);
    } else {
        memcpy(first, bytes, items);
    }
    if (fishing) {
        request.offsets[1] = offset_of(arena, items * sizeof(int32_t), side);
        memcpy(arena->memory + arena->array_bytes + request.offsets[1], input->grids->cells,
               items * sizeof(int32_t));
    }
    return request;
}

void arena_close(struct arena *arena)
{
    if (arena->memory) {
        munmap(arena->memory, HARNESS_ARRAYS * arena->array_bytes);
        close(arena->file);
    }
    *arena = (struct arena){0};
}
