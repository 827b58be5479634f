#include "printable.h"
#include "unit.h"

#include <stdio.h>

static void assert_becomes(void (*make)(char *), const char *text, const char *expected)
{
    char copy[64];
    snprintf(copy, sizeof copy, "%s", text);
    make(copy);
    assert_string_equal(copy, expected);
}

TEST(controls_go_and_lines_may_stay)
{
    assert_becomes(make_printable, "a\tb\n\r\033[2J\x7F\xC2\x9B.", "a?b???[2J???.");
    assert_becomes(make_printable_lines, "a\tb\n\r\033[2J\x7F\xC2\x9B.", "a\tb\n??[2J???.");
}

TEST(only_valid_utf8_stays)
{
    assert_becomes(make_printable, "\xC3\xA9\xFF\xF0\x9F\x90\x9F", "\xC3\xA9?\xF0\x9F\x90\x9F");
    assert_becomes(make_printable, "overlong \xE0\x80\xAF", "overlong ???");
    assert_becomes(make_printable, "surrogate \xED\xA0\x80", "surrogate ???");
    assert_becomes(make_printable, "cut short \xE2\x82", "cut short ??");
}

TEST(nothing_turns_the_rest_of_a_line_round)
{
    const char turned[] = {'a', '\xE2', '\x80', '\xAE', 'b', '\xE2', '\x81', '\xA7', 0};
    assert_becomes(make_printable, turned, "a???b???");
    assert_becomes(make_printable, "\xD7\x93\xD7\x92", "\xD7\x93\xD7\x92");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_go_and_lines_may_stay),
        cmocka_unit_test(only_valid_utf8_stays),
        cmocka_unit_test(nothing_turns_the_rest_of_a_line_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
