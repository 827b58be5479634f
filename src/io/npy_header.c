/*
 * The header of a .npy file: a magic string, a version, a length, then a Python dictionary such as
 *
 *     {'descr': '<i4', 'fortran_order': False, 'shape': (5, 6), }
 */
#include "npy.h"

#include <ctype.h>
#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HEADER = 65535, MAX_DIMENSIONS = 64 };

struct dictionary {
    const char *descr;
    size_t descr_length;
    int fortran;    /* -1 until it is seen */
    int dimensions; /* likewise */
    uint64_t shape[MAX_DIMENSIONS];
};

/* Skips white space, and then `word` if it is next. */
static bool accept(const char **next, const char *word)
{
    *next += strspn(*next, " \t\r\n");
    bool found = strncmp(*next, word, strlen(word)) == 0;
    *next += found ? strlen(word) : 0;
    return found;
}

static bool read_string(const char **next, const char **text, size_t *length)
{
    if (!accept(next, "'") && !accept(next, "\""))
        return false;
    const char *close = strchr(*next, (*next)[-1]);
    if (!close)
        return false;
    *text = *next;
    *length = (size_t)(close - *next);
    *next = close + 1;
    return true;
}

static bool read_shape(const char **next, struct dictionary *dictionary)
{
    if (!accept(next, "("))
        return false;
    dictionary->dimensions = 0;
    while (!accept(next, ")")) {
        if (!isdigit((unsigned char)**next) || dictionary->dimensions == MAX_DIMENSIONS)
            return false;
        char *end = NULL;
        dictionary->shape[dictionary->dimensions++] = strtoull(*next, &end, 10);
        *next = end + (*end == 'L'); /* Python 2 */
        if (!accept(next, ",") && **next != ')')
            return false;
    }
    return true;
}

static bool accept_key(const char **next, const char *key)
{
    const char *after = *next;
    const char *text = NULL;
    size_t length = 0;
    if (!read_string(&after, &text, &length) || length != strlen(key) ||
        memcmp(text, key, length) != 0 || !accept(&after, ":"))
        return false;
    *next = after;
    return true;
}

/* Returns what is wrong, or NULL. */
static const char *read_entry(const char **next, struct dictionary *dictionary)
{
    if (accept_key(next, "descr"))
        return read_string(next, &dictionary->descr, &dictionary->descr_length)
                   ? NULL
                   : "descr: not a plain type; save an array of numbers, not of records";
    if (accept_key(next, "shape"))
        return read_shape(next, dictionary) ? NULL : "shape: not a tuple of sizes";
    if (!accept_key(next, "fortran_order"))
        return "header: expected 'descr', 'fortran_order' or 'shape'";
    dictionary->fortran = accept(next, "True");
    return dictionary->fortran || accept(next, "False") ? NULL : "fortran_order: not True or False";
}

static const char *read_dictionary(const char *next, struct dictionary *dictionary)
{
    *dictionary = (struct dictionary){.fortran = -1, .dimensions = -1};
    if (!accept(&next, "{"))
        return "header: not a dictionary";
    while (!accept(&next, "}")) {
        const char *wrong = read_entry(&next, dictionary);
        if (wrong)
            return wrong;
        if (!accept(&next, ",") && *next != '}')
            return "header: expected ',' or '}'";
    }
    if (!dictionary->descr || dictionary->fortran < 0 || dictionary->dimensions < 0)
        return "header: 'descr', 'fortran_order' or 'shape' is missing";
    return NULL;
}

static bool take_type(const struct dictionary *dictionary, struct npy_header *header)
{
    static const char *const types[] = {
        "b1",
        "u1",
        "u2",
        "u4",
        "u8",
        "i1",
        "i2",
        "i4",
        "i8",
        "f2",
        "f4",
        "f8",
#if LDBL_MANT_DIG > DBL_MANT_DIG
        "f16",
#endif
    };
    const char *descr = dictionary->descr;
    size_t ordered = dictionary->descr_length > 0 && strchr("<>|=", *descr);
    size_t length = dictionary->descr_length - ordered;
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (length == strlen(types[i]) && memcmp(descr + ordered, types[i], length) == 0) {
            header->kind = types[i][0];
            header->bytes = strtoul(types[i] + 1, NULL, 10);
            char foreign = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '>' : '<';
            header->swapped = *descr == foreign && header->bytes > 1;
            return true;
        }
    }
    return false;
}

