/* The shapes at which kernels go wrong: tiny, next to a vector or tile boundary, narrow, flat. */
#ifndef CHECK_SHAPES_H
#define CHECK_SHAPES_H

#include "lode.h"

#include <stdbool.h>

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

/* From the least work to the most. The quick list is shorter, and stops at smaller shapes. */
void shapes_list(lode_problem problem, bool quick, struct shape_list *list);

/* The rough cost of checking a shape, in Gold Mine cells. */
size_t shape_work(lode_problem problem, struct shape shape);

#endif
