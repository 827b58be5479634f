/* .npy files as each problem, whole and as a slab. */
#include "reader.h"

#include "cells.h"
#include "npy.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

/* The last case's lower right part has the same cells as a slab as in the whole array. */
static void check_slab(const char *path, const struct input *whole)
{
    struct npy_file file;
    struct error error;
    REQUIRE(npy_open(&file, path, &gold_problem, &error));
    const lode_grid *grid = &whole->grids[whole->count - 1];
    struct npy_slab slab = {.first = whole->count - 1,
                            .count = 1,
                            .top = grid->rows / 2,
                            .left = grid->cols / 3,
                            .rows = grid->rows - grid->rows / 2,
                            .cols = grid->cols - grid->cols / 3,
                            .decimals = whole->decimals};
    if (cell_is_float(grid->type))
        slab.floats = KEEPS_FLOATS;
    struct input part;
    REQUIRE(npy_read_slab(&file, slab, 0, &part, &(struct scale_advice){0}, &error));
    for (size_t row = 0; row < slab.rows; row++) {
        for (size_t col = 0; col < slab.cols; col++) {
            const double read = grid_value(part.grids, row, col);
            const double expected = grid_value(grid, slab.top + row, slab.left + col);
            REQUIRE(read == expected || (isnan(read) && isnan(expected)));
        }
    }
    input_free(&part);
    npy_close(&file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < NPY_MAGIC_BYTES || memcmp(data, NPY_MAGIC, NPY_MAGIC_BYTES) != 0)
        return 0;
    for (const struct problem *const *problem = problems; *problem; problem++)
        check_reader(data, size, *problem, &(struct read_options){0});
    check_reader(data, size, &gold_problem, &(struct read_options){.scale = 1000});
    check_reader(data, size, &gold_problem, &(struct read_options){.auto_scale = true});

    struct memory_file file = memory_file_of(data, size, false);
    struct input whole;
    struct error error;
    if (input_read(file.path, &gold_problem, &(struct read_options){0}, &whole, &error))
        check_slab(file.path, &whole);
    input_free(&whole);
    close(file.descriptor);
    return 0;
}