static const char *take_shape(const struct dictionary *dictionary, const struct problem *problem,
                              struct npy_header *header)
{
    bool batch = dictionary->dimensions == 3;
    header->dimensions = dictionary->dimensions;
    header->count = batch ? dictionary->shape[0] : 1;
    header->rows = dictionary->shape[batch];
    header->cols = dictionary->shape[batch + 1];
    if (problem->has_colours) {
        if (header->dimensions != 2 || header->cols != 2)
            return "shape: Fishing needs (n, 2), a colour and a value for each fish";
        if (header->rows > LODE_MAX_FISH)
            return "shape: too large; the limit is 2^40 fish";
    } else if (header->dimensions != 2 && !batch) {
        return "shape: a grid has 2 dimensions, and a batch of grids has 3";
    } else if (header->count == 0 || header->rows == 0 || header->cols == 0) {
        return "shape: the array is empty";
    } else if (header->rows > LODE_MAX_GRID_SIDE || header->cols > LODE_MAX_GRID_SIDE) {
        return "shape: too large; the limit is 2^30 rows or columns";
    } else if (header->rows > problem->most_rows[LODE_U8]) {
        return "shape: too large; the limit for a board is 2^26 rows";
    } else if (header->count > MAX_CASES) {
        return "shape: too large; the limit is 2^24 cases";
    }
    if (__builtin_mul_overflow(header->rows * header->cols, header->count * header->bytes,
                               &header->data_bytes) ||
        header->data_bytes > INT64_MAX / 2)
        return "shape: too large; it promises more bytes than a file holds";
    return NULL;
}

/* Reads up to the dictionary, and gives its length. */
static bool read_preamble(struct source *source, struct npy_header *header, size_t *length,
                          struct error *error)
{
    uint8_t start[NPY_MAGIC_BYTES + 2] = {0};
    size_t got = source_read(source, start, sizeof start);
    if (memcmp(start, NPY_MAGIC, NPY_MAGIC_BYTES) != 0)
        return FAIL(error, "%s: not a .npy file", source->name);
    int major = start[NPY_MAGIC_BYTES];
    int minor = start[NPY_MAGIC_BYTES + 1];
    if (got == sizeof start && (major < 1 || major > 3 || minor != 0))
        return FAIL(error, "%s: version: lode reads .npy 1.0, 2.0 and 3.0, not %d.%d", source->name,
                    major, minor);
    uint8_t field[4] = {0};
    size_t field_bytes = major == 1 ? 2 : 4;
    if (source_read(source, field, field_bytes) != field_bytes)
        return FAIL(error, "%s: header: the file is truncated", source->name);
    *length = field[0] | (size_t)field[1] << 8 | (size_t)field[2] << 16 | (size_t)field[3] << 24;
    header->data_offset = sizeof start + field_bytes + *length;
    return *length <= MAX_HEADER || FAIL(error, "%s: header length: %zu bytes, and the limit is %d",
                                         source->name, *length, MAX_HEADER);
}

static bool parse_header(const char *name, const char *text, const struct problem *problem,
                         struct npy_header *header, struct error *error)
{
    struct dictionary dictionary;
    const char *wrong = read_dictionary(text, &dictionary);
    if (!wrong && !take_type(&dictionary, header))
        return FAIL(error, "%s: descr: '%s' is not an integer, bool or float type", name,
                    excerpt_of(dictionary.descr, dictionary.descr_length).text);
    if (!wrong)
        wrong = take_shape(&dictionary, problem, header);
    header->fortran = dictionary.fortran > 0;
    return !wrong || FAIL(error, "%s: %s", name, wrong);
}

bool npy_read_header(struct source *source, const struct problem *problem,
                     struct npy_header *header, struct error *error)
{
    *header = (struct npy_header){0};
    size_t length = 0;
    if (!read_preamble(source, header, &length, error))
        return false;
    char *text = calloc(length + 1, 1);
    if (!text)
        return FAIL(error, "%s: header: not enough memory", source->name);
    bool good = source_read(source, text, length) == length
                    ? parse_header(source->name, text, problem, header, error)
                    : FAIL(error, "%s: header: the file is truncated", source->name);
    free(text);
    return good;
}
