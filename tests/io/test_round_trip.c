/* What the writers write reads back the same, whole or by slabs. */
#include "unit.h"

#include "cells.h"
#include "npy.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "lode-io-XXXXXX";

static int enter_folder(void **state __attribute__((unused)))
{
    return !mkdtemp(folder) || chdir(folder) != 0;
}

static int leave_folder(void **state __attribute__((unused)))
{
    unlink("input.txt");
    unlink("input.npy");
    return chdir("..") != 0 || rmdir(folder) != 0;
}

static uint32_t random_below(uint32_t limit)
{
    static uint64_t seed = 1;
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((seed >> 32) % limit);
}

/* Values up to 3 often make a first row look like a header, which the writer has to avoid. */
static void fill(const void *cells, size_t bytes, lode_type type, bool tiny)
{
    for (size_t i = 0; i < bytes; i++)
        ((uint8_t *)cells)[i] =
            (uint8_t)(tiny && i % cell_bytes(type) ? 0 : random_below(tiny ? 4 : 256));
}

static struct input random_input(const struct problem *problem, lode_type type, size_t rows,
                                 size_t cols, size_t count, bool tiny)
{
    struct input input;
    struct error error;
    assert_true(input_allocate(&input, problem, type, rows, problem->has_colours ? 1 : cols, count,
                               &error));
    if (input.colours)
        fill(input.colours[0], rows, LODE_U8, tiny);
    fill(input.grids->cells, input_items(&input) * cell_bytes(type), type, tiny);
    return input;
}

static void assert_same_grid(const lode_grid *a, const lode_grid *b)
{
    assert_int_equal(a->rows, b->rows);
    assert_int_equal(a->cols, b->cols);
    for (size_t row = 0; row < a->rows; row++) {
        for (size_t col = 0; col < a->cols; col++)
            assert_int_equal(grid_at(a, row, col), grid_at(b, row, col));
    }
}

/* Whether `part` is the fish of `whole` from `first` on. */
static void assert_same_fish(lode_fish whole, size_t first, lode_fish part)
{
    assert_int_equal(whole.count - first, part.count);
    for (size_t i = 0; i < part.count; i++) {
        assert_int_equal(whole.colours[first + i], part.colours[i]);
        assert_int_equal(cell_at(whole.values, whole.type, first + i),
                         cell_at(part.values, part.type, i));
    }
}

static void assert_reads_back(const char *path, const struct input *input)
{
    struct input again = {0};
    struct error error = {""};
    const struct read_options options = {.trusting = strstr(path, ".npy")}; /* to be no image */
    if (!input_write(path, input, &error) ||
        !input_read(path, input->problem, &options, &again, &error))
        fail_msg("%s", error.text);
    assert_int_equal(again.count, input->count);
    for (size_t i = 0; i < again.count; i++) {
        if (input->problem->has_colours)
            assert_same_fish(input_fish(input, i), 0, input_fish(&again, i));
        else
            assert_same_grid(&input->grids[i], &again.grids[i]);
    }
    input_free(&again);
}

TEST(written_inputs_read_back)
{
    for (int i = 0; i < 600; i++) {
        const struct problem *problem = problems[i % 3];
        lode_type type = problem->has_stars ? LODE_U8 : (lode_type)random_below(3);
        if (problem->has_colours && type == LODE_I16)
            type = LODE_I32;
        size_t count = !problem->has_colours && random_below(5) == 0 ? 3 : 1;
        bool tiny = random_below(4) > 0;
        struct input input = random_input(problem, type, 1 + random_below(tiny ? 4 : 40),
                                          1 + random_below(tiny ? 2 : 40), count, tiny);
        assert_reads_back(i % 10 ? "input.txt" : "input.npy", &input);
        input_free(&input);
    }
}

static struct input slab_of(const struct input *whole, struct npy_slab slab)
{
    struct error error;
    struct npy_file file;
    struct input part;
    assert_true(input_write("input.npy", whole, &error));
    assert_true(npy_open(&file, "input.npy", whole->problem, &error));
    assert_true(npy_read_slab(&file, slab, 0, &part, &(struct scale_advice){0}, &error));
    npy_close(&file);
    return part;
}

TEST(a_slab_is_that_part_of_the_array)
{
    struct input whole = random_input(&gold_problem, LODE_I16, 20, 30, 4, false);
    const struct npy_slab slabs[] = {{1, 2, 3, 4, 5, .cols = 6}, {3, 1, 7, 0, 13, .cols = 30}};
    for (const struct npy_slab *slab = slabs; slab < slabs + 2; slab++) {
        struct input part = slab_of(&whole, *slab);
        assert_int_equal(part.count, slab->count);
        for (size_t i = 0; i < part.count; i++) {
            lode_grid expected = grid_part(&whole.grids[slab->first + i], slab->top, slab->left,
                                           slab->rows, slab->cols);
            assert_same_grid(&expected, &part.grids[i]);
        }
        input_free(&part);
    }
    input_free(&whole);
}

TEST(a_range_of_fish_may_be_empty)
{
    struct input whole = random_input(&fishing_problem, LODE_I32, 50, 1, 1, false);
    for (size_t first = 0; first <= 50; first += 25) {
        struct input part = slab_of(&whole, (struct npy_slab){.top = first, .rows = 50 - first});
        assert_same_fish(input_fish(&whole, 0), first, input_fish(&part, 0));
        input_free(&part);
    }
    input_free(&whole);
}

TEST(decimals_print_exactly)
{
    char text[DECIMAL_TEXT];
    assert_string_equal(format_decimal(text, 975, 2), "9.75");
    assert_string_equal(format_decimal(text, -50, 3), "-0.05");
    assert_string_equal(format_decimal(text, 3900, 2), "39");
    assert_string_equal(format_decimal(text, 0, 9), "0");
    assert_string_equal(format_decimal(text, 1, 10), "0.0000000001");
    for (int64_t value = 1; value < INT64_MAX / 11; value += value / 997 + 1) {
        char expected[DECIMAL_TEXT];
        snprintf(expected, sizeof expected, "%lld", (long long)-value);
        assert_string_equal(format_decimal(text, -value, 0), expected);
    }
    assert_string_equal(format_decimal(text, INT64_MIN, 9), "-9223372036.854775808");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(written_inputs_read_back),
        cmocka_unit_test(a_slab_is_that_part_of_the_array),
        cmocka_unit_test(a_range_of_fish_may_be_empty),
        cmocka_unit_test(decimals_print_exactly),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
