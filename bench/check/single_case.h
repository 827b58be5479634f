/* Editing an input of one packed case, whatever its problem. Fish count as a grid of one row. */
#ifndef CHECK_SINGLE_CASE_H
#define CHECK_SINGLE_CASE_H

#include "input.h"

static inline lode_grid case_values(const struct input *input)
{
    if (input->problem != LODE_FISHING)
        return *input->grids;
    const lode_fish *fish = input->fish;
    return (lode_grid){fish->values, fish->type, 1, fish->count, fish->count};
}

/* False when out of memory. */
static inline bool case_allocate(struct input *input, lode_problem problem, lode_type type,
                                 size_t rows, size_t cols)
{
    struct error unused;
    return input_allocate(input, problem, type, problem == LODE_FISHING ? cols : rows, cols, 1,
                          &unused);
}

static inline void case_set(struct input *input, size_t index, int32_t value)
{
    lode_grid values = case_values(input);
    if (values.type == LODE_U8)
        ((uint8_t *)values.cells)[index] = (uint8_t)value;
    else if (values.type == LODE_I16)
        ((int16_t *)values.cells)[index] = (int16_t)value;
    else
        ((int32_t *)values.cells)[index] = value;
}

static inline uint8_t *case_colours(struct input *input)
{
    return (uint8_t *)input->fish->colours;
}

#endif
