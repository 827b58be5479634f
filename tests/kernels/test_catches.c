/* Fishing's vector kernels give the reference's score, and list the very fish that it does. */
#include "fishing/fishing.h"
#include "random.h"
#include "solvers.h"

#include <string.h>

enum { MOST_FISH = 40000 };

static void check_fish(const lode_fish *fish)
{
    static size_t expected[MOST_FISH], caught[MOST_FISH];
    struct fishing_trace trace = fishing_trace_start(expected);
    fishing_trace_extend(&trace, fish, 0, fish->count);
    assert_int_equal(trace.total, fishing_reference(fish));

    size_t index = 0;
    for (lode_solver *solver = NULL; (solver = next_solver(LODE_FISHING, &index, solver));) {
        if (!is_vector_kernel(index))
            continue;
        int64_t score;
        size_t count;
        assert_int_equal(lode_fishing(solver, fish, &score), LODE_OK);
        assert_int_equal(score, trace.total);
        assert_int_equal(lode_fishing_path(solver, fish, &score, caught, &count), LODE_OK);
        assert_int_equal(score, trace.total);
        assert_int_equal(count, trace.count);
        assert_memory_equal(caught, expected, count * sizeof *caught);
    }
}

/* Runs and stretches of penalties of every scale, so that both span words, streams and blocks. */
TEST(runs_and_penalties_of_every_length)
{
    static uint8_t colours[MOST_FISH], bytes[MOST_FISH];
    static int32_t words[MOST_FISH];
    for (uint64_t seed = 0; seed < 90; seed++) {
        struct random random = {seed, 0};
        const size_t count = 1 + random_below(&random, seed % 3 ? MOST_FISH : 2500);
        const size_t run = (size_t)1 << random_below(&random, 13),
                     lull = (size_t)1 << random_below(&random, 13);
        const size_t largest = (size_t)2 << random_below(&random, 31);
        bool penalties = random_below(&random, 2);
        for (size_t i = 0; i < count; i++) {
            colours[i] = i > 0 && random_below(&random, run) ? colours[i - 1]
                                                             : (uint8_t)random_below(&random, 3);
            penalties = random_below(&random, penalties ? lull : 3) ? penalties : !penalties;
            const int32_t size = (int32_t)random_below(&random, largest);
            words[i] = penalties ? ~size + (int32_t)(seed % 2) : size;
            bytes[i] = penalties ? 0 : (uint8_t)size;
        }
        check_fish(&(lode_fish){colours, bytes, LODE_U8, count});
        check_fish(&(lode_fish){colours, words, LODE_I32, count});
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(runs_and_penalties_of_every_length)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
