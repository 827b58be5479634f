#include "shapes.h"

#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

size_t shape_cells(struct shape shape)
{
    return shape.steps * shape.width;
}

void shapes_add(struct shape_list *list, size_t steps, size_t width)
{
    if (list->count == MAX_SHAPES)
        abort(); /* the tables have outgrown the list */
    list->shapes[list->count++] = (struct shape){steps, width};
}

static void add_small_grids(struct shape_list *list, size_t side)
{
    for (size_t steps = 1; steps <= side; steps++) {
        for (size_t width = 1; width <= side; width++)
            shapes_add(list, steps, width);
    }
}

/* Vectors hold 4 to 64 cells and passes take up to 64 steps; blocks are small multiples of both. */
static void add_boundary_grids(struct shape_list *list, bool quick, bool costly)
{
    static const size_t boundaries[] = {16, 32, 48, 64, 96, 128, 192, 256};
    static const size_t few[] = {1, 2, 3, 7, 8, 9};
    for (size_t i = 0; i < COUNT(boundaries); i++) {
        for (size_t side = boundaries[i] - 1; side <= boundaries[i] + 1; side++) {
            for (size_t j = side % 2; j < COUNT(few); j += quick ? 4 : 1) {
                shapes_add(list, side, few[j]);
                shapes_add(list, few[j], side);
            }
            for (size_t j = 0; j < COUNT(boundaries); j += quick || costly ? 3 : 1)
                shapes_add(list, boundaries[j] - 1 + (side + j) % 3, side);
        }
    }
}

/* Real tiles are thousands of cells wide, and checkpoints and chunks thousands of steps long. */
static void add_long_grids(struct shape_list *list)
{
    static const size_t narrow[] = {1, 2, 5, 16, 33, 64, 70};
    static const size_t flat[] = {1, 9, 17, 34, 66, 130};
    size_t turn = 0;
    for (size_t boundary = 512; boundary <= 32768; boundary *= 2) {
        for (size_t side = boundary - 1; side <= boundary + 1; side++, turn++) {
            shapes_add(list, side, narrow[turn % COUNT(narrow)]);
            shapes_add(list, flat[turn % COUNT(flat)], side);
        }
    }
    shapes_add(list, 200003, 3);
    shapes_add(list, 3, 200003);
}

/* Deep and wide at once: 257 steps of 255 fill an unsigned 16-bit lane, 129 a signed one. */
static void add_deep_grids(struct shape_list *list)
{
    static const struct shape deep[] = {
        {119, 119}, {120, 130}, {130, 300}, {258, 70},   {259, 300},   {300, 530},
        {520, 140}, {520, 520}, {700, 40},  {270, 2100}, {1025, 1023}, {300, 9000},
    };
    for (size_t i = 0; i < COUNT(deep); i++)
        shapes_add(list, deep[i].steps, deep[i].width);
}

static void add_grids(struct shape_list *list, bool quick, bool costly)
{
    add_small_grids(list, quick ? 5 : 12);
    add_boundary_grids(list, quick, costly);
    add_long_grids(list);
    add_deep_grids(list);
}

void shapes_add_grids(struct shape_list *list, bool quick)
{
    add_grids(list, quick, false);
}

void shapes_add_costly_grids(struct shape_list *list, bool quick)
{
    add_grids(list, quick, true);
}
