/* Tells the kinds of file apart by their first bytes, so names do not matter and pipes work. */
#include "readers.h"

#include <string.h>

enum { SIGNATURE_BYTES = 64 };

static bool starts_with(const struct byte_source *source, const char *signature)
{
    size_t length = strlen(signature);
    return (size_t)(source->end - source->next) >= length &&
           memcmp(source->next, signature, length) == 0;
}

static bool read_source(struct byte_source *source, const struct read_options *options,
                        struct input *input)
{
    /* What to tell the user about kinds of file that are often brought but not read. */
    static const char *const foreign[][2] = {
        {"PK\x03\x04", "a zip archive, such as .xlsx or .npz; save it as CSV or .npy"},
        {"\xd0\xcf\x11\xe0", "an Excel workbook; save it as CSV"},
        {"\x1f\x8b", "compressed; pipe it through zcat, and give - as the file"},
        {"\x28\xb5\x2f\xfd", "compressed; pipe it through zstdcat, and give - as the file"},
        {"\xfd\x37zXZ", "compressed; pipe it through xzcat, and give - as the file"},
        {"\x89PNG", "a PNG image; convert it to PGM"},
        {"II*", "a TIFF image; convert it to PGM"},
        {"MATLAB 5.0 MAT-file", "a MATLAB .mat file; save its array as CSV"},
        {"MATLAB 7.3 MAT-file", "a MATLAB .mat file; save its array as CSV"},
        {"\x89HDF", "an HDF5 file; save its array as .npy"},
        {"\xff\xd8\xff", "a JPEG image; convert it to PGM"},
    };
    size_t length = source_fill(source, SIGNATURE_BYTES);
    for (size_t i = 0; i < sizeof foreign / sizeof *foreign; i++) {
        if (starts_with(source, foreign[i][0]))
            return FAIL_IN(source, "this file is %s (" FORMS_READ ")", foreign[i][1]);
    }
    if (starts_with(source, NPY_MAGIC))
        return npy_read(source, options, input);
    if (is_netpbm(source->next, length))
        return pgm_read(source, input);
    return text_read(source, options, input);
}

/* Values are read exactly if they can be. Failing that, the first pass has found their scale. */
static bool read_scaled(struct byte_source *source, const struct problem *problem,
                        const struct read_options *options, struct input *input)
{
    *input = (struct input){.problem = problem};
    if (options->auto_scale)
        source_keep(source);
    bool good = read_source(source, options, input);
    if (!source_check(source))
        return false;
    if (good || !source->advice.needed)
        return good;
    if (!options->auto_scale)
        return suggest_scale(source->error, source->advice.finest);
    struct read_options scaled = *options;
    scaled.scale = source->advice.finest;
    scaled.auto_scale = false;
    input_free(input);
    source_rewind(source);
    return read_scaled(source, problem, &scaled, input);
}

bool input_read(const char *path, const struct problem *problem, const struct read_options *options,
                struct input *input, struct error *error)
{
    *input = (struct input){0};
    struct byte_source source;
    if (!source_open(&source, path, error))
        return false;
    bool good = read_scaled(&source, problem, options, input) &&
                (source.has_chosen || keep_chosen_columns(input, &options->columns, error) ||
                 FAIL_IN(&source, "%s", error->text)) &&
                (problem_takes(problem, input->grids->type) ||
                 FAIL_IN(&source, "a value is out of range for the cells of %s", problem->title));
    if (good)
        notes_tell(&source.notes, source.name, options);
    if (!good)
        input_free(input);
    source_close(&source);
    return good;
}
