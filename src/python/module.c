/*
 * lode._core. Its callers in lode/__init__.py pass NumPy arrays of the right dimensions, and any
 * arrays for the answers. Each function returns the score, unless it is of a batch.
 */
#include "call.h"

#include "float_mode.h"
#include "float_scores.h"

_Static_assert(sizeof(double) == sizeof(int64_t), "either kind of score fits the same room");

union score {
    int64_t whole;
    double real;
    float narrow; /* in a batch of float32 */
};

/* Room for answers, in an array that may be None. */
static bool open_output(PyObject *object, size_t entries, Py_buffer *view)
{
    if (object == Py_None)
        return true;
    return PyObject_GetBuffer(object, view, PyBUF_CONTIG) == 0 &&
           ((size_t)view->len == entries * sizeof(union score) ||
            PyErr_Format(PyExc_ValueError, "the array for the answers has another size"));
}

static bool read_threads(PyObject *object, int *threads)
{
    const Py_ssize_t count = PyNumber_AsSsize_t(object, NULL);
    *threads = count < 0 || count > INT_MAX ? -1 : (int)count;
    return count != -1 || !PyErr_Occurred();
}

/* ---- Grids and boards ---- */

struct grid_request {
    lode_problem problem;
    bool down, smallest;
    struct array array;
    Py_buffer scores, paths;
    size_t steps;
};

static lode_status solve_one(lode_solver *solver, lode_problem problem, const lode_grid *grid,
                             union score *score, size_t *path)
{
    if (problem == LODE_STARRY)
        return path ? lode_starry_path(solver, grid, &score->whole, path)
                    : lode_starry(solver, grid, &score->whole);
    if (cell_is_float(grid->type))
        return path ? lode_gold_float_path(solver, grid, &score->real, path)
                    : lode_gold_float(solver, grid, &score->real);
    return path ? lode_gold_path(solver, grid, &score->whole, path)
                : lode_gold(solver, grid, &score->whole);
}

/* A piece at a time, so that the list of grids takes little memory. */
static lode_status solve_batch(struct python_call *call, const struct grid_request *request)
{
    enum { PIECE = 1 << 16 };
    const struct array *array = &request->array;
    lode_grid *grids = malloc(min_size(array->count + 1, PIECE) * sizeof *grids);
    lode_status status = grids ? LODE_OK : LODE_ERROR_MEMORY;
    for (size_t first = 0; first < array->count && status == LODE_OK; first += PIECE) {
        const size_t count = min_size(array->count - first, PIECE);
        void *scores = (union score *)request->scores.buf + first;
        for (size_t i = 0; i < count; i++)
            grids[i] = array_grid(array, first + i);
        status = !python_call_go_on(call) ? LODE_CANCELLED
                 : request->problem == LODE_STARRY
                     ? lode_starry_batch(call->solver, grids, count, scores)
                 : cell_is_float(array->first.type)
                     ? lode_gold_float_batch(call->solver, grids, count, scores)
                     : lode_gold_batch(call->solver, grids, count, scores);
    }
    free(grids);
    return status;
}

static lode_status solve_all(struct python_call *call, const struct grid_request *request,
                             union score *only)
{
    union score *scores = request->scores.buf ? request->scores.buf : only;
    size_t *paths = request->paths.buf;
    lode_set_sweep(call->solver,
                   request->down != request->array.transposed ? LODE_SWEEP_DOWN : LODE_SWEEP_RIGHT);
    lode_set_goal(call->solver, request->smallest ? LODE_MIN : LODE_MAX);
    if (scores != only && !paths)
        return solve_batch(call, request);
    lode_status status = LODE_OK;
    for (size_t i = 0; i < request->array.count && status == LODE_OK; i++) {
        const lode_grid grid = array_grid(&request->array, i);
        status = python_call_go_on(call)
                     ? solve_one(call->solver, request->problem, &grid, &scores[i],
                                 paths ? paths + i * request->steps : NULL)
                     : LODE_CANCELLED;
    }
    return status;
}

/* NumPy would convert them in the caller's mode, which may flush tiny ones to zero. */
static void narrow_scores(union score *scores, size_t count)
{
    const float_mode mode = float_mode_reset();
    for (size_t i = 0; i < count; i++)
        scores[i] = (union score){.narrow = (float)scores[i].real};
    float_mode_restore(mode);
}

/* Replaces the exception with one that names the first such cell. */
static void name_invalid_cell(const struct grid_request *request)
{
    const struct array *array = &request->array;
    for (size_t line = 0; line < array->count * array->first.rows; line++) {
        const size_t index = line / array->first.rows, row = line % array->first.rows;
        const lode_grid grid = array_grid(array, index);
        for (size_t col = 0; col < grid.cols; col++) {
            const double cell = grid_value(&grid, row, col);
            if (!cell_is_invalid(cell, request->smallest))
                continue;
            PyErr_Clear();
            PyObject *element = array_element_name(array, "cells", index, row, col);
            if (element)
                PyErr_Format(PyExc_ValueError, "%U is %s; with goal=\"%s\" a wall is %s", element,
                             isnan(cell) ? "nan"
                             : cell < 0  ? "-inf"
                                         : "inf",
                             request->smallest ? "min" : "max", request->smallest ? "inf" : "-inf");
            Py_XDECREF(element);
            return;
        }
    }
}

