/* Tells the kinds of file apart by their first bytes, so that names do not matter and pipes work.
 */
#include "npy.h"
#include "readers.h"

#include <string.h>

enum { SIGNATURE_BYTES = 64 };

static bool starts_with(const struct source *source, const char *signature)
{
    size_t length = strlen(signature);
    return (size_t)(source->end - source->next) >= length &&
           memcmp(source->next, signature, length) == 0;
}

/* What to tell the user about a kind of file that is often brought but not read, or NULL. */
static const char *foreign_kind(const struct source *source)
{
    static const char *const kinds[][2] = {
        {"PK\x03\x04", "a zip archive, such as .xlsx or .npz; save it as CSV or .npy"},
        {"\xd0\xcf\x11\xe0", "an Excel workbook; save it as CSV"},
        {"\x1f\x8b", "compressed; pipe it through zcat, and give - as the file"},
        {"\x28\xb5\x2f\xfd", "compressed; pipe it through zstdcat, and give - as the file"},
        {"\xfd\x37zXZ", "compressed; pipe it through xzcat, and give - as the file"},
        {"\x89PNG", "a PNG image; convert it to PGM"},
        {"\xff\xd8\xff", "a JPEG image; convert it to PGM"},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (starts_with(source, kinds[i][0]))
            return kinds[i][1];
    }
    return NULL;
}

static bool read_source(struct source *source, const struct read_options *options,
                        struct input *input, struct error *error)
{
    size_t length = source_fill(source, SIGNATURE_BYTES);
    if (starts_with(source, NPY_MAGIC))
        return npy_read(source, options, input, error);
    if (is_netpbm(source->next, length))
        return pgm_read(source, input, error);
    const char *kind = foreign_kind(source);
    if (kind)
        return FAIL(error, "%s: this file is %s", source->name, kind);
    return text_read(source, options, input, error);
}

bool input_read(const char *path, const struct problem *problem, const struct read_options *options,
                struct input *input, struct error *error)
{
    *input = (struct input){0};
    struct source source;
    if (!source_open(&source, path, error))
        return false;
    input->problem = problem;
    bool good = read_source(&source, options, input, error);
    if (source.failure)
        good = FAIL(error, "cannot read %s: %s", source.name, strerror(source.failure));
    source_close(&source);
    if (!good)
        input_free(input);
    return good;
}
