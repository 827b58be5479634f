/* The calls with which every reader turns bytes into text, and compares names. */
#include "unicode.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

#define BYTES(literal) (literal), sizeof(literal) - 1

/* A NULL for `expected` is a refusal. */
static void check_decoded(const char *bytes, size_t length, const char *expected)
{
    struct contents contents = {memcpy(malloc(length + 1), bytes, length + 1), length};
    struct error error = {""};
    assert_int_equal(contents_decode("FILE", &contents, &error), expected != NULL);
    if (expected) {
        assert_string_equal(contents.text, expected);
        assert_int_equal(contents.length, strlen(expected));
    } else {
        assert_non_null(strstr(error.text, "FILE: byte 5 is not valid UTF-16LE"));
    }
    free(contents.text);
}

TEST(marks_choose_the_encoding)
{
    check_decoded(BYTES(""), "");
    check_decoded(BYTES("\xef\xbb\xbfx"), "x");
    check_decoded(BYTES("\xff\xfe\xac\x20\xac\x20\r\0\n\0"), "€€\n");
    check_decoded(BYTES("\xfe\xff\xd8\x3d\xdc\xb0"), "\U0001f4b0");
    check_decoded(BYTES("\xff\xfe\0\0x\0\0\0"), "x");
    check_decoded(BYTES("\0\0\xfe\xff\0\0\0x"), "x");
    check_decoded(BYTES("gr\xfcn"), "gr\xfcn");
    check_decoded(BYTES("\xff\xfex\0y"), NULL);
    check_decoded(BYTES("\xff\xfex\0\0\xdcy\0"), NULL);
}

TEST(every_line_end_becomes_one)
{
    check_decoded(BYTES("a\r\nb\rc\n\r\r\n\nd\r"), "a\nb\nc\n\n\n\nd\n");
}

TEST(names_fold_to_one_spelling)
{
    const char *const spellings[] = {"grün", "GRÜN", "Gru\u0308n"};
    for (size_t i = 0; i < 3; i++) {
        char *folded = fold_name(spellings[i], strlen(spellings[i]));
        assert_string_equal(folded, "grün");
        free(folded);
    }
    assert_null(fold_name(BYTES("gr\xfcn")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_choose_the_encoding),
        cmocka_unit_test(every_line_end_becomes_one),
        cmocka_unit_test(names_fold_to_one_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
