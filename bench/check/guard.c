#include "guard.h"

#include "cells.h"

#include <string.h>
#include <sys/mman.h>

enum {
    GRANULE = 64 << 10,  /* a multiple of every page size in use */
    FORBIDDEN = 4 << 20, /* wide enough to catch a stray row, too */
};

static bool grow(struct guarded *room, size_t bytes)
{
    guarded_free(room);
    if (bytes > SIZE_MAX / 2)
        return false;
    bytes = round_up(max_size(bytes, 1), GRANULE);
    size_t whole = FORBIDDEN + bytes + FORBIDDEN;
    char *mapping = mmap(NULL, whole, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return false;
    *room = (struct guarded){mapping + FORBIDDEN, bytes};
    if (mprotect(room->start, bytes, PROT_READ | PROT_WRITE) == 0)
        return true;
    guarded_free(room);
    return false;
}

void *guarded_place(struct guarded *room, size_t bytes, enum guard_side side)
{
    if ((!room->start || bytes > room->bytes) && !grow(room, bytes))
        return NULL;
    return side == GUARD_BEFORE ? room->start : room->start + room->bytes - bytes;
}

void guarded_free(struct guarded *room)
{
    if (room->start)
        munmap(room->start - FORBIDDEN, FORBIDDEN + room->bytes + FORBIDDEN);
    *room = (struct guarded){0};
}

static bool protect(struct guarded_input *copy, int access)
{
    return (!copy->cell_room.start ||
            mprotect(copy->cell_room.start, copy->cell_room.bytes, access) == 0) &&
           (!copy->colour_room.start ||
            mprotect(copy->colour_room.start, copy->colour_room.bytes, access) == 0);
}

static bool copy_colours(struct guarded_input *copy, const struct input *input,
                         enum guard_side side)
{
    uint8_t *colours = guarded_place(&copy->colour_room, input->grids->rows, side);
    if (colours && input->grids->rows > 0)
        memcpy(colours, input->colours[0], input->grids->rows);
    copy->colours = colours;
    return colours != NULL;
}

static bool copy_grid(struct guarded_input *copy, const lode_grid *grid, enum guard_side side,
                      size_t padding)
{
    /* Padding is high and low by turns, to tempt both goals. 0xff is also a star. */
    static const int tempting[2][2] = {{0xff, 0x00}, {0x7f, 0x80}};
    size_t row_bytes = grid->cols * cell_bytes(grid->type);
    size_t gap_bytes = padding * cell_bytes(grid->type);
    size_t bytes = grid->rows * (row_bytes + gap_bytes) - gap_bytes; /* no rows have no gap */
    char *cells = guarded_place(&copy->cell_room, bytes, side);
    if (!cells)
        return false;
    for (size_t row = 0; row < grid->rows; row++) {
        char *to = cells + row * (row_bytes + gap_bytes);
        memcpy(to, grid_part(grid, row, 0, 1, grid->cols).cells, row_bytes);
        if (row + 1 < grid->rows)
            memset(to + row_bytes, tempting[grid->type != LODE_U8][row % 2], gap_bytes);
    }
    copy->grid = (lode_grid){cells, grid->type, grid->rows, grid->cols, grid->cols + padding};
    return true;
}

bool guarded_input_set(struct guarded_input *copy, const struct input *input, enum guard_side side,
                       size_t padding)
{
    copy->input = input_borrow(input->problem, &copy->grid, &copy->colours);
    return protect(copy, PROT_READ | PROT_WRITE) && copy_grid(copy, input->grids, side, padding) &&
           (!input->colours || copy_colours(copy, input, side)) && protect(copy, PROT_READ);
}

void guarded_input_free(struct guarded_input *copy)
{
    guarded_free(&copy->cell_room);
    guarded_free(&copy->colour_room);
}
