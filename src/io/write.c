/*
 * Writing inputs. Text is plain rows, which numpy.loadtxt also reads. It has a count of cases and
 * their sizes only when there are several, or when the rows alone could be read in two ways.
 */
#include "io.h"

#include "cells.h"
#include "doubt.h"
#include "npy.h"
#include "output_file.h"

#include <string.h>
#include <strings.h>

static void put_number(FILE *stream, int64_t value, int decimals)
{
    char text[DECIMAL_TEXT];
    for (const char *next = format_decimal(text, value, decimals); *next; next++)
        putc_unlocked(*next, stream);
}

static bool has_only_digits(const lode_grid *board)
{
    for (size_t row = 0; row < board->rows; row++) {
        for (size_t col = 0; col < board->cols; col++) {
            if (grid_at(board, row, col) > 9 && grid_at(board, row, col) != LODE_STAR)
                return false;
        }
    }
    return true;
}

/* A separator of 0 packs the cells. */
static void write_rows(FILE *stream, const struct input *input, const lode_grid *grid,
                       char separator)
{
    for (size_t row = 0; row < grid->rows && !ferror(stream); row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            int32_t cell = grid_at(grid, row, col);
            if (col > 0 && separator)
                putc_unlocked(separator, stream);
            if (input->problem->has_stars && cell == LODE_STAR)
                putc_unlocked('*', stream);
            else
                put_number(stream, cell, input->decimals);
        }
        putc_unlocked('\n', stream);
    }
}

static void write_text_grids(FILE *stream, const struct input *input, bool csv)
{
    bool starry = input->problem->has_stars;
    bool sized = input->count > 1 || (starry && input->grids->cols == 1) ||
                 grid_may_start_with_size(input->grids, input->decimals);
    bool commas = csv && !sized && !grid_may_start_with_names(input->grids, input->decimals);
    if (sized)
        fprintf(stream, "%zu\n", input->count);
    for (size_t i = 0; i < input->count; i++) {
        const lode_grid *grid = &input->grids[i];
        if (sized)
            fprintf(stream, "%zu %zu\n", grid->rows, grid->cols);
        if (commas)
            write_rows(stream, input, grid, ',');
        else
            write_rows(stream, input, grid, starry && has_only_digits(grid) ? '\0' : ' ');
    }
}

static void write_text_fish(FILE *stream, const struct input *input, bool csv)
{
    if (input->count > 1)
        fprintf(stream, "%zu\n", input->count);
    for (size_t index = 0; index < input->count; index++) {
        const lode_fish one = input_fish(input, index), *fish = &one;
        bool sized =
            input->count > 1 || fish->count == 0 || fish_may_start_with_size(fish, input->decimals);
        bool commas = csv && !sized && !fish_may_start_with_names(fish, input->decimals);
        if (sized)
            fprintf(stream, "%zu\n", fish->count);
        for (size_t i = 0; i < fish->count && !ferror_unlocked(stream); i++) {
            put_number(stream, fish->colours[i], 0);
            putc_unlocked(commas ? ',' : ' ', stream);
            put_number(stream, cell_at(fish->values, fish->type, i), input->decimals);
            putc_unlocked('\n', stream);
        }
    }
}

/* Version 1.0, padded as NumPy pads it, so that the data starts on a cache line. */
static void write_npy_header(FILE *stream, lode_type type, size_t count, size_t rows, size_t cols)
{
    enum { PREAMBLE = NPY_MAGIC_BYTES + 4, LENGTH = 128 - PREAMBLE };
    static const char *const types[] = {"u1", "i2", "i4"};
    const char *order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "<" : ">";
    char batch[24] = "";
    if (count > 1)
        snprintf(batch, sizeof batch, "%zu, ", count);
    char text[2 * LENGTH];
    snprintf(text, sizeof text,
             "{'descr': '%s%s', 'fortran_order': False, 'shape': (%s%zu, %zu), }",
             type == LODE_U8 ? "|" : order, types[type], batch, rows, cols);
    fprintf(stream, NPY_MAGIC "%c%c%c%c%-*s\n", 1, 0, LENGTH, 0, LENGTH - 1, text);
}

static void write_npy_grids(FILE *stream, const struct input *input)
{
    const lode_grid *first = input->grids;
    write_npy_header(stream, first->type, input->count, first->rows, first->cols);
    for (const lode_grid *grid = first; grid < first + input->count; grid++) {
        for (size_t row = 0; row < grid->rows && !ferror(stream); row++)
            fwrite(grid_part(grid, row, 0, 1, grid->cols).cells, cell_bytes(grid->type), grid->cols,
                   stream);
    }
}

static void write_npy_fish(FILE *stream, const struct input *input)
{
    const lode_fish one = input_fish(input, 0), *fish = &one;
    enum { BATCH = 4096 };
    write_npy_header(stream, fish->type, 1, fish->count, 2);
    for (size_t first = 0; first < fish->count && !ferror(stream); first += BATCH) {
        uint8_t narrow[BATCH][2];
        int32_t wide[BATCH][2];
        size_t count = min_size(fish->count - first, BATCH);
        for (size_t i = 0; i < count; i++) {
            wide[i][0] = narrow[i][0] = fish->colours[first + i];
            wide[i][1] = cell_at(fish->values, fish->type, first + i);
            narrow[i][1] = (uint8_t)wide[i][1];
        }
        fwrite(fish->type == LODE_U8 ? (void *)narrow : (void *)wide, 2 * cell_bytes(fish->type),
               count, stream);
    }
}

static bool is_one_array(const struct input *input)
{
    if (input->problem->has_colours)
        return input->count == 1;
    const lode_grid *first = input->grids;
    for (const lode_grid *grid = first; grid < first + input->count; grid++) {
        if (grid->type != first->type || grid->rows != first->rows || grid->cols != first->cols)
            return false;
    }
    return true;
}

bool input_write(const char *path, const struct input *input, struct error *error)
{
    const char *extension = strrchr(path, '.');
    bool npy = extension && strcasecmp(extension, ".npy") == 0;
    bool csv = extension && strcasecmp(extension, ".csv") == 0;
    if (npy && (input->decimals > 0 || !is_one_array(input)))
        return FAIL(error, "cannot write %s: this input is not one array of whole numbers", path);
    struct output_file output;
    if (!output_open(&output, path, error))
        return false;
    bool fishing = input->problem->has_colours;
    if (npy && fishing)
        write_npy_fish(output.stream, input);
    else if (npy)
        write_npy_grids(output.stream, input);
    else if (fishing)
        write_text_fish(output.stream, input, csv);
    else
        write_text_grids(output.stream, input, csv);
    return output_commit(&output, error);
}
