#include "workload.h"

#include "pattern.h"
#include "text.h"
#include "words.h"

#include <string.h>

enum { MOST_PATTERNS = 32 };

struct workload workload_of(const struct problem *problem, const char *pattern, size_t rows,
                            size_t cols)
{
    struct workload workload = {problem, pattern, LODE_U8, rows, cols, 1, .seed = DEFAULT_SEED};
    const struct pattern *known = workload_pattern(&workload);
    workload.type = known && known->is_signed ? LODE_I32 : LODE_U8;
    return workload;
}

struct workload workload_of_input(const struct input *input, const char *label)
{
    struct workload workload = {input->problem, label, .count = input->count};
    for (const lode_grid *grid = input->grids; grid < input->grids + input->count; grid++) {
        if (grid == input->grids || grid->rows * grid->cols > workload.rows * workload.cols) {
            workload.rows = grid->rows;
            workload.cols = grid->cols;
            workload.type = grid->type;
        }
    }
    return workload;
}

bool workload_equals(const struct workload *a, const struct workload *b)
{
    return a->problem == b->problem && a->type == b->type && a->rows == b->rows &&
           a->cols == b->cols && a->count == b->count && a->seed == b->seed &&
           a->sweep == b->sweep && a->goal == b->goal && strcmp(a->pattern, b->pattern) == 0;
}

struct name workload_name(const struct workload *workload)
{
    const struct problem *problem = workload->problem;
    struct name name = {""};
    APPEND_TEXT(name.text, "%s/", problem->name);
    if (problem->has_sweeps)
        APPEND_TEXT(name.text, "%s/%s/", sweep_names[workload->sweep], goal_names[workload->goal]);
    APPEND_TEXT(name.text, "%s/%s/", type_names[workload->type], workload->pattern);
    if (workload->count > 1)
        APPEND_TEXT(name.text, "%zux", workload->count);
    APPEND_TEXT(name.text, "%s", problem_size_name(problem, workload->rows, workload->cols).text);
    return name;
}

double workload_items(const struct workload *workload)
{
    return (double)workload->rows * (double)workload->cols * (double)workload->count;
}

double workload_bytes(const struct workload *workload)
{
    return workload_items(workload) * (double)item_bytes(workload->problem, workload->type);
}

bool workload_suits_reference(const struct workload *workload)
{
    double (*cost)(size_t) = workload->problem->reference_cost;
    return workload_items(workload) * (cost ? cost(workload->rows) : 1) <= 0x1p24;
}

const struct pattern *workload_pattern(const struct workload *workload)
{
    const struct pattern *pattern = workload->problem->patterns;
    while (pattern->name && strcmp(pattern->name, workload->pattern) != 0)
        pattern++;
    return pattern->name ? pattern : NULL;
}

bool workload_check(const struct workload *workload, struct error *error)
{
    const struct problem *problem = workload->problem;
    const char *names[MOST_PATTERNS + 1] = {NULL};
    for (size_t i = 0; i < MOST_PATTERNS && problem->patterns[i].name; i++)
        names[i] = problem->patterns[i].name;
    int index = 0;
    if (!parse_choice("the pattern", workload->pattern, names, &index, error))
        return false;

    const char *type = type_names[workload->type];
    const char *cells = problem->has_colours ? "values" : "cells";
    char taken[32] = "";
    for (lode_type other = 0; (int)other < TYPE_COUNT; other++) {
        if (problem_takes(problem, other))
            APPEND_TEXT(taken, "%s%s", *taken ? " or " : "", type_names[other]);
    }
    if (!problem_takes(problem, workload->type))
        return FAIL(error, "%s takes %s %s, not %s", problem->name, taken, cells, type);
    if (workload->type == LODE_U8 && problem->patterns[index].is_signed)
        return FAIL(error, "the pattern %s has negative values, which need i32", workload->pattern);
    return workload->rows <= problem->most_rows[workload->type] ||
           FAIL(error, "%s takes at most %zu %s with %s %s", problem->name,
                problem->most_rows[workload->type], problem->has_colours ? problem->item : "rows",
                type, cells);
}

void workload_fill(const struct workload *workload, size_t index, size_t top, size_t left,
                   const lode_grid *part, const uint8_t *colours)
{
    const struct canvas whole = {workload->rows, workload->cols, workload->seed + index};
    pattern_paint(workload_pattern(workload), &whole, top, left, part, (uint8_t *)colours);
}

bool workload_generate(const struct workload *workload, struct input *input, struct error *error)
{
    if (!workload_check(workload, error) ||
        !input_allocate(input, workload->problem, workload->type, workload->rows, workload->cols,
                        workload->count, error))
        return false;
    for (size_t i = 0; i < input->count; i++)
        workload_fill(workload, i, 0, 0, &input->grids[i], input_colours(input, i));
    return true;
}
