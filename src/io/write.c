/*
 * Writing inputs. Text is plain rows, which numpy.loadtxt also reads. It has a count of cases and
 * their sizes only when there are several, or when the rows alone could be read in two ways.
 */
#include "io.h"

#include "ambiguity.h"
#include "cells.h"
#include "npy.h"
#include "output_file.h"
#include "store.h"

#include <string.h>
#include <strings.h>

static void put_text(FILE *stream, const char *text)
{
    for (; *text; text++)
        putc_unlocked(*text, stream);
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
static void write_rows(FILE *stream, const struct input *input, size_t index, char separator)
{
    const lode_grid *grid = &input->grids[index];
    const uint8_t *colours = input_colours(input, index);
    char text[DECIMAL_TEXT];
    for (size_t row = 0; row < grid->rows && !ferror_unlocked(stream); row++) {
        if (colours)
            put_text(stream, format_decimal(text, colours[row], 0));
        for (size_t col = 0; col < grid->cols; col++) {
            double cell = grid_value(grid, row, col);
            if ((col > 0 || colours) && separator)
                putc_unlocked(separator, stream);
            if (input->problem->has_stars && cell == LODE_STAR)
                putc_unlocked('*', stream);
            else
                put_text(stream, format_cell(text, cell, grid->type, input->decimals));
        }
        putc_unlocked('\n', stream);
    }
}

static void write_text(FILE *stream, const struct input *input, bool csv)
{
    const struct problem *problem = input->problem;
    bool sized = input->count > 1 || input->grids->rows == 0 ||
                 (problem->has_stars && input->grids->cols == 1) || may_start_with_size(input) ||
                 raises_doubt(input);
    bool commas = csv && !sized && !may_start_with_names(input);
    if (problem->has_colours ? input->count > 1 : sized)
        fprintf(stream, "%zu\n", input->count);
    for (size_t i = 0; i < input->count; i++) {
        const lode_grid *grid = &input->grids[i];
        if (sized && problem->has_colours)
            fprintf(stream, "%zu\n", grid->rows);
        else if (sized)
            fprintf(stream, "%zu %zu\n", grid->rows, grid->cols);
        if (commas)
            write_rows(stream, input, i, ',');
        else
            write_rows(stream, input, i, problem->has_stars && has_only_digits(grid) ? '\0' : ' ');
    }
}

/* Version 1.0, padded as NumPy pads it, so that the data starts on a cache line. */
static void write_npy_header(FILE *stream, const struct input *input)
{
    enum { PREAMBLE = NPY_MAGIC_BYTES + 4, LENGTH = 128 - PREAMBLE };
    const char *order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "<" : ">";
    char batch[24] = "";
    if (input->count > 1)
        snprintf(batch, sizeof batch, "%zu, ", input->count);
    const lode_grid *grid = input->grids;
    char text[2 * LENGTH];
    /* The order of the keys tells our floats from a user's, which `gen` must not replace. */
    const char *order_key = "'fortran_order': False, ";
    const bool is_float = cell_is_float(grid->type);
    snprintf(text, sizeof text, "{'descr': '%s%c%zu', %s'shape': (%s%zu, %zu), %s}",
             grid->type == LODE_U8 ? "|" : order, cell_types[grid->type].kind,
             cell_bytes(grid->type), is_float ? "" : order_key, batch, grid->rows,
             input->problem->has_colours + grid->cols, is_float ? order_key : "");
    fprintf(stream, NPY_MAGIC "%c%c%c%c%-*s\n", 1, 0, LENGTH, 0, LENGTH - 1, text);
}

/* Each fish is its colour and then its value, both in the values' type. */
static void write_npy_pairs(FILE *stream, const uint8_t *colours, const lode_grid *values)
{
    enum { BATCH = 4096 };
    for (size_t first = 0; first < values->rows && !ferror(stream); first += BATCH) {
        int32_t pairs[2 * BATCH];
        int32_t cells[2 * BATCH];
        size_t count = min_size(values->rows - first, BATCH);
        for (size_t i = 0; i < count; i++) {
            pairs[2 * i] = colours[first + i];
            pairs[2 * i + 1] = cell_at(values->cells, values->type, first + i);
        }
        put_cells(cells, values->type, pairs, 2 * count);
        fwrite(cells, cell_bytes(values->type), 2 * count, stream);
    }
}

static void write_npy(FILE *stream, const struct input *input)
{
    write_npy_header(stream, input);
    if (input->colours) {
        write_npy_pairs(stream, input->colours[0], input->grids);
        return;
    }
    for (const lode_grid *grid = input->grids; grid < input->grids + input->count; grid++) {
        for (size_t row = 0; row < grid->rows && !ferror(stream); row++)
            fwrite(grid_part(grid, row, 0, 1, grid->cols).cells, cell_bytes(grid->type), grid->cols,
                   stream);
    }
}

static bool is_one_array(const struct input *input)
{
    const lode_grid *first = input->grids;
    for (const lode_grid *grid = first + 1; grid < first + input->count; grid++) {
        if (input->colours || grid->type != first->type || grid->rows != first->rows ||
            grid->cols != first->cols)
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
    if (npy)
        write_npy(output.stream, input);
    else
        write_text(output.stream, input, csv);
    return output_commit(&output, error);
}
