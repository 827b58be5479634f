#include "input.h"

#include "cells.h"
#include "mapped_file.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20, CACHE_LINE = 64 };

/* Maps `bytes` for the input, and returns them aligned to a huge page if they can fill one. */
static uint8_t *map_cells(struct input *input, size_t bytes)
{
    size_t slack = bytes >= HUGE_PAGE ? 2 * (size_t)HUGE_PAGE : 1;
    void *mapping =
        mmap(NULL, bytes + slack, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED)
        return NULL;
    input->mapping = mapping;
    input->mapping_bytes = bytes + slack;
    if (bytes < HUGE_PAGE)
        return mapping;
    madvise(mapping, bytes + slack, MADV_HUGEPAGE); /* only a hint */
    return (uint8_t *)mapping + -(uintptr_t)mapping % HUGE_PAGE;
}

size_t item_bytes(const struct problem *problem, lode_type type)
{
    return cell_bytes(type) + problem->has_colours;
}

bool input_allocate(struct input *input, const struct problem *problem, lode_type type, size_t rows,
                    size_t cols, size_t count, struct error *error)
{
    *input = (struct input){.problem = problem, .count = count};
    double wanted = (double)rows * (double)cols * (double)item_bytes(problem, type) * (double)count;
    size_t unit = problem->has_colours ? CACHE_LINE : 1;
    size_t colour_bytes = problem->has_colours ? round_up(rows, unit) : 0;
    size_t case_bytes = colour_bytes + round_up(rows * cols * cell_bytes(type), unit);
    uint8_t *next = wanted < 0x1p56 ? map_cells(input, case_bytes * count) : NULL;
    input->grids = calloc(count, sizeof *input->grids);
    input->colours = problem->has_colours ? calloc(count, sizeof *input->colours) : NULL;
    if (!next || !input->grids || (problem->has_colours && !input->colours)) {
        input_free(input);
        return FAIL(error, "not enough memory for an input of %.0f MiB", wanted / 0x1p20);
    }
    for (size_t i = 0; i < count; i++, next += case_bytes) {
        input->grids[i] = (lode_grid){next + colour_bytes, type, rows, cols, cols};
        if (input->colours)
            input->colours[i] = next;
    }
    return true;
}

void input_free(struct input *input)
{
    if (input->mapping)
        munmap(input->mapping, input->mapping_bytes);
    mapped_file_close(input->file);
    free(input->grids);
    free(input->colours);
    *input = (struct input){0};
}

size_t input_items(const struct input *input)
{
    size_t items = 0;
    for (size_t i = 0; i < input->count; i++)
        items += input->grids[i].rows * input->grids[i].cols;
    return items;
}

size_t input_bytes(const struct input *input)
{
    size_t bytes = 0;
    for (const lode_grid *grid = input->grids; grid < input->grids + input->count; grid++)
        bytes += grid->rows * grid->cols * item_bytes(input->problem, grid->type);
    return bytes;
}

void input_set(struct input *input, size_t index, double value)
{
    cell_set((void *)input->grids->cells, input->grids->type, index, value);
}
