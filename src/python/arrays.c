#include "arrays.h"

#include "variant.h"

#include <math.h>

/* The buffer protocol's codes for numbers, with their C types and NumPy's kinds. */
#define FOR_EACH_CODE(ROW)                                                                         \
    ROW('?', uint8_t, 'u')                                                                         \
    ROW('B', uint8_t, 'u')                                                                         \
    ROW('b', int8_t, 'i')                                                                          \
    ROW('H', unsigned short, 'u')                                                                  \
    ROW('h', short, 'i')                                                                           \
    ROW('I', unsigned, 'u')                                                                        \
    ROW('i', int, 'i')                                                                             \
    ROW('L', unsigned long, 'u')                                                                   \
    ROW('l', long, 'i')                                                                            \
    ROW('Q', unsigned long long, 'u')                                                              \
    ROW('q', long long, 'i')                                                                       \
    ROW('f', float, 'f')                                                                           \
    ROW('d', double, 'f')

struct axis {
    size_t size;
    ptrdiff_t stride; /* in bytes */
};

struct source {
    const char *cells;
    char code, kind;
    size_t bytes;
    struct axis grids, rows, cols;
};

static struct axis axis_from_end(const Py_buffer *view, int place)
{
    const int axis = view->ndim - place;
    return axis < 0 ? (struct axis){1, 0}
                    : (struct axis){(size_t)view->shape[axis], view->strides[axis]};
}

/* NumPy marks an array that is not aligned with '=' or '^', and may name the native byte order. */
static bool describe(const Py_buffer *view, struct source *source)
{
    const char *format = view->format + strspn(view->format, PY_LITTLE_ENDIAN ? "@=^<" : "@=^>!");
    *source = (struct source){view->buf,
                              *format,
                              .bytes = (size_t)view->itemsize,
                              axis_from_end(view, 3),
                              axis_from_end(view, 2),
                              axis_from_end(view, 1)};
#define MATCH_CODE(its_code, c_type, its_kind)                                                     \
    if (*format == (its_code) && !format[1] && source->bytes == sizeof(c_type))                    \
        source->kind = (its_kind);
    FOR_EACH_CODE(MATCH_CODE)
    return source->kind && view->ndim <= 3;
}

/* The source's own type if the call takes it. */
static bool finds_own_type(const struct source *source, enum taken taken, lode_type *type)
{
    for (lode_type own = LODE_U8; (int)own < TYPE_COUNT; own++) {
        if (cell_types[own].kind == source->kind && cell_bytes(own) == source->bytes &&
            (taken == TAKES_ANY_CELLS || own == LODE_U8 ||
             (own == LODE_I32 && taken == TAKES_FISH_VALUES))) {
            *type = own;
            return true;
        }
    }
    *type = taken == TAKES_BYTES ? LODE_U8 : LODE_I32;
    return false;
}

/* The stride of an axis of one cell means nothing. */
static bool is_row_major(const struct source *source)
{
    const ptrdiff_t bytes = (ptrdiff_t)source->bytes;
    const uintptr_t offsets = (uintptr_t)source->cells | (uintptr_t)source->grids.stride |
                              (source->rows.size > 1 ? (uintptr_t)source->rows.stride : 0);
    return offsets % source->bytes == 0 &&
           (source->cols.size == 1 || source->cols.stride == bytes) &&
           (source->rows.size == 1 || source->rows.stride >= (ptrdiff_t)source->cols.size * bytes);
}

/* ---- Copying ---- */

/* A double is exact for every element that fits, and keeps the others out of range. */
SPECIALISED double element_at(const char *place, char code)
{
#define READ_CODE(its_code, c_type, kind)                                                          \
    if (code == (its_code)) {                                                                      \
        c_type element;                                                                            \
        memcpy(&element, place, sizeof element);                                                   \
        return (double)element;                                                                    \
    }
    FOR_EACH_CODE(READ_CODE)
    return NAN;
}

static inline bool fits(double value, lode_type type)
{
    return cell_is_float(type) ||
           (value >= cell_lowest(type) && value <= cell_highest(type) && value == (int32_t)value);
}

/* Returns how many cells it has copied, which stops short of one that does not fit. */
SPECIALISED size_t copy_cells(const char *from, struct axis cols, char code, void *to,
                              lode_type type)
{
    for (size_t col = 0; col < cols.size; col++, from += cols.stride) {
        const double value = element_at(from, code);
        if (!fits(value, type))
            return col;
        cell_set(to, type, col, value);
    }
    return cols.size;
}

