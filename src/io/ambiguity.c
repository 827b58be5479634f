#include "ambiguity.h"

#include "cells.h"
#include "decimal.h"

#include <math.h>

static double unit_of(const struct input *input)
{
    return (double)powers_of_ten[input->decimals];
}

/* A field of the written rows, where a colour comes first, as a whole number; -1 for a fraction. */
static int64_t whole_at(const struct input *input, size_t row, size_t col)
{
    if (input->colours && col == 0)
        return input->colours[0][row];
    double cell = grid_value(input->grids, row, col - input->problem->has_colours) / unit_of(input);
    return cell == floor(cell) && fabs(cell) <= INT32_MAX ? (int64_t)cell : -1;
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

/*
 * A pattern is a cause for doubt only if chance would seldom give it, so each is weighed in bits. A
 * table with names more often has an index or totals, and needs less.
 */
enum { LEAST_BITS = 13, BITS_OF_NAMES = 4, BITS_OF_FRACTION = 16, MOST_LINES_WEIGHED = 64 };

static size_t bits_of(double number)
{
    return fabs(number) >= 1 ? (size_t)fmin(logb(number) + 1, 64) : 0;
}

/* Floats are equal to within the rounding of whoever added them up, in either precision. */
static bool are_equal(const lode_grid *grid, double a, double b)
{
    return fabs(a - b) <= (cell_is_float(grid->type) && isfinite(a) ? 1e-6 * fabs(a) : 0);
}

/* A column of a grid, or a row. */
struct line {
    const lode_grid *grid;
    bool is_column;
    size_t index;
    size_t length;
};

static struct line line_of(const lode_grid *grid, bool is_column, size_t index)
{
    return (struct line){grid, is_column, index, is_column ? grid->rows : grid->cols};
}

static double line_at(struct line line, size_t i)
{
    return line.is_column ? grid_value(line.grid, i, line.index)
                          : grid_value(line.grid, line.index, i);
}

static bool has_even_steps(struct line line)
{
    size_t i = 2;
    while (i < line.length && are_equal(line.grid, line_at(line, i) - line_at(line, i - 1),
                                        line_at(line, 1) - line_at(line, 0)))
        i++;
    return i >= line.length;
}

/* Years and serial numbers rise, lie close together, and are far above the cells beside them. */
static bool holds_labels(struct line line, struct line beside, double unit)
{
    const double first = line_at(line, 0);
    bool labels = line.length > 1 && first >= 1000 * unit &&
                  line_at(line, line.length - 1) - first <= first / 8;
    for (size_t i = 0; labels && i < line.length; i++)
        labels = fmod(line_at(line, i), unit) == 0 && fabs(line_at(beside, i)) < floor(first / 4) &&
                 (i == 0 || line_at(line, i) > line_at(line, i - 1));
    return labels;
}

bool may_have_labels(const struct input *input, enum grid_edge edge)
{
    const lode_grid *grid = input->grids;
    const bool is_column = edge != FIRST_ROW;
    const size_t lines = is_column ? grid->cols : grid->rows, last = edge == LAST_COLUMN;
    return !input->colours && lines > 1 &&
           holds_labels(line_of(grid, is_column, last ? lines - 1 : 0),
                        line_of(grid, is_column, last ? lines - 2 : 1), unit_of(input));
}

/* Where other lines step evenly too, it is a grid such as a Latin square or a table of products. */
static bool is_regular(const lode_grid *grid, bool named_apart)
{
    return (has_even_steps(line_of(grid, true, 1)) &&
            has_even_steps(line_of(grid, true, grid->cols - 1))) ||
           (!named_apart && grid->cols > 3 && has_even_steps(line_of(grid, false, 0)));
}

bool may_start_with_index(const struct input *input, bool named_apart)
{
    const lode_grid *grid = input->grids;
    const struct line first = line_of(grid, true, 0);
    if (may_have_labels(input, FIRST_COLUMN))
        return true;
    if (input->colours || grid->cols < 2 || grid->rows < 3 || !has_even_steps(first) ||
        is_regular(grid, named_apart))
        return false;
    const double unit = unit_of(input), start = line_at(first, 0);
    const double step = line_at(first, 1) - start;
    const size_t bits = step == unit ? (grid->rows - 1) * max_size(bits_of(start / unit), 4) +
                                           (start == 0 || start == unit ? 4 : 0)
                                     : (grid->rows - 2) * 3;
    return step != 0 && bits + (named_apart ? BITS_OF_NAMES : 0) >= LEAST_BITS;
}

/* A line that steps evenly, as 1 2 3 does, or has only one term, is a sum that shows nothing. */
bool may_end_with_totals(const struct input *input, bool last_row, bool named)
{
    const lode_grid *grid = input->grids;
    const size_t lines = min_size(last_row ? grid->cols : grid->rows, MOST_LINES_WEIGHED);
    size_t bits = named ? BITS_OF_NAMES : 0;
    for (size_t index = 0; index < lines && !input->colours; index++) {
        const struct line line = line_of(grid, last_row, index);
        double sum = 0, largest = 0;
        size_t terms = 0;
        for (size_t i = 0; i + 1 < line.length; i++) {
            sum += line_at(line, i), terms += line_at(line, i) != 0;
            largest = fmax(largest, fabs(line_at(line, i)));
        }
        if (!are_equal(grid, sum, line_at(line, line.length - 1)))
            return false;
        /* A large penalty at both ends equals the sum too, as the rest is lost in rounding. */
        if (terms >= 2 && sum != 0 && !has_even_steps(line) && !are_equal(grid, fabs(sum), largest))
            bits += (sum == floor(sum) ? bits_of(sum) : BITS_OF_FRACTION) + min_size(terms - 2, 3);
    }
    return lines > 1 && bits >= LEAST_BITS;
}

bool raises_doubt(const struct input *input)
{
    return may_start_with_index(input, false) || may_have_labels(input, LAST_COLUMN) ||
           may_have_labels(input, FIRST_ROW) || may_end_with_totals(input, true, false) ||
           may_end_with_totals(input, false, false);
}

/* An image is wider than it has channels, and not very much taller than wide. */
bool check_not_image(const struct problem *problem, size_t count, size_t rows, size_t cols,
                     struct error *error)
{
    return !problem_is_plain_grid(problem) || count < 2 || cols == 2 || cols > 4 || rows <= cols ||
           count / 16 > rows ||
           FAIL(
               error,
               "the shape (%zu, %zu, %zu) may be an image with %zu channel%s; make it 2-D, as with "
               "image[..., :3].mean(axis=2).round(), or for a batch of grids say --columns 1-",
               count, rows, cols, cols, cols > 1 ? "s" : "");
}
