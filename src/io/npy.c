/*
 * Opening .npy files. An array that already has a cell type's layout is mapped where it lies;
 * any other is converted as one slab. A pipe is first copied to a file in memory.
 */
#include "readers.h"

#include "ambiguity.h"
#include "cells.h"
#include "mapped_file.h"
#include "store.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Reads a pipe into its copy, and stops if it is too long. */
static bool spool(struct byte_source *source, const struct npy_header *header)
{
    if (!fits_in_memory(header->data_bytes))
        return FAIL_IN(source, "shape: not enough memory for the %zu bytes that it promises",
                       header->data_bytes);
    do {
        source->next = source->end;
        source_found_data(source);
    } while (source->taken <= header->data_offset + header->data_bytes && source_fill(source, 1));
    if (!source_check(source))
        return false;
    source_rewind(source);
    return true;
}

/* Checks the header and the length. The file borrows the source's descriptor. */
static bool open_array(struct npy_file *file, struct byte_source *source,
                       const struct problem *problem)
{
    struct npy_header header = {0};
    source_keep(source);
    if (!npy_read_header(source, problem, &header) || (!source->regular && !spool(source, &header)))
        return false;
    size_t held = source->size > header.data_offset ? source->size - header.data_offset : 0;
    if (held < header.data_bytes)
        return FAIL_IN(
            source,
            "data: the file is truncated: the shape needs %zu bytes, and %zu follow the header",
            header.data_bytes, held);
    if (held > header.data_bytes)
        return FAIL_IN(source, "data: more than the %zu bytes of one array follow the header",
                       header.data_bytes);
    *file = (struct npy_file){source->name, source->descriptor, source->status, problem, header};
    return true;
}

bool npy_open(struct npy_file *file, const char *path, const struct problem *problem,
              struct error *error)
{
    *file = (struct npy_file){.descriptor = -1};
    struct byte_source source;
    if (!source_open(&source, path, error))
        return false;
    bool good = source.regular ? open_array(file, &source, problem)
                               : FAIL_IN(&source, "not a regular file");
    if (!good)
        source_close(&source);
    return good;
}

void npy_close(struct npy_file *file)
{
    if (file->descriptor >= 0)
        close(file->descriptor);
    file->descriptor = -1;
}

/* Whether the solvers can read the array as it lies, and as which type. */
static bool is_mappable(const struct npy_file *file, lode_type *type)
{
    const struct npy_header *header = &file->header;
    *type = LODE_U8;
    while ((int)*type < TYPE_COUNT &&
           (cell_types[*type].kind != header->kind || cell_bytes(*type) != header->bytes))
        ++*type;
    return (int)*type < TYPE_COUNT && problem_takes(file->problem, *type) &&
           !file->problem->has_colours && !header->fortran && !header->swapped &&
           header->data_offset % header->bytes == 0;
}

bool npy_check_shape(const struct npy_file *file, const struct read_options *options,
                     struct error *error)
{
    const struct npy_header *header = &file->header;
    return trusts_columns(options) ||
           check_not_image(file->problem, header->count, header->rows, header->cols, error) ||
           FAIL(error, "%s: %s", file->name, error->text);
}

static bool map_array(struct byte_source *source, const struct npy_header *header, lode_type type,
                      struct input *input)
{
    /* One call maps cached pages far faster than faults do. A file beyond memory has to stream. */
    input->file = mapped_file_open(source->name, source->descriptor, &source->status,
                                   fits_in_memory(source->size));
    if (!input->file)
        return FAIL_IN(source, "data: cannot map %zu bytes into memory: %s", source->size,
                       strerror(errno));
    if (!input_add_cases(input, header->count, header->rows, header->cols))
        return FAIL_IN(source, "shape: not enough memory for so many cases");
    input_place_cells(input, input->file->bytes + header->data_offset, type);
    return true;
}

/*
 * For --scale auto: the scale that the array's first corner needs, or 0. None finer can fit the
 * whole, and this one mostly does, which saves the pass that would find it.
 */
static uint64_t likely_scale(const struct npy_file *file)
{
    enum { SIDE = 256 };
    struct npy_slab corner = {.count = 1,
                              .rows = min_size(file->header.rows, SIDE),
                              .cols = min_size(file->header.cols, SIDE)};
    struct input input;
    struct scale_advice advice;
    npy_read_slab(file, corner, 0, &input, &advice, &(struct error){""});
    input_free(&input);
    return advice.needed ? advice.finest : 0;
}

bool npy_read(struct byte_source *source, const struct read_options *options, struct input *input)
{
    struct npy_file file;
    if (!open_array(&file, source, input->problem) ||
        !npy_check_shape(&file, options, source->error))
        return false;
    const struct npy_header *header = &file.header;
    struct npy_slab whole = {.count = header->count, .rows = header->rows, .cols = header->cols};
    lode_type type = LODE_U8;
    uint64_t scale = options->auto_scale ? likely_scale(&file) : options->scale;
    /* Floats that stand for short decimals are summed exactly, as the same numbers in text are. */
    if (header->kind == 'f' && !(options->keeps_floats && takes_floats(input->problem, options))) {
        whole.floats = takes_floats(input->problem, options) ? TRIES_DECIMALS : NEEDS_DECIMALS;
        const bool good = npy_read_slab(&file, whole, scale, input, &source->advice, source->error);
        if (good || whole.floats == NEEDS_DECIMALS || !source->advice.needed)
            return good;
        *input = (struct input){.problem = file.problem};
        source->advice.needed = false;
    }
    whole.floats = header->kind == 'f' ? KEEPS_FLOATS : NEEDS_DECIMALS;
    return is_mappable(&file, &type)
               ? map_array(source, header, type, input)
               : npy_read_slab(&file, whole, scale, input, &source->advice, source->error);
}
