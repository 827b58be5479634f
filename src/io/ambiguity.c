#include "ambiguity.h"

#include "cells.h"
#include "decimal.h"
#include "notes.h"

/* A field of the written rows, where a colour comes first, as a whole number; -1 for a fraction. */
static int64_t whole_at(const struct input *input, size_t row, size_t col)
{
    if (input->colours && col == 0)
        return input->colours[0][row];
    int64_t cell = grid_at(input->grids, row, col - input->problem->has_colours);
    int64_t unit = powers_of_ten[input->decimals];
    return cell % unit == 0 ? cell / unit : -1;
}

/* Whether the rows from `row` on are exactly `cases` grids, each after its size. */
static bool holds_cases(const struct input *input, size_t row, int64_t cases)
{
    const lode_grid *grid = input->grids;
    size_t size_lines = 3 - grid->cols;
    for (; cases > 0 && row + size_lines < grid->rows; cases--) {
        int64_t rows = whole_at(input, row, 0);
        int64_t cols = whole_at(input, row + size_lines - 1, grid->cols - 1);
        bool on_one_line = rows == 2 && cols == 1 && grid->cols == 2;
        if (rows < 1 || (cols != (int64_t)grid->cols && !on_one_line))
            return false;
        row += size_lines + (on_one_line ? 1 : (size_t)rows);
    }
    return cases == 0 && row == grid->rows;
}

bool may_start_with_size(const struct input *input)
{
    const lode_grid *grid = input->grids;
    /* Colours 0 to 2 are the classic game's, and far likelier than a table of so few fish. */
    if (input->colours)
        return grid->rows > 3 && input->colours[0][0] == grid->rows - 1 &&
               whole_at(input, 0, 1) == 2;
    return (grid->cols <= 2 && holds_cases(input, 0, 1)) ||
           (grid->cols == 1 && grid->rows > 1 && holds_cases(input, 1, whole_at(input, 0, 0)));
}

bool may_start_with_names(const struct input *input)
{
    size_t fields = input->problem->has_colours + input->grids->cols;
    bool counts = input->grids->rows > 1 && fields > 1;
    for (size_t col = 0; counts && col < fields; col++)
        counts = whole_at(input, 0, col) == (int64_t)col;
    return counts;
}

/* In fewer cells than this, either pattern comes too often by chance. */
enum { LEAST_EVIDENCE = 5 };

static bool may_start_with_index(const struct input *input)
{
    const lode_grid *grid = input->grids;
    bool counts = !input->colours && grid->cols > 1 && grid->rows >= LEAST_EVIDENCE - 1;
    int64_t first = counts ? whole_at(input, 0, 0) : -1;
    for (size_t row = 0; counts && row < grid->rows; row++)
        counts = (first == 0 || first == 1) && whole_at(input, row, 0) == first + (int64_t)row;
    return counts;
}

static bool may_end_with_totals(const lode_grid *grid)
{
    bool sums = grid->rows > 2 && grid->rows * grid->cols >= LEAST_EVIDENCE, any = false;
    for (size_t col = 0; sums && col < min_size(grid->cols, LEAST_EVIDENCE); col++) {
        int64_t sum = 0;
        for (size_t row = 0; row + 1 < grid->rows; row++)
            sum += grid_at(grid, row, col);
        sums = sum == grid_at(grid, grid->rows - 1, col);
        any |= sum != 0;
    }
    return sums && any;
}

void tell_doubts(const struct input *input, const char *file, const struct read_options *options)
{
    if (may_start_with_index(input))
        tell(options,
             "%s: the first column counts the rows, but is read as data; if it is an "
             "index, name it 'index'",
             file);
    if (may_end_with_totals(input->grids))
        tell(options,
             "%s: the last row looks like the sum of the others, but is read as data; if "
             "it is a total, remove it",
             file);
}
