#include "problem.h"

#include "words.h"

#include <stdio.h>

const struct problem *const problems[] = {&gold_problem, &fishing_problem, &starry_problem, NULL};

#define TYPE_NAME(type, c_type, name, ...) name,
const char *const type_names[] = {FOR_EACH_CELL_TYPE(TYPE_NAME) NULL};
const char *const sweep_names[] = {"right", "down", NULL};
const char *const goal_names[] = {"max", "min", NULL};

bool problem_parse(const char *what, const char *text, const struct problem **problem,
                   struct error *error)
{
    const char *names[sizeof problems / sizeof(void *)] = {NULL};
    for (size_t i = 0; problems[i]; i++)
        names[i] = problems[i]->name;
    int index = 0;
    bool known = parse_choice(what, text, names, &index, error);
    *problem = problems[index];
    return known;
}

bool problem_parse_size(const struct problem *problem, const char *what, const char *text,
                        size_t *rows, size_t *cols, struct error *error)
{
    const size_t most_rows = problem->most_rows[LODE_U8];
    uint64_t height = 0, width = 1;
    if (problem->has_colours) {
        if (!parse_whole(what, text, 1, most_rows, &height, error))
            return false;
    } else {
        const char *rest = read_whole(text, 'x', 1, most_rows, &height);
        if (!rest || !read_whole(rest, '\0', 1, LODE_MAX_GRID_SIDE, &width))
            return FAIL(error, "%s must be ROWSxCOLS, from 1x1 to %zux%zu, not '%s'", what,
                        most_rows, LODE_MAX_GRID_SIDE, text);
    }
    *rows = height;
    *cols = width;
    return true;
}

struct size_name problem_size_name(const struct problem *problem, size_t rows, size_t cols)
{
    struct size_name name;
    if (problem->has_colours)
        snprintf(name.text, sizeof name.text, "%zu", rows);
    else
        snprintf(name.text, sizeof name.text, "%zux%zu", rows, cols);
    return name;
}
