/* From the buffer of a Python array to cells that liblode reads. */
#ifndef PYTHON_ARRAYS_H
#define PYTHON_ARRAYS_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "cells.h"

/* Smaller inputs take less time than it can take to get the GIL back. */
enum { LEAST_CELLS_WITHOUT_GIL = 1 << 12 };

/* The cell types that a call takes. Others are converted to the widest whole one. */
enum taken { TAKES_BYTES, TAKES_FISH_VALUES, TAKES_ANY_CELLS };

/* `count` grids of one shape. A list is one grid of one row. */
struct array {
    Py_buffer view;
    void *copy; /* NULL where the cells are read as they lie */
    lode_grid first;
    size_t count;
    ptrdiff_t pitch; /* in bytes, from one grid to the next */
    bool transposed; /* the grids' rows are the array's columns; only with TAKES_ANY_CELLS */
};

/*
 * Takes an array of up to three dimensions, in this machine's byte order. Messages call it `name`.
 * False with an exception set. Either way it needs array_close().
 */
bool array_open(struct array *array, PyObject *object, const char *name, enum taken taken);
void array_close(struct array *array);

static inline lode_grid array_grid(const struct array *array, size_t index)
{
    lode_grid grid = array->first;
    grid.cells = (const char *)grid.cells + (ptrdiff_t)index * array->pitch;
    return grid;
}

/* Such as "cells[2, 5]", for a place in one of the grids. NULL with an exception set. */
PyObject *array_element_name(const struct array *array, const char *name, size_t index, size_t row,
                             size_t col);

#endif
