#include "shapes.h"

#include <stdlib.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static void add(struct shape_list *list, size_t steps, size_t width)
{
    if (list->count == MAX_SHAPES)
        abort(); /* the tables below have outgrown the list */
    list->shapes[list->count++] = (struct shape){steps, width};
}

static void add_small_grids(struct shape_list *list, size_t side)
{
    for (size_t steps = 1; steps <= side; steps++) {
        for (size_t width = 1; width <= side; width++)
            add(list, steps, width);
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
                add(list, side, few[j]);
                add(list, few[j], side);
            }
            for (size_t j = 0; j < COUNT(boundaries); j += quick || costly ? 3 : 1)
                add(list, boundaries[j] - 1 + (side + j) % 3, side);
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
            add(list, side, narrow[turn % COUNT(narrow)]);
            add(list, flat[turn % COUNT(flat)], side);
        }
    }
    add(list, 200003, 3);
    add(list, 3, 200003);
}

/* Deep and wide at once: 257 steps of 255 fill an unsigned 16-bit lane, 129 a signed one. */
static void add_deep_grids(struct shape_list *list)
{
    static const struct shape deep[] = {
        {119, 119}, {120, 130}, {130, 300}, {258, 70},   {259, 300},   {300, 530},
        {520, 140}, {520, 520}, {700, 40},  {270, 2100}, {1025, 1023}, {300, 9000},
    };
    for (size_t i = 0; i < COUNT(deep); i++)
        add(list, deep[i].steps, deep[i].width);
}

/* The least that are swept right as a pipeline, and down in skewed passes. */
static void add_streamed_grids(struct shape_list *list)
{
    for (size_t i = 0; i < 8; i++)
        add(list, 512 + 3 * i * i, 2049 + i);
    add(list, 1030, 2100);
    add(list, 2100, 1030);
}

/* Boards tall enough for two rounds of bounds in tiny blocks, and cheap enough to be many. */
static void add_bounded_boards(struct shape_list *list, bool quick)
{
    for (size_t i = 0; i < (quick ? 12 : 72); i++)
        add(list, 50 + i * 7 % 47, 1 + i * 5 % (quick ? 23 : 61));
}

static void add_fish(struct shape_list *list, bool quick)
{
    for (size_t count = 1; count <= (quick ? 70 : 260); count++)
        add(list, count, 1);
    for (size_t boundary = 128; boundary <= 1 << 18; boundary *= 2) {
        for (size_t count = boundary - 1; count <= boundary + 1; count++)
            add(list, count, 1);
        add(list, boundary * 3 / 2 + 37, 1);
    }
    add(list, 1200001, 1);
}

size_t shape_work(lode_problem problem, struct shape shape)
{
    if (problem != LODE_STARRY)
        return shape.steps * shape.width;
    /* A board has up to one multiplier for each row, and even a narrow one fills a vector. */
    return shape.steps * (shape.width + 16) * (1 + shape.steps / 4);
}

static int compare_shapes(const void *left, const void *right, void *problem)
{
    const struct shape *a = left;
    const struct shape *b = right;
    size_t work_a = shape_work(*(lode_problem *)problem, *a);
    size_t work_b = shape_work(*(lode_problem *)problem, *b);
    if (work_a != work_b)
        return work_a < work_b ? -1 : 1;
    return (a->steps > b->steps) - (a->steps < b->steps);
}

void shapes_list(lode_problem problem, bool quick, struct shape_list *list)
{
    list->count = 0;
    if (problem == LODE_FISHING) {
        add_fish(list, quick);
    } else {
        add_small_grids(list, quick ? 5 : 12);
        add_boundary_grids(list, quick, problem == LODE_STARRY);
        add_long_grids(list);
        add_deep_grids(list);
        if (problem == LODE_GOLD)
            add_streamed_grids(list);
        else
            add_bounded_boards(list, quick);
    }
    qsort_r(list->shapes, list->count, sizeof *list->shapes, compare_shapes, &problem);
    size_t most_work = quick ? 80000 : problem == LODE_STARRY ? 1500000 : 3000000;
    while (shape_work(problem, list->shapes[list->count - 1]) > most_work)
        list->count--;
}
