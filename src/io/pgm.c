/*
 * PGM images as grids of numbers: "P5" or "P2", a width, a height and the largest value, then the
 * samples, as one or two bytes each (P5) or as decimal text (P2). Each further image is a case.
 */
#include "readers.h"

#include "cells.h"
#include "store.h"

#include <ctype.h>

struct image {
    bool plain;
    size_t cols, rows, maxval;
};

bool is_netpbm(const uint8_t *bytes, size_t length)
{
    if (length < 3 || bytes[0] != 'P' || bytes[1] < '1' || bytes[1] > '6')
        return false;
    size_t next = 2;
    while (next < length && isspace(bytes[next]))
        next++;
    return next == length || bytes[next] == '#' || bytes[next] == '-' ||
           (next > 2 && isdigit(bytes[next]));
}

static void skip_comment(struct byte_source *source)
{
    for (int byte; (byte = source_peek(source)) >= 0 && byte != '\n' && byte != '\r';)
        source->next++;
}

/* Skips white space and comments, and returns the next byte. */
static int skip_blanks(struct byte_source *source)
{
    int byte = source_peek(source);
    for (; byte == '#' || isspace(byte); byte = source_peek(source)) {
        if (byte == '#')
            skip_comment(source);
        else
            source->next++;
    }
    return byte;
}

static bool read_number(struct byte_source *source, size_t most, size_t *value)
{
    int byte = skip_blanks(source);
    if (!isdigit(byte))
        return false;
    for (*value = 0; isdigit(byte) && *value <= most; byte = source_peek(source)) {
        *value = *value * 10 + (size_t)(byte - '0');
        source->next++;
    }
    return *value <= most && (byte < 0 || byte == '#' || isspace(byte));
}

static bool read_field(struct byte_source *source, const char *field, size_t most, size_t *value)
{
    return (read_number(source, most, value) && *value > 0) ||
           FAIL_IN(source, "%s: expected a whole number from 1 to %zu", field, most);
}

static bool read_header(struct byte_source *source, size_t most_rows, struct image *image)
{
    uint8_t magic[2] = {0};
    source_read(source, magic, sizeof magic);
    if (magic[0] != 'P' || !isdigit(magic[1]))
        return FAIL_IN(source, "samples: more bytes than the width and height need");
    if (magic[1] != '2' && magic[1] != '5')
        return FAIL_IN(source, "magic number: P%c is not a grey image; convert it to PGM",
                       magic[1]);
    image->plain = magic[1] == '2';
    if (!read_field(source, "width", LODE_MAX_GRID_SIDE, &image->cols) ||
        !read_field(source, "height", most_rows, &image->rows) ||
        !read_field(source, "maxval", UINT16_MAX, &image->maxval))
        return false;
    /* Exactly one blank ends the header, since a sample may look like another. */
    if (source_peek(source) == '#')
        skip_comment(source);
    source_read(source, magic, 1);
    return true;
}

/* Returns how many samples there were. A plain one that is not a number reads as too large. */
static size_t read_samples(struct byte_source *source, const struct image *image, int32_t *samples,
                           size_t count)
{
    if (image->plain) {
        for (size_t i = 0; i < count; i++) {
            size_t value = 0;
            if (skip_blanks(source) < 0)
                return i;
            samples[i] = INT32_MAX;
            if (!read_number(source, UINT16_MAX, &value))
                return i + 1;
            samples[i] = (int32_t)value;
        }
        return count;
    }
    uint8_t bytes[2 * STORE_BATCH];
    size_t size = image->maxval > UINT8_MAX ? 2 : 1;
    count = source_read(source, bytes, count * size) / size;
    for (size_t i = 0; i < count; i++)
        samples[i] = size == 1 ? bytes[i] : bytes[2 * i] << 8 | bytes[2 * i + 1];
    return count;
}

static bool read_raster(struct byte_source *source, const struct image *image, struct store *store)
{
    size_t total = image->rows * image->cols;
    if (source->regular && total > source->size)
        return FAIL_IN(source, "samples: the file is too short for %zu x %zu of them", image->cols,
                       image->rows);
    if (!fits_in_memory(total))
        return FAIL_IN(source, "samples: not enough memory for %zu of them", total);
    for (size_t done = 0; done < total;) {
        int32_t samples[STORE_BATCH];
        size_t count = read_samples(source, image, samples, min_size(total - done, STORE_BATCH));
        if (count == 0)
            return FAIL_IN(source, "samples: the file is truncated after %zu of %zu", done, total);
        for (size_t i = 0; i < count; i++, done++) {
            if ((size_t)samples[i] > image->maxval)
                return FAIL_IN(source, "sample [%zu, %zu]: not from 0 to the maxval, %zu",
                               done / image->cols, done % image->cols, image->maxval);
        }
        source_found_data(source);
        if (!store_append(store, samples, count))
            return FAIL_IN(source, "samples: not enough memory for %zu of them", total);
    }
    return true;
}

bool pgm_read(struct byte_source *source, struct input *input)
{
    if (!problem_is_plain_grid(input->problem))
        return FAIL_IN(source, "an image can only be a Gold Mine grid");
    struct store store = store_empty(input->problem, 0);
    bool good = true;
    for (struct image image; good && skip_blanks(source) >= 0;) {
        good = read_header(source, row_limit(input->problem), &image) &&
               read_raster(source, &image, &store) &&
               ((input->count < MAX_CASES && input_add_cases(input, 1, image.rows, image.cols)) ||
                FAIL_IN(source, "too many images"));
    }
    good = good && store_finish(&store, 0, input); /* which needs memory only for colours */
    store_free(&store);
    return good;
}
