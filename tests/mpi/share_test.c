/* Plans for more ranks than a test machine can start. */
#include "unit.h"

#include "share.h"

static struct workload gold(size_t count, size_t rows, size_t cols, lode_sweep sweep)
{
    return (struct workload){&gold_problem, .rows = rows, .cols = cols, .count = count,
                             .sweep = sweep};
}

static void check_slabs(size_t width, size_t halo, int ranks)
{
    struct workload whole = gold(1, 7, width, LODE_SWEEP_DOWN);
    size_t next = 0;
    for (int rank = 0; rank < ranks; rank++) {
        struct share share = share_plan(&whole, halo, rank, ranks);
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
    for (int sweep = LODE_SWEEP_RIGHT; sweep <= LODE_SWEEP_DOWN; sweep++) {
        struct workload whole = gold(1, side, side, (lode_sweep)sweep);
        for (int rank = 0; rank < 2; rank++) {
            struct share share = share_plan(&whole, 0, rank, 2);
            assert_in_range(share.rows * share.cols, side * side / 2, side * side * 52 / 100);
        }
    }
}

TEST(a_wide_slab_swept_right_takes_whole_bands)
{
    for (size_t owned = 4096; owned <= LODE_MAX_GRID_SIDE / 2; owned += owned / 3) {
        struct workload whole = gold(1, 2 * owned, 100000, LODE_SWEEP_RIGHT);
        struct slab slab = share_plan(&whole, 0, 1, 2).slab;
        assert_int_equal(slab.halo % 512, 0);
        assert_int_equal(slab.early % 512, 0);
    }
}

TEST(the_early_steps_spoil_no_more_than_the_strip_mends)
{
    for (int sweep = LODE_SWEEP_RIGHT; sweep <= LODE_SWEEP_DOWN; sweep++) {
        struct workload whole = gold(1, 2 * MAX_HALO, 2 * MAX_HALO, (lode_sweep)sweep);
        for (size_t halo = 1; halo <= MAX_HALO; halo++)
            assert_in_range(share_plan(&whole, halo, 1, 2).slab.early, 0, halo / 2);
    }
}

TEST(a_batch_is_cut_only_when_that_occupies_more_ranks)
{
    struct workload whole = gold(4, 1000, 1000, LODE_SWEEP_DOWN);
    assert_int_equal(share_plan(&whole, 0, 0, 4).split, SPLIT_CASES);
    assert_int_equal(share_plan(&whole, 0, 0, 5).split, SPLIT_SLABS);
    assert_int_equal(share_plan(&whole, 500, 0, 5).split, SPLIT_CASES);
    whole.problem = &starry_problem;
    assert_int_equal(share_plan(&whole, 0, 0, 5).split, SPLIT_CASES);
}

TEST(an_unknown_problem_is_shared_in_whole_cases)
{
    struct problem fourth = gold_problem;
    fourth.id = (lode_problem)(LODE_STARRY + 1);
    struct workload whole = {&fourth, .rows = 1000, .cols = 1000, .count = 1};
    assert_int_equal(distribution_of(&fourth).rows, fourth.usual_rows);
    assert_int_equal(share_plan(&whole, 0, 0, 5).split, SPLIT_CASES);
    assert_true(share_grow(&whole, 5, &(struct error){""}));
    assert_int_equal(whole.count, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slabs_cover_the_line_once),
        cmocka_unit_test(a_rank_holds_little_more_than_its_part),
        cmocka_unit_test(a_wide_slab_swept_right_takes_whole_bands),
        cmocka_unit_test(the_early_steps_spoil_no_more_than_the_strip_mends),
        cmocka_unit_test(a_batch_is_cut_only_when_that_occupies_more_ranks),
        cmocka_unit_test(an_unknown_problem_is_shared_in_whole_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
