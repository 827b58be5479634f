/*
 * Opening .npy files. An array that already has a cell type's layout is mapped where it lies;
 * any other is converted as one slab. A pipe is first copied to a file in memory.
 */
#include "npy.h"

#include "cells.h"
#include "readers.h"
#include "store.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static bool check_length(const struct npy_file *file, uint64_t held, struct error *error)
{
    uint64_t promised = file->header.data_bytes;
    if (held < promised)
        return FAIL(error,
                    "%s: data: the file is truncated: the shape needs %" PRIu64
                    " bytes, and %" PRIu64 " follow the header",
                    file->name, promised, held);
    return held == promised ||
           FAIL(error, "%s: data: more than the %" PRIu64 " bytes of one array follow the header",
                file->name, promised);
}

static bool spool(struct source *source, struct npy_file *file, struct error *error)
{
    uint64_t promised = file->header.data_bytes;
    if (!fits_in_memory(promised))
        return FAIL(error,
                    "%s: shape: not enough memory for the %" PRIu64 " bytes that it promises",
                    file->name, promised);
    file->header.data_offset = 0;
    file->descriptor = memfd_create("npy", MFD_CLOEXEC);
    if (file->descriptor < 0)
        return FAIL(error, "%s: data: cannot hold it: %s", file->name, strerror(errno));
    uint64_t held = 0;
    for (size_t ready; held <= promised && (ready = source_fill(source, 1)) > 0;) {
        ssize_t written = write(file->descriptor, source->next, ready);
        if (written < 0)
            return FAIL(error, "%s: data: cannot hold it: %s", file->name, strerror(errno));
        source->next += written;
        held += (uint64_t)written;
    }
    return check_length(file, held, error);
}

static bool open_source(struct npy_file *file, struct source *source, const struct problem *problem,
                        struct error *error)
{
    *file = (struct npy_file){.name = source->name, .descriptor = -1, .problem = problem};
    if (!npy_read_header(source, problem, &file->header, error))
        return false;
    if (!source->regular)
        return spool(source, file, error);
    file->descriptor = source->descriptor;
    source->descriptor = -1;
    uint64_t offset = file->header.data_offset;
    return check_length(file, source->size > offset ? source->size - offset : 0, error);
}

bool npy_open(struct npy_file *file, const char *path, const struct problem *problem,
              struct error *error)
{
    *file = (struct npy_file){.descriptor = -1};
    struct source source;
    if (!source_open(&source, path, error))
        return false;
    bool good = source.regular ? open_source(file, &source, problem, error)
                               : FAIL(error, "%s: not a regular file", source.name);
    source_close(&source);
    if (!good)
        npy_close(file);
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
    if (file->problem->has_colours || header->fortran || header->swapped ||
        header->data_offset % header->bytes != 0)
        return false;
    if (header->bytes == 1) {
        *type = LODE_U8;
        return header->kind == 'u';
    }
    *type = header->bytes == 2 ? LODE_I16 : LODE_I32;
    return problem_takes(file->problem, *type) && header->kind == 'i' && header->bytes <= 4;
}

static bool map_array(const struct npy_file *file, lode_type type, struct input *input,
                      struct error *error)
{
    const struct npy_header *header = &file->header;
    size_t bytes = header->data_offset + header->data_bytes;
    /* One call maps cached pages far faster than faults do. A file beyond memory has to stream. */
    int flags = MAP_PRIVATE | (fits_in_memory(bytes) ? MAP_POPULATE : 0);
    uint8_t *mapping = mmap(NULL, bytes, PROT_READ, flags, file->descriptor, 0);
    if (mapping == MAP_FAILED)
        return FAIL(error, "%s: data: cannot map %zu bytes into memory: %s", file->name, bytes,
                    strerror(errno));
    input->mapping = mapping;
    input->mapping_bytes = bytes;
    const uint8_t *cells = mapping + header->data_offset;
    for (size_t i = 0; i < header->count; i++) {
        if (!input_add_case(input, header->rows, header->cols))
            return FAIL(error, "%s: shape: not enough memory for so many cases", file->name);
        input->grids[i].cells = cells + i * header->rows * header->cols * cell_bytes(type);
        input->grids[i].type = type;
    }
    return true;
}

bool npy_read(struct source *source, const struct read_options *options, struct input *input,
              struct error *error)
{
    struct npy_file file;
    bool good = open_source(&file, source, input->problem, error);
    lode_type type = LODE_U8;
    if (good && is_mappable(&file, &type)) {
        good = map_array(&file, type, input, error);
    } else if (good) {
        struct npy_slab whole = {
            .count = file.header.count, .rows = file.header.rows, .cols = file.header.cols};
        good = npy_read_slab(&file, whole, options, input, error);
    }
    npy_close(&file);
    return good;
}
