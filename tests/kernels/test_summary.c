/* Fishing summaries give the reference's score however the fish are cut and the pieces grouped. */
#include "fishing/fishing.h"
#include "random.h"
#include "unit.h"

enum { MOST_FISH = 40 };

static struct fishing_summary summarise_in_pieces(struct random *random, lode_fish fish)
{
    struct fishing_summary summary = fishing_summary_empty();
    if (random_below(random, 3) == 0 || fish.count == 0) {
        fishing_serial_scalar.extend(&summary, &fish);
        return summary;
    }
    const size_t cut = random_below(random, fish.count + 1);
    summary = summarise_in_pieces(random, fish_part(&fish, 0, cut));
    const struct fishing_summary rest =
        summarise_in_pieces(random, fish_part(&fish, cut, fish.count - cut));
    fishing_summary_append(&summary, &rest);
    return summary;
}

TEST(any_grouping_gives_the_same_score)
{
    static const int32_t extremes[] = {INT32_MIN, -INT32_MAX, -1, 0, 1, INT32_MAX};
    struct random random = {1, 0};
    for (int round = 0; round < 20000; round++) {
        uint8_t colours[MOST_FISH];
        int32_t values[MOST_FISH];
        const lode_fish fish = {colours, values, LODE_I32, random_below(&random, MOST_FISH + 1)};
        const size_t colour_count = 1 + random_below(&random, 3),
                     positives = random_below(&random, 10);
        for (size_t i = 0; i < fish.count; i++) {
            colours[i] = (uint8_t)random_below(&random, colour_count);
            values[i] = round % 4 == 0 ? extremes[random_below(&random, 6)]
                                       : (int32_t)random_below(&random, 10 + positives) - 9;
        }
        const struct fishing_summary summary = summarise_in_pieces(&random, fish);
        assert_int_equal(fishing_summary_score(&summary), fishing_reference(&fish));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_grouping_gives_the_same_score)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
