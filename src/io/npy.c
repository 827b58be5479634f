/*
 * Opening .npy files. An array that already has a cell type's layout is mapped where it lies;
 * any other is converted as one slab. A pipe is first copied to a file in memory.
 */
#include "readers.h"

#include "store.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Copies the data to a file in memory, which becomes the source's, and stops if it is too long. */
static bool spool(struct byte_source *source, size_t promised)
{
    if (!fits_in_memory(promised))
        return FAIL_IN(source, "shape: not enough memory for the %zu bytes that it promises",
                       promised);
    int copy = memfd_create("npy", MFD_CLOEXEC);
    ssize_t written = copy < 0 ? -1 : 0;
    while (written >= 0 && source->size <= promised && source_fill(source, 1) > 0) {
        written = write(copy, source->next, (size_t)(source->end - source->next));
        source->next += written > 0 ? written : 0;
        source->size += written > 0 ? (size_t)written : 0;
    }
    bool good = written >= 0 || FAIL_IN(source, "data: cannot hold it: %s", strerror(errno));
    close(source->descriptor);
    source->descriptor = copy;
    return good;
}

/* Checks the header and the length. The file borrows the source's descriptor. */
static bool open_array(struct npy_file *file, struct byte_source *source,
                       const struct problem *problem)
{
    struct npy_header header = {0};
    if (!npy_read_header(source, problem, &header) ||
        (!source->regular && !spool(source, header.data_bytes)))
        return false;
    header.data_offset = source->regular ? header.data_offset : 0;
    size_t held = source->size > header.data_offset ? source->size - header.data_offset : 0;
    if (held < header.data_bytes)
        return FAIL_IN(
            source,
            "data: the file is truncated: the shape needs %zu bytes, and %zu follow the header",
            header.data_bytes, held);
    if (held > header.data_bytes)
        return FAIL_IN(source, "data: more than the %zu bytes of one array follow the header",
                       header.data_bytes);
    *file = (struct npy_file){source->name, source->descriptor, problem, header};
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
        close(source.descriptor);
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
    *type = header->bytes == 1 ? LODE_U8 : header->bytes == 2 ? LODE_I16 : LODE_I32;
    return header->kind == (*type == LODE_U8 ? 'u' : 'i') && header->bytes <= 4 &&
           problem_takes(file->problem, *type) && !file->problem->has_colours && !header->fortran &&
           !header->swapped && header->data_offset % header->bytes == 0;
}

bool npy_read(struct byte_source *source, const struct read_options *options, struct input *input)
{
    struct npy_file file;
    if (!open_array(&file, source, input->problem))
        return false;
    const struct npy_header *header = &file.header;
    struct npy_slab whole = {.count = header->count, .rows = header->rows, .cols = header->cols};
    lode_type type = LODE_U8;
    if (!is_mappable(&file, &type))
        return npy_read_slab(&file, whole, options, input, source->error);

    size_t bytes = header->data_offset + header->data_bytes;
    /* One call maps cached pages far faster than faults do. A file beyond memory has to stream. */
    int flags = MAP_PRIVATE | (fits_in_memory(bytes) ? MAP_POPULATE : 0);
    uint8_t *mapping = mmap(NULL, bytes, PROT_READ, flags, file.descriptor, 0);
    if (mapping == MAP_FAILED)
        return FAIL_IN(source, "data: cannot map %zu bytes into memory: %s", bytes,
                       strerror(errno));
    input->mapping = mapping;
    input->mapping_bytes = bytes;
    if (!input_add_cases(input, whole.count, whole.rows, whole.cols))
        return FAIL_IN(source, "shape: not enough memory for so many cases");
    input_place_cells(input, mapping + header->data_offset, type);
    return true;
}
