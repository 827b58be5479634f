/* The shapes at which kernels go wrong: tiny, next to a vector or tile boundary, narrow, flat. */
#ifndef CHECK_SHAPES_H
#define CHECK_SHAPES_H

#include <stdbool.h>
#include <stddef.h>

/* Measured along the sweep, so rows x cols when swept down. Fishing has `steps` fish. */
struct shape {
    size_t steps;
    size_t width;
};

enum { MAX_SHAPES = 1024 };

struct shape_list {
    size_t count;
    struct shape shapes[MAX_SHAPES];
};

size_t shape_cells(struct shape shape);

void shapes_add(struct shape_list *list, size_t steps, size_t width);

/* What any kernel that sweeps a grid should meet; and fewer of them, for a slow reference. */
void shapes_add_grids(struct shape_list *list, bool quick);
void shapes_add_costly_grids(struct shape_list *list, bool quick);

#endif
