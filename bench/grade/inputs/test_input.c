#include "test_input.h"

#include "cells.h"
#include "planted.h"
#include "rule.h"
#include "text.h"
#include "words.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#define INVERTED "inverted-"

struct pattern_name test_input_name(const char *pattern, bool inverted, size_t speed)
{
    struct pattern_name name = {""};
    APPEND_TEXT(name.text, speed > 1 ? "%s%s-%zu" : "%s%s", inverted ? INVERTED : "", pattern,
                speed);
    return name;
}

/* The other way round. */
static struct pattern_name plain_name(const char *pattern, bool *inverted, size_t *speed)
{
    *inverted = strncmp(pattern, INVERTED, strlen(INVERTED)) == 0;
    struct pattern_name name = test_input_name(pattern + *inverted * strlen(INVERTED), false, 1);
    char *dash = strrchr(name.text, '-'), *end = NULL;
    *speed = dash ? strtoul(dash + 1, &end, 10) : 0;
    if (*speed > 0 && *speed <= MOST_REACH && !*end)
        *dash = '\0';
    else
        *speed = 1;
    return name;
}

const char *test_input_hint(const struct workload *workload)
{
    const struct pattern_name name = plain_name(workload->pattern, &(bool){0}, &(size_t){0});
    struct workload plain = *workload;
    plain.pattern = name.text;
    return planted_pattern_of(&plain) ? planted_pattern_of(&plain)->hint : NULL;
}

/* Cells keep their range, so a kernel's code for that range is still what runs. Fish change sign.
 */
static void invert(struct input *input)
{
    const size_t count = input_items(input);
    for (size_t i = 0; input->colours && i < count; i++)
        input_set(input, i, (double)min_i64(-(int64_t)grid_at(input->grids, i, 0), INT32_MAX));
    if (input->colours)
        return;
    uint8_t *cells = (uint8_t *)input->grids->cells, least = UINT8_MAX, most = 0;
    const int star = input->problem->has_stars ? LODE_STAR : -1;
    for (size_t i = 0; i < count; i++) {
        const uint8_t number = cells[i] == star ? 0 : cells[i];
        least = cells[i] < least ? cells[i] : least, most = number > most ? number : most;
    }
    for (size_t i = 0; i < count; i++)
        cells[i] = cells[i] == star ? cells[i] : (uint8_t)(least + most - cells[i]);
}

static bool make_plain(const struct workload *workload, size_t speed, struct input *input,
                       struct error *error)
{
    const char *pattern = workload->pattern;
    if (planted_pattern_of(workload))
        return planted_make(workload, speed, input, error);
    if (workload->problem->has_stars &&
        (strcmp(pattern, "extremes") == 0 || strcmp(pattern, "bytes") == 0))
        return FAIL(error, "pattern %s has numbers past 9", pattern);
    if (!workload->problem->has_colours || strcmp(pattern, "positive") != 0)
        return workload_generate(workload, input, error);

    /* The classic game in 32-bit values, where the generator's `uniform` mixes in penalties. */
    struct workload uniform = *workload;
    uniform.pattern = "uniform";
    bool made = workload_generate(&uniform, input, error);
    for (size_t i = 0; made && i < uniform.rows; i++)
        input_set(input, i, abs(grid_at(input->grids, i, 0)));
    return made;
}

bool test_input_make(const struct workload *workload, struct input *input, struct error *error)
{
    bool inverted;
    size_t speed;
    const struct pattern_name name = plain_name(workload->pattern, &inverted, &speed);
    struct workload plain = *workload;
    plain.pattern = name.text;
    const bool made = make_plain(&plain, speed, input, error);
    if (made && inverted)
        invert(input);
    return made;
}

bool test_input_copy(const struct input *input, struct input *copy, struct error *error)
{
    const lode_grid *grid = input->grids;
    if (!input_allocate(copy, input->problem, grid->type, grid->rows, grid->cols, 1, error))
        return false;
    memcpy((void *)copy->grids->cells, grid->cells, input_items(input) * cell_bytes(grid->type));
    if (input->colours)
        memcpy((void *)copy->colours[0], input->colours[0], grid->rows);
    return true;
}

bool test_input_parse_pattern(const struct rubric *rubric, const char *text, struct input *input,
                              struct error *error)
{
    struct workload workload = rubric->workload;
    char copy[128], *rest = copy;
    snprintf(copy, sizeof copy, "%s", text);
    workload.pattern = strsep(&rest, ":");
    const char *size = strsep(&rest, ":");
    if (!rest)
        return FAIL(error, "expected PATTERN:SIZE:SEED");
    return problem_parse_size(workload.problem, "the size", size, &workload.rows, &workload.cols,
                              error) &&
           parse_whole("the seed", rest, 0, UINT64_MAX, &workload.seed, error) &&
           (workload_items(&workload) <= RUBRIC_MAX_ITEMS ||
            FAIL(error, "%s holds more than 2^28 cells or fish", size)) &&
           test_input_make(&workload, input, error);
}

bool test_input_parse_rows(const struct rubric *rubric, const char *text, struct input *input,
                           struct error *error)
{
    const struct assignment *assignment = rubric->assignment;
    bool fish = assignment->form == LITERAL_FISH;
    struct literal literal;
    const char *wrong = lode_harness_parse(text, assignment->form, &literal);
    bool made = wrong ? FAIL(error, "%s", wrong)
                      : input_allocate(input, assignment->problem, assignment->type, literal.rows,
                                       fish ? 1 : literal.cols, 1, error);
    for (size_t i = 0; made && i < input_items(input); i++) {
        input_set(input, i, literal.numbers[fish ? 2 * i + 1 : i]);
        if (fish)
            ((uint8_t *)input->colours[0])[i] = (uint8_t)literal.numbers[2 * i];
    }
    free(literal.numbers);
    return made;
}

void test_input_write(FILE *stream, const struct input *input, const char *between)
{
    const lode_grid *grid = input->grids;
    for (size_t row = 0; row < grid->rows; row++) {
        fputs(row ? between : "", stream);
        if (input->colours)
            fprintf(stream, "%d ", input->colours[0][row]);
        for (size_t col = 0; col < grid->cols; col++) {
            int cell = grid_at(grid, row, col);
            if (input->problem->has_stars)
                fputc(cell == LODE_STAR ? '*' : '0' + cell, stream);
            else
                fprintf(stream, "%s%d", col ? " " : "", cell);
        }
    }
}

uint64_t secret_number(void)
{
    uint64_t number;
    if (TEMP_FAILURE_RETRY(getrandom(&number, sizeof number, 0)) != sizeof number)
        abort(); /* since Linux 3.17, a request this small always succeeds */
    return number;
}
