#include "doubt.h"

#include "cells.h"
#include "decimal.h"

/* A cell as a whole number, or -1 if it is a fraction. */
static int64_t whole_at(const lode_grid *grid, int decimals, size_t row, size_t col)
{
    int64_t cell = grid_at(grid, row, col);
    return cell % powers_of_ten[decimals] == 0 ? cell / powers_of_ten[decimals] : -1;
}

/* Whether the rows from `row` on are exactly `cases` grids, each after its size. */
static bool holds_cases(const lode_grid *grid, int decimals, size_t row, int64_t cases)
{
    size_t size_lines = 3 - grid->cols;
    for (; cases > 0 && row + size_lines < grid->rows; cases--) {
        int64_t rows = whole_at(grid, decimals, row, 0);
        int64_t cols = whole_at(grid, decimals, row + size_lines - 1, grid->cols - 1);
        bool on_one_line = rows == 2 && cols == 1 && grid->cols == 2;
        if (rows < 1 || (cols != (int64_t)grid->cols && !on_one_line))
            return false;
        row += size_lines + (on_one_line ? 1 : (size_t)rows);
    }
    return cases == 0 && row == grid->rows;
}

bool grid_may_start_with_size(const lode_grid *grid, int decimals)
{
    if (grid->cols > 2 || grid->rows < 2)
        return false;
    return holds_cases(grid, decimals, 0, 1) ||
           (grid->cols == 1 && holds_cases(grid, decimals, 1, whole_at(grid, decimals, 0, 0)));
}

bool fish_may_start_with_size(const lode_fish *fish, int decimals)
{
    /* Colours 0 to 2 are the classic game's, and far likelier than a table of so few fish. */
    return fish->count > 3 && fish->colours[0] == fish->count - 1 &&
           cell_at(fish->values, fish->type, 0) == 2 * powers_of_ten[decimals];
}

bool grid_may_start_with_names(const lode_grid *grid, int decimals)
{
    for (size_t col = 0; col < grid->cols; col++) {
        if (whole_at(grid, decimals, 0, col) != (int64_t)col)
            return false;
    }
    return grid->rows > 1 && grid->cols > 1;
}

bool fish_may_start_with_names(const lode_fish *fish, int decimals)
{
    return fish->count > 1 && fish->colours[0] == 0 &&
           cell_at(fish->values, fish->type, 0) == powers_of_ten[decimals];
}
