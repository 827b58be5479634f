/* NumPy's .npy files, whole or a slab at a time. */
#ifndef IO_NPY_H
#define IO_NPY_H

#include "decimal.h"
#include "io.h"

#include <sys/stat.h>

#define NPY_MAGIC "\x93NUMPY"
enum { NPY_MAGIC_BYTES = 6 };

struct npy_header {
    char kind;      /* 'b', 'i', 'u' or 'f' */
    size_t bytes;   /* of one element: 1, 2, 4 or 8, or 16 for a long double */
    bool swapped;   /* the byte order is not this machine's */
    bool fortran;   /* the first index varies fastest */
    int dimensions; /* 2, or 3 for a batch */
    size_t count;   /* of cases */
    size_t rows;    /* Fishing: the number of fish */
    size_t cols;    /* Fishing: 2 */
    size_t data_offset, data_bytes;
};

struct npy_file {
    const char *name;
    int descriptor;
    struct stat status; /* when it was opened */
    const struct problem *problem;
    struct npy_header header;
};

/* Opens a regular file and checks its header and length, without touching the data. */
bool npy_open(struct npy_file *file, const char *path, const struct problem *problem,
              struct error *error);

/* Harmless after a failed open. */
void npy_close(struct npy_file *file);

/* Fails if the array may be an image, unless the options trust it. */
bool npy_check_shape(const struct npy_file *file, const struct read_options *options,
                     struct error *error);

/* A part of each of some cases. For Fishing only `top` and `rows` count: a range of fish. */
struct npy_slab {
    size_t first, count;
    size_t top, left, rows, cols;
    /*
     * The fewest decimals that the result has. Slabs of floats may need different numbers: read
     * those that have fewer than the most again, with that number here.
     */
    int decimals;
    /*
     * Floats that are no short decimals can be kept as they are. A read that TRIES_DECIMALS stops
     * at the first, with advice that a scale is needed.
     */
    enum { NEEDS_DECIMALS, TRIES_DECIMALS, KEEPS_FLOATS } floats;
};

/* The type that keeps the file's floats: LODE_F32 for halves, and LODE_F64 for long doubles. */
static inline lode_type npy_float_type(const struct npy_header *header)
{
    return header->bytes <= sizeof(float) ? LODE_F32 : LODE_F64;
}

/*
 * Copies a slab into the narrowest cells that hold it, reading no other part of the file. It lies
 * within the array, and only a range of fish may be empty. Messages give the whole array's indices.
 */
bool npy_read_slab(const struct npy_file *file, struct npy_slab slab, uint64_t scale,
                   struct input *input, struct scale_advice *advice, struct error *error);

#endif
