/*
 * The header of a .npy file: a magic string, a version, a length, then a Python dictionary such as
 *
 *     {'descr': '<i4', 'fortran_order': False, 'shape': (5, 6), }
 */
#include "readers.h"

#include "store.h"

#include <ctype.h>
#include <endian.h>
#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_HEADER = 65535, MAX_DIMENSIONS = 64 };

struct dictionary {
    const char *descr;
    int fortran;    /* -1 until it is seen */
    int dimensions; /* likewise */
    size_t shape[MAX_DIMENSIONS];
};

/* Skips white space, and then `word` if it is next. */
static bool accept(char **next, const char *word)
{
    *next += strspn(*next, " \t\r\n");
    bool found = strncmp(*next, word, strlen(word)) == 0;
    *next += found ? strlen(word) : 0;
    return found;
}

/* Ends the string with a zero where it lies. NULL if no string is next. */
static const char *read_string(char **next)
{
    char *close = accept(next, "'") || accept(next, "\"") ? strchr(*next, (*next)[-1]) : NULL;
    if (!close)
        return NULL;
    const char *text = *next;
    *close = '\0';
    *next = close + 1;
    return text;
}

static bool read_shape(char **next, struct dictionary *dictionary)
{
    if (!accept(next, "("))
        return false;
    dictionary->dimensions = 0;
    while (!accept(next, ")")) {
        if (!isdigit((unsigned char)**next) || dictionary->dimensions == MAX_DIMENSIONS)
            return false;
        dictionary->shape[dictionary->dimensions++] = strtoull(*next, next, 10);
        *next += **next == 'L'; /* Python 2 */
        if (!accept(next, ",") && **next != ')')
            return false;
    }
    return true;
}

/* Returns what is wrong, or NULL. */
static const char *read_entry(char **next, struct dictionary *dictionary)
{
    const char *key = read_string(next);
    key = key && accept(next, ":") ? key : "";
    if (strcmp(key, "descr") == 0) {
        dictionary->descr = read_string(next);
        return dictionary->descr
                   ? NULL
                   : "descr: not a plain type; save an array of numbers, not of records";
    }
    if (strcmp(key, "shape") == 0)
        return read_shape(next, dictionary) ? NULL : "shape: not a tuple of sizes";
    if (strcmp(key, "fortran_order") != 0)
        return "header: expected 'descr', 'fortran_order' or 'shape'";
    dictionary->fortran = accept(next, "True");
    return dictionary->fortran || accept(next, "False") ? NULL : "fortran_order: not True or False";
}

static const char *read_dictionary(char *next, struct dictionary *dictionary)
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

static bool take_type(struct byte_source *source, const char *descr, struct npy_header *header)
{
    static const char *const types[] = {"b1",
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
                                        LDBL_MANT_DIG > DBL_MANT_DIG ? "f16" : NULL,
                                        NULL};
    const char *type = descr + (*descr && strchr("<>|=", *descr));
    const char *const *known = types;
    while (*known && strcmp(*known, type) != 0)
        known++;
    if (!*known)
        return FAIL_IN(source, "descr: '%s' is not an integer, bool or float type",
                       excerpt_of(descr, strlen(descr)).text);
    header->kind = type[0];
    header->bytes = strtoul(type + 1, NULL, 10);
    char foreign = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '>' : '<';
    header->swapped = *descr == foreign && header->bytes > 1;
    return true;
}

static bool take_shape(struct byte_source *source, const struct dictionary *dictionary,
                       const struct problem *problem, struct npy_header *header)
{
    bool batch = dictionary->dimensions == 3;
    header->fortran = dictionary->fortran;
    header->dimensions = dictionary->dimensions;
    header->count = batch ? dictionary->shape[0] : 1;
    header->rows = dictionary->shape[batch];
    header->cols = dictionary->shape[batch + 1];
    size_t most_rows = row_limit(problem);
    int power = __builtin_ctzll(most_rows);
    char limit[DECIMAL_TEXT];
    bool is_power = most_rows >> power == 1;
    snprintf(limit, sizeof limit, is_power ? "2^%zu" : "%zu", is_power ? (size_t)power : most_rows);
    if (problem->has_colours) {
        if (header->dimensions != 2 || header->cols != 2)
            return FAIL_IN(source, "shape: %s needs (n, 2), a colour and a value for each %s",
                           problem->title, problem->item);
        if (header->rows > most_rows)
            return FAIL_IN(source, "shape: too large; the limit is %s %s", limit, problem->item);
    } else if (header->dimensions != 2 && !batch) {
        return FAIL_IN(source, "shape: a grid has 2 dimensions, and a batch of grids has 3");
    } else if (header->count == 0 || header->rows == 0 || header->cols == 0) {
        return FAIL_IN(source, "shape: the array is empty");
    } else if (header->rows > LODE_MAX_GRID_SIDE || header->cols > LODE_MAX_GRID_SIDE) {
        return FAIL_IN(source, "shape: too large; the limit is 2^30 rows or columns");
    } else if (header->rows > most_rows) {
        return FAIL_IN(source, "shape: too large; the limit for a board is %s rows", limit);
    } else if (header->count > MAX_CASES) {
        return FAIL_IN(source, "shape: too large; the limit is 2^24 cases");
    }
    if (__builtin_mul_overflow(header->rows * header->cols, header->count * header->bytes,
                               &header->data_bytes) ||
        header->data_bytes > INT64_MAX / 2)
        return FAIL_IN(source, "shape: too large; it promises more bytes than a file holds");
    return true;
}

bool npy_read_header(struct byte_source *source, const struct problem *problem,
                     struct npy_header *header)
{
    uint8_t start[NPY_MAGIC_BYTES + 2] = {0};
    size_t got = source_read(source, start, sizeof start);
    if (memcmp(start, NPY_MAGIC, NPY_MAGIC_BYTES) != 0)
        return FAIL_IN(source, "not a .npy file");
    int major = start[NPY_MAGIC_BYTES];
    int minor = start[NPY_MAGIC_BYTES + 1];
    if (got == sizeof start && (major < 1 || major > 3 || minor != 0))
        return FAIL_IN(source, "version: lode reads .npy 1.0, 2.0 and 3.0, not %d.%d", major,
                       minor);

    uint32_t field = 0;
    size_t field_bytes = major == 1 ? 2 : 4;
    bool whole = source_read(source, &field, field_bytes) == field_bytes;
    size_t length = le32toh(field);
    if (whole && length > MAX_HEADER)
        return FAIL_IN(source, "header length: %zu bytes, and the limit is %d", length, MAX_HEADER);
    char text[MAX_HEADER + 1];
    if (!whole || source_read(source, text, length) != length)
        return FAIL_IN(source, "header: the file is truncated");
    text[length] = '\0';
    header->data_offset = sizeof start + field_bytes + length;

    struct dictionary dictionary;
    const char *wrong = read_dictionary(text, &dictionary);
    if (wrong)
        return FAIL_IN(source, "%s", wrong);
    return take_type(source, dictionary.descr, header) &&
           take_shape(source, &dictionary, problem, header);
}