/* NumPy's usual integers, in a loop that vectorises. */
static bool narrow_int64(const int64_t *from, size_t count, int32_t *to)
{
    uint64_t outside = 0;
    for (size_t i = 0; i < count; i++) {
        to[i] = (int32_t)from[i];
        outside |= (uint64_t)from[i] - (uint64_t)INT32_MIN;
    }
    return outside >> 32 == 0;
}

static size_t copy_row(const struct source *source, const char *from, void *to, lode_type type)
{
    const struct axis cols = source->cols;
    if (source->kind == 'i' && source->bytes == sizeof(int64_t) && cols.stride == sizeof(int64_t) &&
        (uintptr_t)from % sizeof(int64_t) == 0 && type == LODE_I32 &&
        narrow_int64((const void *)from, cols.size, to))
        return cols.size;
#define COPY_CODE(code_of_row, ...)                                                                \
    if (source->code == (code_of_row))                                                             \
        return copy_cells(from, cols, (code_of_row), to, type);
    FOR_EACH_CODE(COPY_CODE)
    return 0;
}

static const char *row_of(const struct source *source, size_t line)
{
    return source->cells + (ptrdiff_t)(line / source->rows.size) * source->grids.stride +
           (ptrdiff_t)(line % source->rows.size) * source->rows.stride;
}

static bool refuse(const struct array *array, const struct source *source, const char *name,
                   size_t line, size_t col)
{
    const lode_type type = array->first.type;
    const double value =
        element_at(row_of(source, line) + (ptrdiff_t)col * source->cols.stride, source->code);
    PyObject *element =
        array_element_name(array, name, line / source->rows.size, line % source->rows.size, col);
    if (element && value != floor(value))
        PyErr_Format(PyExc_ValueError, "%U is not a whole number", element);
    else if (element)
        PyErr_Format(PyExc_OverflowError, "%U is out of range: it must be from %d to %d", element,
                     (int)cell_lowest(type), (int)cell_highest(type));
    Py_XDECREF(element);
    return false;
}

static bool copy(struct array *array, const struct source *source, const char *name)
{
    const lode_type type = array->first.type;
    const size_t lines = source->grids.size * source->rows.size, cols = source->cols.size;
    char *to = array->copy = lines * cols <= PY_SSIZE_T_MAX / cell_bytes(type)
                                 ? PyMem_Malloc(lines * cols * cell_bytes(type))
                                 : NULL;
    if (!to)
        return PyErr_NoMemory();
    array->first.cells = to, array->first.stride = cols;
    array->pitch = (ptrdiff_t)(source->rows.size * cols * cell_bytes(type));
    PyThreadState *thread = lines * cols >= LEAST_CELLS_WITHOUT_GIL ? PyEval_SaveThread() : NULL;
    size_t line = 0, copied = cols;
    for (; line < lines && copied == cols; line++, to += cols * cell_bytes(type))
        copied = copy_row(source, row_of(source, line), to, type);
    if (thread)
        PyEval_RestoreThread(thread);
    return copied == cols || refuse(array, source, name, line - 1, copied);
}

bool array_open(struct array *array, PyObject *object, const char *name, enum taken taken)
{
    *array = (struct array){0};
    struct source source;
    if (PyObject_GetBuffer(object, &array->view, PyBUF_RECORDS_RO) != 0)
        return false;
    if (!describe(&array->view, &source))
        return PyErr_Format(PyExc_TypeError, "%s must hold real numbers", name);
    /* Gold Mine can as well take the transpose, and sweep it the other way. */
    array->transposed = taken == TAKES_ANY_CELLS && source.rows.size > 1 && source.cols.size > 1 &&
                        labs(source.rows.stride) < labs(source.cols.stride);
    if (array->transposed) {
        const struct axis rows = source.rows;
        source.rows = source.cols, source.cols = rows;
    }
    lode_type type;
    const bool in_place = finds_own_type(&source, taken, &type) && is_row_major(&source);
    array->first = (lode_grid){source.cells, type, source.rows.size, source.cols.size,
                               source.rows.size > 1 ? cells_in((size_t)source.rows.stride, type)
                                                    : source.cols.size};
    array->count = source.grids.size, array->pitch = source.grids.stride;
    return in_place || copy(array, &source, name);
}

void array_close(struct array *array)
{
    PyMem_Free(array->copy);
    PyBuffer_Release(&array->view);
}

PyObject *array_element_name(const struct array *array, const char *name, size_t index, size_t row,
                             size_t col)
{
    const size_t first = array->transposed ? col : row, second = array->transposed ? row : col;
    if (array->view.ndim == 1)
        return PyUnicode_FromFormat("%s[%zu]", name, second);
    return array->view.ndim == 2
               ? PyUnicode_FromFormat("%s[%zu, %zu]", name, first, second)
               : PyUnicode_FromFormat("%s[%zu, %zu, %zu]", name, index, first, second);
}
