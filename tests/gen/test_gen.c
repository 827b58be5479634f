#include "cells.h"
#include "generated.h"
#include "pattern.h"
#include "random.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

/* Calls `visit` on every pattern in every type that it has. */
static void each_workload(const struct problem *problem, size_t rows, size_t cols,
                          void (*visit)(const struct workload *workload, void *context),
                          void *context)
{
    for (const struct pattern *pattern = problem->patterns; pattern->name; pattern++) {
        for (int type = LODE_U8; type <= LODE_I32; type++) {
            struct workload workload = {problem, pattern->name, (lode_type)type, rows, cols,
                                        1,       .seed = 42};
            struct error error;
            if (workload_check(&workload, &error))
                visit(&workload, context);
        }
    }
}

static void add_to_digest(const struct workload *workload, void *context)
{
    uint64_t *digest = context;
    struct input input;
    struct error error;
    assert_true(workload_generate(workload, &input, &error));
    const void *values = input.grids->cells;
    for (size_t i = 0; i < input_items(&input); i++) {
        *digest = random_word(*digest, (uint32_t)cell_at(values, workload->type, i));
        if (input.colours)
            *digest = random_word(*digest, input.colours[0][i]);
    }
    input_free(&input);
}

/* Stored results name inputs by pattern and seed, so an existing pattern must never change. */
TEST(patterns_keep_their_golden_values)
{
    uint64_t digests[3] = {0};
    each_workload(&gold_problem, 13, 601, add_to_digest, &digests[0]);
    each_workload(&gold_problem, 50, 7, add_to_digest, &digests[0]);
    each_workload(&fishing_problem, 25001, 1, add_to_digest, &digests[1]);
    each_workload(&starry_problem, 13, 601, add_to_digest, &digests[2]);
    assert_int_equal(digests[0], 0xb6483539502532aU);
    assert_int_equal(digests[1], 0x51cbeb819a737188U);
    assert_int_equal(digests[2], 0x1a78a93f763e1299U);
}

TEST(random_words_are_splitmix64)
{
    assert_int_equal(random_word(0, 0), 0xe220a8397b1dcdafU);
    assert_int_equal(random_word(0, 1), 0x6e789e6aa1b965f4U);
}

static void compare_slab_with_whole(const struct workload *workload, void *context)
{
    (void)context;
    enum { TOP = 2, LEFT = 10509, ROWS = 3, COLS = 530, STRIDE = 533 };
    int32_t cells[ROWS * STRIDE];
    uint8_t colours[COLS];
    struct input whole;
    struct error error;
    assert_true(workload_generate(workload, &whole, &error));
    size_t bytes = cell_bytes(workload->type);
    if (workload->problem->has_colours) {
        workload_fill(workload, 0, LEFT, 0, &(lode_grid){cells, workload->type, COLS, 1, 1},
                      colours);
        assert_memory_equal(colours, whole.colours[0] + LEFT, COLS);
        assert_memory_equal(cells, (const char *)whole.grids->cells + LEFT * bytes, COLS * bytes);
    } else {
        workload_fill(workload, 0, TOP, LEFT,
                      &(lode_grid){cells, workload->type, ROWS, COLS, STRIDE}, NULL);
        for (size_t row = 0; row < ROWS; row++)
            assert_memory_equal((char *)cells + row * STRIDE * bytes,
                                grid_part(whole.grids, TOP + row, LEFT, 1, COLS).cells,
                                COLS * bytes);
    }
    input_free(&whole);
}

TEST(a_slab_equals_that_part_of_the_whole)
{
    each_workload(&gold_problem, 6, 21100, compare_slab_with_whole, NULL);
    each_workload(&starry_problem, 6, 21100, compare_slab_with_whole, NULL);
    each_workload(&fishing_problem, 32000, 1, compare_slab_with_whole, NULL);
}

