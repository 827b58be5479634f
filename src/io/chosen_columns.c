#include "chosen_columns.h"

#include "cells.h"
#include "mapped_file.h"
#include "store.h"

#include <ctype.h>
#include <stdlib.h>

static size_t read_column(const char **next, size_t otherwise)
{
    return isdigit((unsigned char)**next) ? strtoull(*next, (char **)next, 10) : otherwise;
}

bool chosen_columns_parse(const char *list, struct chosen_columns *chosen, struct error *error)
{
    *chosen = (struct chosen_columns){0};
    for (size_t before = 0;; list++) {
        struct column_range range;
        range.first = range.last = read_column(&list, *list == '-' && isdigit((uint8_t)list[1]));
        if (*list == '-') {
            list++;
            range.last = read_column(&list, SIZE_MAX);
        }
        if (range.first <= before || range.last < range.first || (*list && *list != ',') ||
            chosen->count == MOST_COLUMN_RANGES)
            return FAIL(error,
                        "--columns takes up to %d columns and ranges, counted from 1 and in rising "
                        "order, such as 2- or 1,3-5",
                        MOST_COLUMN_RANGES);
        if (chosen->count > 0 && range.first == before + 1)
            range.first = chosen->ranges[--chosen->count].first;
        chosen->ranges[chosen->count++] = range;
        before = range.last;
        if (!*list)
            return true;
    }
}

bool column_is_chosen(const struct chosen_columns *chosen, size_t column)
{
    for (size_t i = 0; i < chosen->count; i++) {
        if (column <= chosen->ranges[i].last)
            return column >= chosen->ranges[i].first;
    }
    return chosen->count == 0;
}

size_t chosen_tail(const struct chosen_columns *chosen)
{
    if (chosen->count == 0)
        return 1;
    const struct column_range last = chosen->ranges[chosen->count - 1];
    return last.last == SIZE_MAX ? last.first : SIZE_MAX;
}

size_t chosen_reach(const struct chosen_columns *chosen)
{
    return min_size(chosen_tail(chosen),
                    chosen->count ? chosen->ranges[chosen->count - 1].last : 1);
}

/* Returns how many of the row's cells it has stored, or 0 when out of memory. */
static size_t store_chosen(struct store *store, const lode_grid *grid, size_t row,
                           const struct chosen_columns *chosen)
{
    size_t stored = 0;
    for (const struct column_range *range = chosen->ranges; range < chosen->ranges + chosen->count;
         range++) {
        for (size_t col = range->first - 1, end = min_size(range->last, grid->cols); col < end;) {
            int32_t cells[STORE_BATCH];
            double floats[STORE_BATCH];
            const size_t count = min_size(end - col, STORE_BATCH);
            const bool is_float = cell_is_float(grid->type);
            for (size_t i = 0; i < count; i++, col++) {
                floats[i] = grid_value(grid, row, col);
                cells[i] = is_float ? 0 : (int32_t)floats[i];
            }
            if (!(is_float ? store_append_floats(store, floats, count)
                           : store_append(store, cells, count)))
                return 0;
            stored += count;
        }
    }
    return stored;
}

bool keep_chosen_columns(struct input *input, const struct chosen_columns *chosen,
                         struct error *error)
{
    if (chosen_tail(chosen) == 1)
        return true;
    if (input->colours)
        return (chosen_reach(chosen) == 2 && chosen->ranges->first == 1) ||
               FAIL(error, "its fish are pairs, so --columns can only be 1,2");
    struct store store = store_empty(input->problem, input->decimals);
    struct input kept = {.problem = input->problem};
    bool good = !cell_is_float(input->grids->type) ||
                store_use_floats(&store, input->grids->type) ||
                FAIL(error, "not enough memory for the chosen columns");
    for (const lode_grid *grid = input->grids; good && grid < input->grids + input->count; grid++) {
        size_t cols = 1;
        for (size_t row = 0; cols > 0 && row < grid->rows; row++)
            cols = store_chosen(&store, grid, row, chosen);
        if (grid->cols < chosen_reach(chosen))
            good = FAIL(error, "--columns names column %zu, and a row has %zu",
                        chosen_reach(chosen), grid->cols);
        else if (cols == 0 || !input_add_cases(&kept, 1, grid->rows, cols))
            good = FAIL(error, "not enough memory for the chosen columns");
    }
    good = good && mapped_file_check(input->file, error) && store_finish(&store, 0, &kept);
    kept.rounded_to = input->rounded_to;
    store_free(&store);
    input_free(input);
    *input = kept;
    return good;
}
