#include "cells.h"
#include "generated.h"
#include "isolate.h"
#include "shrink.h"
#include "unit.h"

#include <string.h>

enum { PLENTY_OF_SECONDS = 1000 };

static void write_byte(void *address, struct trial_result *result)
{
    (void)result;
    *(volatile char *)address = 1;
}

static enum trial_end writing_to(void *address)
{
    return isolate((struct isolated){write_byte, address, .silent = true}).end;
}

TEST(a_buffer_is_flush_against_its_guard_page)
{
    struct guarded room = {0};
    const size_t sizes[] = {1, 4097, 65536, 70000, 10};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        char *buffer = guarded_place(&room, sizes[i], GUARD_AFTER);
        memset(buffer, 0, sizes[i]);
        assert_int_equal(writing_to(buffer + sizes[i] - 1), TRIAL_RIGHT);
        assert_int_equal(writing_to(buffer + sizes[i]), TRIAL_CRASHED);
        buffer = guarded_place(&room, sizes[i], GUARD_BEFORE);
        memset(buffer, 0, sizes[i]);
        assert_int_equal(writing_to(buffer - 1), TRIAL_CRASHED);
    }
    assert_null(guarded_place(&room, SIZE_MAX, GUARD_AFTER));
    guarded_free(&room);
}

TEST(a_solver_is_allocated_against_a_guard_page)
{
    struct guarded_scratch scratch = {.side = GUARD_BEFORE};
    struct call call = {.kernel = "auto", .allocator = scratch_allocator(&scratch)};
    assert_int_equal(call_open(&call), LODE_OK);
    lode_solver *solver = call.solver;
    assert_ptr_equal(solver, scratch.blocks[0]);
    assert_int_equal(writing_to((char *)solver - 1), TRIAL_CRASHED);
    lode_solver_free(solver);
    assert_null(scratch.blocks[0]);
    scratch_free_rooms(&scratch);
}

static bool has_shape(const struct shape_list *list, size_t steps, size_t width)
{
    for (size_t i = 0; i < list->count; i++) {
        if ((!steps || list->shapes[i].steps == steps) &&
            (!width || list->shapes[i].width == width))
            return true;
    }
    return false;
}

TEST(shapes_cover_small_grids_and_both_sides_of_each_boundary)
{
    static struct case_list list;
    for (int quick = 0; quick < 2; quick++) {
        cases_list(&gold_problem, 1, quick, &list);
        for (size_t i = 0; i < 25; i++)
            assert_true(has_shape(&list.shapes, 1 + i / 5, 1 + i % 5));
        for (size_t boundary = 16; boundary <= (quick ? 512 : 32768); boundary *= 2) {
            for (size_t side = boundary - 1; side <= boundary + 1; side++)
                assert_true(has_shape(&list.shapes, side, 0) && has_shape(&list.shapes, 0, side));
        }
    }
}

TEST(even_a_quick_check_has_every_type_sweep_and_goal)
{
    static struct case_list list;
    cases_list(&gold_problem, 1, true, &list);
    size_t seen[TYPE_COUNT][2][2] = {0};
    for (size_t i = 0; i < list.count; i++) {
        struct check_case checked;
        struct random random;
        assert_true(case_make(&list, i, &checked, &random));
        seen[checked.input.grids->type][checked.workload.sweep][checked.workload.goal]++;
        input_free(&checked.input);
    }
    for (size_t i = 0; i < (size_t)TYPE_COUNT * 4; i++)
        assert_true(seen[i / 4][i / 2 % 2][i % 2] >= 2);
}

/* The fault: a cell of at least 100 before one of at most -100, in one row or among the fish. */
static bool has_high_then_low(void *context, const struct input *candidate)
{
    (void)context;
    const lode_grid *grid = candidate->grids;
    bool high = false;
    for (size_t i = 0; i < input_items(candidate); i++) {
        high &= candidate->colours || i % grid->cols > 0;
        high |= cell_at(grid->cells, grid->type, i) >= 100;
        if (high && cell_at(grid->cells, grid->type, i) <= -100)
            return true;
    }
    return false;
}

