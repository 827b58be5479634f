#include "recipe.h"

#include "gen.h"
#include "harness.h"
#include "single_case.h"
#include "words.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

/* The classic game in 32-bit values, where the generator's `uniform` would mix in penalties. */
static bool make_positive_fish(struct gen_spec spec, struct input *input, struct error *error)
{
    spec.pattern = "uniform";
    if (!gen_input(&spec, 1, input, error))
        return false;
    const int32_t *values = input->fish->values;
    for (size_t i = 0; i < spec.rows; i++)
        case_set(input, i, abs(values[i]));
    return true;
}

bool recipe_make(lode_problem problem, const struct recipe *recipe, struct input *input,
                 struct error *error)
{
    struct gen_spec spec = {
        .problem = problem,
        .pattern = recipe->pattern,
        .type = problem == LODE_FISHING ? LODE_I32 : LODE_U8,
        .rows = recipe->size.rows,
        .cols = recipe->size.cols,
        .seed = recipe->seed,
    };
    if (problem == LODE_FISHING && strcmp(spec.pattern, "positive") == 0)
        return make_positive_fish(spec, input, error);
    if (problem == LODE_STARRY &&
        (strcmp(spec.pattern, "extremes") == 0 || strcmp(spec.pattern, "bytes") == 0))
        return FAIL(error, "pattern %s has numbers past 9", spec.pattern);
    return gen_input(&spec, 1, input, error);
}

static bool parse_recipe(lode_problem problem, const char *text, struct input *input,
                         struct error *error)
{
    char copy[128];
    snprintf(copy, sizeof copy, "%s", text);
    char *rest = copy;
    struct recipe recipe = {.pattern = strsep(&rest, ":")};
    const char *size = strsep(&rest, ":");
    if (!rest)
        return FAIL(error, "expected PATTERN:SIZE:SEED");
    return parse_size("the size", size, problem, &recipe.size.rows, &recipe.size.cols, error) &&
           parse_whole("the seed", rest, 0, UINT64_MAX, &recipe.seed, error) &&
           recipe_make(problem, &recipe, input, error);
}

bool recipe_parse(lode_problem problem, const char *text, struct input *input, struct error *error)
{
    if (strchr(text, ':'))
        return parse_recipe(problem, text, input, error);

    bool fishing = problem == LODE_FISHING;
    struct literal literal;
    const char *wrong = lode_harness_parse(text, (enum literal_form)problem, &literal);
    bool made = wrong ? FAIL(error, "%s", wrong)
                      : input_allocate(input, problem, fishing ? LODE_I32 : LODE_U8, literal.rows,
                                       literal.cols, 1, error);
    for (size_t i = 0; made && i < input_items(input); i++) {
        case_set(input, i, literal.numbers[fishing ? 2 * i + 1 : i]);
        if (fishing)
            case_colours(input)[i] = (uint8_t)literal.numbers[2 * i];
    }
    free(literal.numbers);
    return made;
}

void literal_write(FILE *stream, const struct input *input, const char *between)
{
    lode_grid grid = case_values(input);
    for (size_t i = 0; i < grid.rows * grid.cols; i++) {
        if (input->problem == LODE_FISHING) {
            fprintf(stream, "%s%d %" PRId32, i ? between : "", input->fish->colours[i],
                    ((const int32_t *)grid.cells)[i]);
            continue;
        }
        int cell = ((const uint8_t *)grid.cells)[i];
        if (i && i % grid.cols == 0)
            fputs(between, stream);
        if (input->problem == LODE_GOLD)
            fprintf(stream, "%s%d", i % grid.cols ? " " : "", cell);
        else
            fputc(cell == LODE_STAR ? '*' : '0' + cell, stream);
    }
}

struct size_name size_name(lode_problem problem, struct extent size)
{
    struct size_name name;
    if (problem == LODE_FISHING)
        snprintf(name.text, sizeof name.text, "%zu", size.rows);
    else
        snprintf(name.text, sizeof name.text, "%zux%zu", size.rows, size.cols);
    return name;
}

uint64_t secret_number(void)
{
    uint64_t number;
    if (TEMP_FAILURE_RETRY(getrandom(&number, sizeof number, 0)) != sizeof number)
        abort(); /* since Linux 3.17, a request this small always succeeds */
    return number;
}