static bool open_request(struct grid_request *request, PyObject *const *arguments)
{
    const bool gold = request->problem == LODE_GOLD;
    const char *name = gold ? "cells" : "board";
    const struct array *array = &request->array;
    if (!array_open(&request->array, arguments[0], name, gold ? TAKES_ANY_CELLS : TAKES_BYTES))
        return false;
    if (array->first.rows == 0 || array->first.cols == 0)
        return PyErr_Format(PyExc_ValueError, "%s must have at least one row and one column", name);
    if (array->count != 1 && arguments[1] == Py_None)
        return PyErr_Format(PyExc_ValueError, "a batch needs an array for its scores");
    request->steps = request->down != array->transposed ? array->first.rows : array->first.cols;
    return open_output(arguments[1], array->count, &request->scores) &&
           open_output(arguments[2], array->count * request->steps, &request->paths);
}

/* The arguments are the cells, the scores of a batch, the paths and the threads. */
static PyObject *solve_grids(struct grid_request *request, PyObject *const *arguments)
{
    const lode_grid *shape = &request->array.first;
    struct python_call call;
    union score score = {0};
    int threads = 0;
    bool good = read_threads(arguments[3], &threads) && open_request(request, arguments) &&
                python_call_begin(&call, threads, request->array.count * shape->rows * shape->cols);
    if (good) {
        const lode_status status = solve_all(&call, request, &score);
        good = python_call_end(&call, status);
        if (status == LODE_ERROR_VALUE)
            name_invalid_cell(request);
        if (good && shape->type == LODE_F32 && request->scores.buf)
            narrow_scores(request->scores.buf, request->array.count);
    }
    array_close(&request->array);
    PyBuffer_Release(&request->scores);
    PyBuffer_Release(&request->paths);
    if (!good)
        return NULL;
    return cell_is_float(shape->type) ? PyFloat_FromDouble(score.real)
                                      : PyLong_FromLongLong(score.whole);
}

static bool has_count(Py_ssize_t count, Py_ssize_t wanted)
{
    return count == wanted || PyErr_Format(PyExc_TypeError, "expected %zd arguments", wanted);
}

static PyObject *gold(PyObject *module, PyObject *const *arguments, Py_ssize_t count)
{
    (void)module;
    return has_count(count, 6)
               ? solve_grids(&(struct grid_request){LODE_GOLD, arguments[4] == Py_True,
                                                    .smallest = arguments[5] == Py_True},
                             arguments)
               : NULL;
}

static PyObject *starry(PyObject *module, PyObject *const *arguments, Py_ssize_t count)
{
    (void)module;
    return has_count(count, 4)
               ? solve_grids(&(struct grid_request){LODE_STARRY, .down = true}, arguments)
               : NULL;
}

/* ---- Fish ---- */

/* The arguments are the colours, the values, room for the fish caught and the threads. */
static PyObject *fishing(PyObject *module, PyObject *const *arguments, Py_ssize_t count)
{
    (void)module;
    struct array colours = {0}, values = {0};
    Py_buffer caught = {0};
    struct python_call call;
    int threads = 0;
    bool good = has_count(count, 4) && read_threads(arguments[3], &threads) &&
                array_open(&colours, arguments[0], "colours", TAKES_BYTES) &&
                array_open(&values, arguments[1], "values", TAKES_FISH_VALUES) &&
                (colours.first.cols == values.first.cols ||
                 PyErr_Format(PyExc_ValueError, "there are %zu colours and %zu values",
                              colours.first.cols, values.first.cols)) &&
                open_output(arguments[2], values.first.cols, &caught) &&
                python_call_begin(&call, threads, values.first.cols);
    const lode_fish fish = {colours.first.cells, values.first.cells, values.first.type,
                            values.first.cols};
    int64_t score = 0;
    size_t caught_count = 0;
    good = good && python_call_end(&call, caught.buf ? lode_fishing_path(call.solver, &fish, &score,
                                                                         caught.buf, &caught_count)
                                                     : lode_fishing(call.solver, &fish, &score));
    array_close(&colours);
    array_close(&values);
    PyBuffer_Release(&caught);
    return good ? Py_BuildValue("Ln", (long long)score, (Py_ssize_t)caught_count) : NULL;
}

static PyObject *version(PyObject *module, PyObject *unused)
{
    (void)module, (void)unused;
    return PyUnicode_FromString(lode_version());
}

#define FAST(function)                                                                             \
    {                                                                                              \
#function, (PyCFunction)(void (*)(void))(function), METH_FASTCALL, NULL                    \
    }

PyMODINIT_FUNC PyInit__core(void); /* NOLINT(bugprone-reserved-identifier): Python names it */
PyMODINIT_FUNC PyInit__core(void)
{
    static PyMethodDef methods[] = {
        FAST(gold), FAST(fishing), FAST(starry), {"version", version, METH_NOARGS, NULL}, {0}};
    static PyModuleDef module = {PyModuleDef_HEAD_INIT, .m_name = "lode._core", .m_size = -1,
                                 .m_methods = methods};
    return PyModule_Create(&module);
}
