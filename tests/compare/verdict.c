/* The rules for a verdict, and the error rate of repeated looks, on seeded synthetic samples. */
#include "verdict.h"
#include "unit.h"

#include <math.h>
#include <stdlib.h>

static const double THRESHOLD = 3;

/* The verdict on an interval whose ends are given in percent. */
static enum verdict verdict_between(double low, double high)
{
    double from = log1p(low / 100);
    double to = log1p(high / 100);
    /* With 1 degree of freedom, half of Student's distribution lies within 1 of its middle. */
    return judge((struct estimate){(from + to) / 2, (to - from) / 2, 1}, 0.5, THRESHOLD).verdict;
}

TEST(verdicts_follow_the_interval_and_the_threshold)
{
    assert_int_equal(verdict_between(0.1, 6.1), VERDICT_SLOWER);
    assert_int_equal(verdict_between(3.0, 3.2), VERDICT_SLOWER);
    assert_int_equal(verdict_between(-0.1, 20), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_between(0.5, 5.1), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_between(0.5, 4.9), VERDICT_UNCHANGED);
    assert_int_equal(verdict_between(-4.9, 4.9), VERDICT_UNCHANGED);
    assert_int_equal(verdict_between(-5.1, 1), VERDICT_INCONCLUSIVE);
    assert_int_equal(verdict_between(-6.1, -0.1), VERDICT_FASTER);
    assert_int_equal(judge((struct estimate){1, 0, 0}, 0.5, THRESHOLD).verdict,
                     VERDICT_INCONCLUSIVE);
}

/* Normal noise, except that one sample in ten is ten times as far out. */
static double noise(unsigned short seed[3])
{
    double normal = sqrt(-2 * log(1 - erand48(seed))) * cos(2 * M_PI * erand48(seed));
    return erand48(seed) < 0.1 ? 10 * normal : normal;
}

struct tally {
    int verdicts[VERDICT_COUNT];
    int misses; /* runs in which any look's interval missed the truth */
    size_t samples;
};

static struct tally simulate(int runs, double percent, double spread, double alpha, size_t budget)
{
    unsigned short seed[3] = {1, 2, 3};
    double truth = log1p(percent / 100);
    struct tally tally = {0};
    for (int run = 0; run < runs; run++) {
        struct changes changes = {0};
        struct finding finding = finding_untimed(VERDICT_INCONCLUSIVE);
        bool missed = false;
        while (finding.verdict == VERDICT_INCONCLUSIVE && changes.count < budget) {
            assert_true(changes_add(&changes, truth + spread * noise(seed)));
            if (changes_are_due(&changes))
                finding =
                    changes_look(&changes, (struct standard){THRESHOLD, 1}, alpha / GATE_ALPHA);
            missed |= finding.interval.low > truth || finding.interval.high < truth;
        }
        tally.verdicts[finding.verdict]++;
        tally.misses += missed;
        tally.samples += changes.count;
        free(changes.values);
    }
    return tally;
}

/* The noise is so large that most runs take every look. */
TEST(repeated_looks_keep_the_error_rate)
{
    struct tally tally = simulate(1000, 0, 0.5, 0.1, 150);
    assert_in_range(tally.misses, 20, 100);
    assert_in_range(tally.verdicts[VERDICT_SLOWER], 5, 50);
}

TEST(five_percent_is_caught_and_no_change_passes)
{
    double alpha = GATE_ALPHA / 10;
    assert_in_range(simulate(200, 5, 0.03, alpha, 300).verdicts[VERDICT_SLOWER], 199, 200);
    assert_in_range(simulate(200, 0, 0.03, alpha, 300).verdicts[VERDICT_UNCHANGED], 199, 200);
}

TEST(only_noisy_cases_take_more_samples)
{
    size_t quiet = simulate(100, 0, 0.003, GATE_ALPHA, 1000).samples;
    size_t noisy = simulate(100, 0, 0.08, GATE_ALPHA, 1000).samples;
    assert_in_range(quiet, 100 * LEAST_SAMPLES, 100 * 13);
    assert_true(noisy > 4 * quiet);
}

TEST(too_few_samples_decide_nothing)
{
    struct changes changes = {0};
    for (int count = 1; count <= LEAST_SAMPLES; count++) {
        assert_true(changes_add(&changes, 1));
        assert_int_equal(changes_look(&changes, (struct standard){THRESHOLD, 1}, 1).verdict,
                         count < LEAST_SAMPLES ? VERDICT_INCONCLUSIVE : VERDICT_SLOWER);
    }
    free(changes.values);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_follow_the_interval_and_the_threshold),
        cmocka_unit_test(repeated_looks_keep_the_error_rate),
        cmocka_unit_test(five_percent_is_caught_and_no_change_passes),
        cmocka_unit_test(only_noisy_cases_take_more_samples),
        cmocka_unit_test(too_few_samples_decide_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
