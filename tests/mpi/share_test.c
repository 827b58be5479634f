/* Plans for more ranks than a test machine can start. */
#include "unit.h"

#include "share.h"

static void check_slabs(size_t width, size_t halo, int ranks)
{
    struct shape shape = {&gold_problem, 1, 7, width};
    size_t next = 0;
    for (int rank = 0; rank < ranks; rank++) {
        struct share share = share_plan(&shape, LODE_SWEEP_DOWN, halo, rank, ranks);
        if (share.split == SPLIT_CASES) {
            next += share.cases * share.cols;
            continue;
        }
        const struct slab *slab = &share.slab;
        assert_int_equal(slab->first, next);
        next += slab->owned;
        assert_int_equal(share.cases, slab->owned > 0);
        if (!slab->owned)
            continue;
        assert_true(slab->owned >= slab->halo);
        assert_true(share.left <= slab->first && share.left + share.cols <= width);
        assert_int_equal(slab_owner(slab, slab->first), rank);
        assert_int_equal(slab_owner(slab, next - 1), rank);
    }
    assert_int_equal(next, width);
}

TEST(slabs_cover_the_line_once)
{
    for (size_t width = 1; width < 200; width++) {
        for (int ranks = 1; ranks < 12; ranks++) {
            for (size_t halo = 0; halo < 10; halo++)
                check_slabs(width, halo, ranks);
        }
    }
    check_slabs(LODE_MAX_GRID_SIDE - 1, 0, 1024);
    check_slabs(1000, 0, 100000);
}

TEST(a_rank_holds_little_more_than_its_part)
{
    const size_t side = 32768;
    struct shape shape = {&gold_problem, 1, side, side};
    for (int sweep = LODE_SWEEP_RIGHT; sweep <= LODE_SWEEP_DOWN; sweep++) {
        for (int rank = 0; rank < 2; rank++) {
            struct share share = share_plan(&shape, (lode_sweep)sweep, 0, rank, 2);
            assert_in_range(share.rows * share.cols, side * side / 2, side * side * 52 / 100);
        }
    }
}

TEST(a_wide_slab_swept_right_takes_whole_bands)
{
    for (size_t owned = 4096; owned <= LODE_MAX_GRID_SIDE / 2; owned += owned / 3) {
        struct shape shape = {&gold_problem, 1, 2 * owned, 100000};
        struct slab slab = share_plan(&shape, LODE_SWEEP_RIGHT, 0, 1, 2).slab;
        assert_int_equal(slab.halo % 512, 0);
        assert_int_equal(slab.early % 512, 0);
    }
}

TEST(the_early_steps_spoil_no_more_than_the_strip_mends)
{
    struct shape shape = {&gold_problem, 1, 2 * MAX_HALO, 2 * MAX_HALO};
    for (int sweep = LODE_SWEEP_RIGHT; sweep <= LODE_SWEEP_DOWN; sweep++) {
        for (size_t halo = 1; halo <= MAX_HALO; halo++)
            assert_in_range(share_plan(&shape, (lode_sweep)sweep, halo, 1, 2).slab.early, 0,
                            halo / 2);
    }
}

TEST(a_batch_is_cut_only_when_that_occupies_more_ranks)
{
    struct shape shape = {&gold_problem, 4, 1000, 1000};
    assert_int_equal(share_plan(&shape, LODE_SWEEP_DOWN, 0, 0, 4).split, SPLIT_CASES);
    assert_int_equal(share_plan(&shape, LODE_SWEEP_DOWN, 0, 0, 5).split, SPLIT_SLABS);
    assert_int_equal(share_plan(&shape, LODE_SWEEP_DOWN, 500, 0, 5).split, SPLIT_CASES);
    shape.problem = &starry_problem;
    assert_int_equal(share_plan(&shape, LODE_SWEEP_DOWN, 0, 0, 5).split, SPLIT_CASES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slabs_cover_the_line_once),
        cmocka_unit_test(a_rank_holds_little_more_than_its_part),
        cmocka_unit_test(a_wide_slab_swept_right_takes_whole_bands),
        cmocka_unit_test(the_early_steps_spoil_no_more_than_the_strip_mends),
        cmocka_unit_test(a_batch_is_cut_only_when_that_occupies_more_ranks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
