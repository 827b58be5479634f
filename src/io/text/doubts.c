/* Text that was read without fault, but may not mean what it was read as. */
#include "values.h"

#include "ambiguity.h"
#include "cells.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

void heed(struct values *values, const char *text, size_t length, struct position at)
{
    char line[2 * MAX_FIELD] = "", letters[sizeof line] = "";
    memcpy(line, text, min_size(length, sizeof line - 1));
    for (char *next = line, *end = letters; *next; next++) {
        if (!isalpha((unsigned char)*next))
            continue;
        *end++ = (char)tolower((unsigned char)*next);
        static const char *const marks[] = {"nodata", "fillvalue", "missingvalue"};
        for (size_t i = 0; i < sizeof marks / sizeof *marks && !values->gap_mark.line; i++) {
            char *number = strstr(letters, marks[i]) ? strpbrk(next, "-0123456789") : NULL, *after;
            if (number && (values->gap_value = strtod(number, &after), after > number))
                values->gap_mark = at;
        }
    }
    if (strncmp(letters, "matrixmarket", strlen("matrixmarket")) == 0)
        refuse(values->stream, at,
               "a Matrix Market file lists entries, not rows; save its dense array as CSV or .npy");
}

/* Some first rows show only at the end that they would also have fitted as a header. */
static void check_first_row(const struct values *values)
{
    const struct layout *layout = &values->layout;
    const struct input *input = values->input;
    bool delimited = values->records->separator != ' ';
    /* A packed row, or a fish whose colour got a new number, was not written as it is stored. */
    bool as_written = input->colours ? values->colours.numbered &&
                                           values->colours.known[0].number == input->colours[0][0]
                                     : !values->packed || input->grids->cols == 1;
    if (!as_written || layout->indexed || (layout->named && delimited))
        return;
    bool size = !(input->colours && layout->named) && may_start_with_size(input);
    if (size || (delimited && may_start_with_names(input)))
        refuse(values->stream, layout->start,
               "this line may be data or %s; say which with --header no or --header yes",
               size ? "a size header, which fits the rest"
                    : "the column names 0, 1, ... that pandas writes");
}

static bool has_cell(const struct input *input, double value)
{
    const double cell = cell_is_float(input->grids->type)
                            ? value
                            : round(value * (double)powers_of_ten[input->decimals]);
    for (const lode_grid *grid = input->grids; grid < input->grids + input->count; grid++) {
        for (size_t i = 0; i < grid->rows * grid->cols; i++) {
            if (cell_value(grid->cells, grid->type, i) == cell)
                return true;
        }
    }
    return false;
}

static void check_index_and_totals(const struct values *values)
{
    const struct layout *layout = &values->layout;
    const struct input *input = values->input;
    const size_t before = layout->margin + layout->indexed;
    const struct position start = layout->named ? layout->names : layout->start;
    const bool settled = trusts_columns(values->options);
    if (!settled && may_start_with_index(input, layout->named_apart))
        refuse(values->stream, start,
               "column %zu counts the rows; say --columns %zu- if it is an index, or "
               "--columns %zu- if it is data",
               before + 1, before + 2, before + 1);
    if (!settled && may_have_labels(input, LAST_COLUMN))
        refuse(
            values->stream, start,
            "the last column may hold years or serial numbers; say which are data with --columns");
    if (may_end_with_totals(input, true, layout->named))
        refuse(values->stream, (struct position){values->last_line, 1, 0},
               "this row is the sum of the others; remove it if it is a total, or if all that the "
               "file holds is data, say --columns 1-");
    if (!settled && may_end_with_totals(input, false, layout->named))
        refuse(values->stream, start,
               "the last column is the sum of the others; say --columns %zu-%zu if it is a total, "
               "or --columns %zu- if it is data",
               before + 1, before + input->grids->cols - 1, before + 1);
}

static bool is_one_shape(const struct input *input)
{
    const lode_grid *first = input->grids, *grid = first;
    while (grid < first + input->count && grid->rows == first->rows && grid->cols == first->cols)
        grid++;
    return grid == first + input->count;
}

void check_doubts(const struct values *values)
{
    const struct layout *layout = &values->layout;
    const struct input *input = values->input;
    const bool is_table = layout->arrangement == PLAIN_ROWS,
               is_lists = layout->arrangement == LISTS;
    if (is_table && values->options->header == HEADER_GUESS)
        check_first_row(values);
    if (is_table && values->options->header == HEADER_GUESS && !layout->named &&
        !values->options->trusting && (layout->may_be_named || may_have_labels(input, FIRST_ROW)))
        refuse(values->stream, layout->start,
               "this line may be data or name the columns; say which with --header no or --header "
               "yes");
    if (trusts_all(values->options))
        return;
    if (!trusts_columns(values->options) && values->unknown_names.line && values->colours.numbered)
        refuse(values->stream, values->unknown_names,
               "these names do not say that each fish is its colour and then its value; call them "
               "'colour' and 'value', or confirm that order with --columns");
    if (values->gap_mark.line && has_cell(input, values->gap_value))
        refuse(values->stream, values->gap_mark,
               "this says that %g marks a missing value, and a cell has it; fill in such cells, or "
               "to score them as they are, remove this or say --columns 1-",
               values->gap_value);
    if ((is_table && !values->packed) || (is_lists && layout->named && input->count == 1))
        check_index_and_totals(values);
    struct error why;
    if (is_lists && !trusts_columns(values->options) && is_one_shape(input) &&
        !check_not_image(input->problem, input->count, input->grids->rows, input->grids->cols,
                         &why))
        refuse(values->stream, layout->start, "%s", why.text);
}
