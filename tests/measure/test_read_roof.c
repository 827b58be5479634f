/* A roof means something only if its loops read every byte of the input, and none outside it. */
#include "unit.h"

#include "read_roof.h"

#include <stdlib.h>
#include <string.h>

enum { MARGIN = 131, INSIDE = 1, OUTSIDE = 2 };

/* Marks one byte at a time: the first, the last, and on one thread one in each line of a small
 * input. */
static void assert_reads_exactly(const struct input *input, uint8_t *bytes, size_t count,
                                 const struct read_way *way, int threads)
{
    assert_int_equal(read_input(input, way, threads), 0);
    size_t step = count > 100000 ? count / 7 : threads > 1 ? count / 3 + 1 : 61;
    for (size_t at = 0; at < count;
         at = at + step < count || at == count - 1 ? at + step : count - 1) {
        bytes[at] = INSIDE;
        assert_int_equal(read_input(input, way, threads), INSIDE);
        bytes[at] = 0;
    }
}

static void check_every_way(const struct input *input, uint8_t *bytes, size_t count, bool by_rows)
{
    static const int stream_counts[] = {1, 4, 8};
    for (enum isa isa = ISA_generic; isa <= isa_widest(); isa++) {
        for (int i = 0; i < 3; i++) {
            struct read_way way = read_way(isa, stream_counts[i], PREFETCH_NONE, by_rows);
            for (; way.prefetch < PREFETCH_KINDS; way.prefetch++)
                assert_reads_exactly(input, bytes, count, &way, 1);
            way.prefetch = PREFETCH_NONE;
            assert_reads_exactly(input, bytes, count, &way, 3);
        }
    }
}

static uint8_t *fenced_zeros(size_t count)
{
    uint8_t *block = malloc(count + 2 * MARGIN);
    assert_non_null(block);
    memset(block, OUTSIDE, count + 2 * MARGIN);
    return memset(block + MARGIN, 0, count);
}

TEST(grids_are_read_whole)
{
    static const size_t shapes[][2] = {{1, 1}, {3, 21}, {5, 13}, {11, 1030}, {9, 250001}};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        size_t rows = shapes[i][0], cols = shapes[i][1];
        uint8_t *cells = fenced_zeros(rows * cols);
        lode_grid grid = {cells, LODE_U8, rows, cols, cols};
        struct input input = {.problem = &gold_problem, .count = 1, .grids = &grid};
        check_every_way(&input, cells, rows * cols, false);
        check_every_way(&input, cells, rows * cols, true);
        free(cells - MARGIN);
    }
}

TEST(batches_are_read_whole_in_any_order)
{
    uint8_t *cells = fenced_zeros(5000);
    lode_grid first = {cells, LODE_U8, 30, 100, 100},
              second = {cells + 3000, LODE_U8, 20, 100, 100};
    struct input input = {
        .problem = &gold_problem, .count = 2, .grids = (lode_grid[]){first, second}};
    check_every_way(&input, cells, 5000, false);
    input.grids = (lode_grid[]){second, first};
    check_every_way(&input, cells, 5000, false);
    free(cells - MARGIN);
}

TEST(colours_and_values_are_both_read)
{
    uint8_t *bytes = fenced_zeros(5 * 1001);
    lode_grid values = {bytes + 1001, LODE_I32, 1001, 1, 1};
    struct input input = input_borrow(&fishing_problem, &values, (const uint8_t *[]){bytes});
    check_every_way(&input, bytes, 5 * 1001, false);
    free(bytes - MARGIN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_are_read_whole),
        cmocka_unit_test(batches_are_read_whole_in_any_order),
        cmocka_unit_test(colours_and_values_are_both_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