TEST(rodinia_is_the_sequence_of_glibc)
{
    struct input input = generate(&gold_problem, "rodinia", LODE_U8, 100, 1000, DEFAULT_SEED);
    const uint8_t *cells = input.grids->cells;
    const uint8_t published_start[] = {5, 4, 5, 7, 0, 3, 0, 8, 2, 2};
    assert_memory_equal(cells, published_start, sizeof published_start);
#ifdef __GLIBC__
    srandom(9);
    for (size_t i = 0; i < input_items(&input); i++)
        assert_int_equal(cells[i], random() % 10);
#endif
    input_free(&input);
}

static size_t count_squares(const char *pattern, int32_t square)
{
    struct input input = generate(&starry_problem, pattern, LODE_U8, 100, 1000, DEFAULT_SEED);
    size_t count = 0;
    for (size_t i = 0; i < input_items(&input); i++)
        count += cell_at(input.grids->cells, LODE_U8, i) == square;
    input_free(&input);
    return count;
}

TEST(stars_and_digits_have_their_stated_shares)
{
    assert_int_equal(count_squares("starless", LODE_STAR), 0);
    assert_int_equal(count_squares("stripe", LODE_STAR), 100);
    assert_int_equal(count_squares("diagonal", LODE_STAR), 1000);
    assert_in_range(count_squares("sparse", LODE_STAR), 850, 1150);
    assert_in_range(count_squares("uniform", LODE_STAR), 9500, 10500);
    assert_in_range(count_squares("gradient", LODE_STAR), 24300, 25700);
    assert_in_range(count_squares("dense", LODE_STAR), 49200, 50800);
    for (int digit = 0; digit < 10; digit++)
        assert_in_range(count_squares("starless", digit), 9500, 10500);
}

TEST(a_third_of_signed_fish_are_penalties)
{
    struct input input = generate(&fishing_problem, "uniform", LODE_I32, 90000, 1, DEFAULT_SEED);
    size_t penalties = 0;
    for (size_t i = 0; i < input.grids->rows; i++) {
        int32_t value = cell_at(input.grids->cells, LODE_I32, i);
        assert_in_range(abs(value), 1, 9);
        assert_in_range(input.colours[0][i], 0, 2);
        penalties += value < 0;
    }
    assert_in_range(penalties, 29300, 30700);
    input_free(&input);
}

TEST(the_diagonal_bounces_between_the_long_sides)
{
    struct input wide = generate(&gold_problem, "diagonal", LODE_I16, 3, 7, DEFAULT_SEED);
    struct input tall = generate(&gold_problem, "diagonal", LODE_I16, 7, 3, DEFAULT_SEED);
    const size_t bright[] = {0, 1, 2, 1, 0, 1, 2};
    for (size_t along = 0; along < 7; along++) {
        for (size_t across = 0; across < 3; across++) {
            int32_t expected = across == bright[along] ? INT16_MAX : 0;
            assert_int_equal(grid_at(wide.grids, across, along), expected);
            assert_int_equal(grid_at(tall.grids, along, across), expected);
        }
    }
    input_free(&wide);
    input_free(&tall);
}

TEST(each_case_of_a_batch_has_the_next_seed)
{
    struct workload workload = {&gold_problem,           "uniform", LODE_U8, 8, 8, 2,
                                .seed = DEFAULT_SEED - 1};
    struct input batch;
    struct error error;
    assert_true(workload_generate(&workload, &batch, &error));
    struct input single = generate(&gold_problem, "uniform", LODE_U8, 8, 8, DEFAULT_SEED);
    assert_memory_equal(batch.grids[1].cells, single.grids->cells, 64);
    assert_memory_not_equal(batch.grids[0].cells, single.grids->cells, 64);
    input_free(&batch);
    input_free(&single);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patterns_keep_their_golden_values),
        cmocka_unit_test(random_words_are_splitmix64),
        cmocka_unit_test(a_slab_equals_that_part_of_the_whole),
        cmocka_unit_test(rodinia_is_the_sequence_of_glibc),
        cmocka_unit_test(stars_and_digits_have_their_stated_shares),
        cmocka_unit_test(a_third_of_signed_fish_are_penalties),
        cmocka_unit_test(the_diagonal_bounces_between_the_long_sides),
        cmocka_unit_test(each_case_of_a_batch_has_the_next_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
