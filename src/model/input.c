#include "input.h"

#include "cells.h"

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

bool input_allocate(struct input *input, lode_problem problem, lode_type type, size_t rows,
                    size_t cols, size_t count, struct error *error)
{
    *input = (struct input){.problem = problem, .count = count};
    bool fishing = problem == LODE_FISHING;
    size_t width = fishing ? 1 : cols;
    double wanted = (double)rows * (double)width * (double)(cell_bytes(type) + fishing);
    wanted *= (double)count;

    size_t colour_bytes = fishing ? round_up(rows, CACHE_LINE) : 0;
    size_t value_bytes = rows * width * cell_bytes(type);
    size_t case_bytes = colour_bytes + (fishing ? round_up(value_bytes, CACHE_LINE) : value_bytes);
    uint8_t *next = wanted < 0x1p56 ? map_cells(input, case_bytes * count) : NULL;
    if (fishing)
        input->fish = calloc(count, sizeof *input->fish);
    else
        input->grids = calloc(count, sizeof *input->grids);
    if (!next || (fishing ? !input->fish : !input->grids)) {
        input_free(input);
        return FAIL(error, "not enough memory for an input of %.0f MiB", wanted / 0x1p20);
    }
    for (size_t i = 0; i < count; i++, next += case_bytes) {
        if (fishing)
            input->fish[i] = (lode_fish){next, next + colour_bytes, type, rows};
        else
            input->grids[i] = (lode_grid){next, type, rows, cols, cols};
    }
    return true;
}

void input_free(struct input *input)
{
    if (input->mapping)
        munmap(input->mapping, input->mapping_bytes);
    free(input->grids);
    free(input->fish);
    *input = (struct input){0};
}

static size_t case_items(const struct input *input, size_t i)
{
    return input->problem == LODE_FISHING ? input->fish[i].count
                                          : input->grids[i].rows * input->grids[i].cols;
}

size_t input_items(const struct input *input)
{
    size_t items = 0;
    for (size_t i = 0; i < input->count; i++)
        items += case_items(input, i);
    return items;
}

size_t input_bytes(const struct input *input)
{
    size_t bytes = 0;
    for (size_t i = 0; i < input->count; i++) {
        size_t each = input->problem == LODE_FISHING ? 1 + cell_bytes(input->fish[i].type)
                                                     : cell_bytes(input->grids[i].type);
        bytes += case_items(input, i) * each;
    }
    return bytes;
}

lode_status input_solve(lode_solver *solver, const struct input *input, int64_t *scores)
{
    if (input->problem == LODE_GOLD)
        return input->count == 1 ? lode_gold(solver, input->grids, scores)
                                 : lode_gold_batch(solver, input->grids, input->count, scores);
    if (input->problem == LODE_STARRY)
        return input->count == 1 ? lode_starry(solver, input->grids, scores)
                                 : lode_starry_batch(solver, input->grids, input->count, scores);
    lode_status status = LODE_OK;
    for (size_t i = 0; i < input->count && status == LODE_OK; i++)
        status = lode_fishing(solver, &input->fish[i], &scores[i]);
    return status;
}
