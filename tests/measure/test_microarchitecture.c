#include "unit.h"

#include "microarchitecture.h"

TEST(cpus_are_named_by_family_model_and_stepping)
{
    static const char *const cases[][2] = {
        {"family 23 model 1 stepping 2", "Zen"},
        {"family 23 model 8 stepping 2", "Zen+"},
        {"family 25 model 15 stepping 0", "Zen 3"},
        {"family 25 model 17 stepping 1", "Zen 4"},
        {"family 25 model 33 stepping 0", "Zen 3"},
        {"family 26 model 2 stepping 1", "Zen 5"},
        {"family 6 model 85 stepping 4", "Skylake"},
        {"family 6 model 85 stepping 7", "Cascade Lake"},
        {"family 6 model 143 stepping 8", "Sapphire Rapids"},
        {"family 18 model 3 stepping 0", "Nova Lake"},
        {"family 6 model 213 stepping 0", "Wildcat Lake"},
        {"family 6 model 215 stepping 0", "Bartlett Lake"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(microarchitecture_of(cases[i][0]), cases[i][1]);
}

TEST(the_unknown_gets_no_name)
{
    assert_null(microarchitecture_of("family 6 model 1 stepping 0"));
    assert_null(microarchitecture_of("family 25"));
    assert_null(microarchitecture_of(NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cpus_are_named_by_family_model_and_stepping),
        cmocka_unit_test(the_unknown_gets_no_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
