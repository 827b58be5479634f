#include "recipe.h"

#include "harness.h"
#include "words.h"
#include "workload.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

/* The classic game in 32-bit values, where the generator's `uniform` would mix in penalties. */
static bool make_positive_fish(struct workload spec, struct input *input, struct error *error)
{
    spec.pattern = "uniform";
    if (!workload_generate(&spec, input, error))
        return false;
    const int32_t *values = input->grids->cells;
    for (size_t i = 0; i < spec.rows; i++)
        input_set(input, i, abs(values[i]));
    return true;
}

bool recipe_make(const struct problem *problem, const struct recipe *recipe, struct input *input,
                 struct error *error)
{
    struct workload spec = {
        .problem = problem,
        .pattern = recipe->pattern,
        .type = problem->has_colours ? LODE_I32 : LODE_U8,
        .rows = recipe->size.rows,
        .cols = recipe->size.cols,
        .count = 1,
        .seed = recipe->seed,
    };
    if (problem->has_colours && strcmp(spec.pattern, "positive") == 0)
        return make_positive_fish(spec, input, error);
    if (problem->has_stars &&
        (strcmp(spec.pattern, "extremes") == 0 || strcmp(spec.pattern, "bytes") == 0))
        return FAIL(error, "pattern %s has numbers past 9", spec.pattern);
    return workload_generate(&spec, input, error);
}

static bool parse_recipe(const struct problem *problem, const char *text, struct input *input,
                         struct error *error)
{
    char copy[128];
    snprintf(copy, sizeof copy, "%s", text);
    char *rest = copy;
    struct recipe recipe = {.pattern = strsep(&rest, ":")};
    const char *size = strsep(&rest, ":");
    if (!rest)
        return FAIL(error, "expected PATTERN:SIZE:SEED");
    return problem_parse_size(problem, "the size", size, &recipe.size.rows, &recipe.size.cols,
                              error) &&
           parse_whole("the seed", rest, 0, UINT64_MAX, &recipe.seed, error) &&
           recipe_make(problem, &recipe, input, error);
}

bool recipe_parse(const struct problem *problem, const char *text, struct input *input,
                  struct error *error)
{
    if (strchr(text, ':'))
        return parse_recipe(problem, text, input, error);

    bool fishing = problem->has_colours;
    struct literal literal;
    const char *wrong = lode_harness_parse(text, (enum literal_form)problem->id, &literal);
    bool made = wrong ? FAIL(error, "%s", wrong)
                      : input_allocate(input, problem, fishing ? LODE_I32 : LODE_U8, literal.rows,
                                       fishing ? 1 : literal.cols, 1, error);
    for (size_t i = 0; made && i < input_items(input); i++) {
        input_set(input, i, literal.numbers[fishing ? 2 * i + 1 : i]);
        if (fishing)
            ((uint8_t *)input->colours[0])[i] = (uint8_t)literal.numbers[2 * i];
    }
    free(literal.numbers);
    return made;
}

void literal_write(FILE *stream, const struct input *input, const char *between)
{
    lode_grid grid = *input->grids;
    for (size_t i = 0; i < grid.rows * grid.cols; i++) {
        if (input->problem->has_colours) {
            fprintf(stream, "%s%d %" PRId32, i ? between : "", input->colours[0][i],
                    ((const int32_t *)grid.cells)[i]);
            continue;
        }
        int cell = ((const uint8_t *)grid.cells)[i];
        if (i && i % grid.cols == 0)
            fputs(between, stream);
        if (input->problem->has_sweeps)
            fprintf(stream, "%s%d", i % grid.cols ? " " : "", cell);
        else
            fputc(cell == LODE_STAR ? '*' : '0' + cell, stream);
    }
}

uint64_t secret_number(void)
{
    uint64_t number;
    if (TEMP_FAILURE_RETRY(getrandom(&number, sizeof number, 0)) != sizeof number)
        abort(); /* since Linux 3.17, a request this small always succeeds */
    return number;
}