TEST(shrinking_leaves_only_what_the_fault_needs)
{
    struct input inputs[] = {generate(&gold_problem, "full-range", LODE_I16, 70, 90, 1),
                             generate(&fishing_problem, "full-range", LODE_I32, 5000, 1, 1)};
    for (struct input *input = inputs; input < inputs + 2; input++) {
        lode_type type = input->grids->type;
        shrink_input(input, has_high_then_low, NULL, PLENTY_OF_SECONDS);
        assert_int_equal(input->grids->type, type);
        assert_int_equal(input_items(input), 2);
        assert_in_range(cell_at(input->grids->cells, type, 0), 100, 199);
        assert_in_range(-cell_at(input->grids->cells, type, 1), 100, 199);
        if (input->colours)
            assert_memory_equal(input->colours[0], "\0\0", 2);
        input_free(input);
    }
}

TEST(shrinking_stops_at_its_deadline)
{
    struct input input = generate(&gold_problem, "extremes", LODE_I16, 9, 9, 1);
    shrink_input(&input, has_high_then_low, NULL, 0);
    assert_int_equal(input_items(&input), 81);
    input_free(&input);
}

TEST(grid_paths_are_scored_by_the_rules)
{
    const uint8_t cells[] = {1, LODE_STAR, 3, 4, 5, 6, 7, 8, 9};
    const lode_grid grid = {cells, LODE_U8, 3, 3, 3};
    int64_t score = 0;
    assert_true(rescore_grid(&gold_problem, grid, LODE_SWEEP_DOWN, (size_t[]){0, 1, 1}, &score));
    assert_int_equal(score, 1 + 5 + 8);
    assert_true(rescore_grid(&gold_problem, grid, LODE_SWEEP_RIGHT, (size_t[]){2, 1, 0}, &score));
    assert_int_equal(score, 7 + 5 + 3);
    assert_true(rescore_grid(&starry_problem, grid, LODE_SWEEP_DOWN, (size_t[]){1, 2, 2}, &score));
    assert_int_equal(score, 2 * (6 + 9));
    assert_false(rescore_grid(&gold_problem, grid, LODE_SWEEP_DOWN, (size_t[]){0, 2, 2}, &score));
    assert_false(rescore_grid(&gold_problem, grid, LODE_SWEEP_DOWN, (size_t[]){2, 2, 3}, &score));
    assert_false(rescore_grid(&starry_problem, grid, LODE_SWEEP_DOWN, (size_t[]){2, 2, 0}, &score));
}

TEST(catches_are_scored_by_the_rules)
{
    const lode_fish fish = {(uint8_t[]){0, 1, 0}, (int32_t[]){9, -1, 9}, LODE_I32, 3};
    int64_t score = 0;
    assert_true(rescore_fish(fish, (size_t[]){0, 1, 2}, 3, &score));
    assert_int_equal(score, 17);
    assert_false(rescore_fish(fish, (size_t[]){0, 2}, 2, &score));
    assert_false(rescore_fish(fish, (size_t[]){1, 0}, 2, &score));
    assert_false(rescore_fish(fish, (size_t[]){3}, 1, &score));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_is_flush_against_its_guard_page),
        cmocka_unit_test(a_solver_is_allocated_against_a_guard_page),
        cmocka_unit_test(shapes_cover_small_grids_and_both_sides_of_each_boundary),
        cmocka_unit_test(even_a_quick_check_has_every_type_sweep_and_goal),
        cmocka_unit_test(shrinking_leaves_only_what_the_fault_needs),
        cmocka_unit_test(shrinking_stops_at_its_deadline),
        cmocka_unit_test(grid_paths_are_scored_by_the_rules),
        cmocka_unit_test(catches_are_scored_by_the_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
