/* Whole files that are too large, and writes whose failure is noticed late. */
#include "contents.h"
#include "output_file.h"
#include "unit.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

TEST(an_endless_device_is_refused)
{
    struct contents contents;
    struct error error;
    assert_false(contents_read("/dev/zero", 1 << 20, &contents, &error));
    assert_non_null(strstr(error.text, "/dev/zero is larger than 1"));
    assert_null(contents.text);
}

TEST(an_open_pipe_is_refused_one_byte_past_the_limit)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], "123456", 6), 6);
    struct contents contents;
    struct error error;
    assert_false(contents_read_open("pipe", ends[0], 5, &contents, &error));

    assert_int_equal(write(ends[1], "12345", 5), 5);
    close(ends[1]);
    assert_true(contents_read_open("pipe", ends[0], 5, &contents, &error));
    assert_string_equal(contents.text, "12345");
    free(contents.text);
    close(ends[0]);
}

TEST(a_failed_write_keeps_its_cause)
{
    static const char block[1 << 16];
    struct output_file output;
    struct error error;
    assert_true(output_open(&output, "/dev/full", &error));
    assert_true(fwrite(block, 1, sizeof block, output.stream) < sizeof block);
    errno = ENOTTY;
    assert_false(output_commit(&output, &error));
    assert_string_equal(error.text, "cannot write /dev/full: No space left on device");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_endless_device_is_refused),
        cmocka_unit_test(an_open_pipe_is_refused_one_byte_past_the_limit),
        cmocka_unit_test(a_failed_write_keeps_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
