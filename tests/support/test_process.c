/* Children: what they are given, how they end, and that none is left behind. */
#include "clock.h"
#include "process.h"
#include "unit.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE = 120, LIMIT = 1000 };

#define SHELL(script) ((const char *const[]){"sh", "-c", script, NULL})

static struct process_result run(struct process_spec spec, double seconds)
{
    spec.output = STREAM_PIPE;
    struct process_result result;
    struct error error;
    assert_true(process_run(&spec, seconds, LIMIT, &result, &error));
    return result;
}

static void expect(struct process_result result, const char *ending, const char *output)
{
    assert_string_equal(process_describe(result.status).text, ending);
    assert_string_equal(result.output.text, output);
    process_result_free(&result);
}

/* A pipe reaches its end only when every process that held it has gone. */
static void expect_holders_gone(const int witness[2])
{
    close(witness[1]);
    struct pollfd end = {witness[0], POLLIN, 0};
    assert_int_equal(poll(&end, 1, PATIENCE * 1000), 1);
    assert_true(end.revents & POLLHUP);
    close(witness[0]);
}

TEST(streams_are_kept_apart_or_merged)
{
    struct process_spec spec = {.argv = SHELL("echo a; echo b >&2; exit 3"), .errors = STREAM_PIPE};
    struct process_result result = run(spec, PATIENCE);
    assert_string_equal(result.errors.text, "b\n");
    expect(result, "exited with status 3", "a\n");
    spec.errors = STREAM_OUTPUT;
    expect(run(spec, PATIENCE), "exited with status 3", "a\nb\n");
}

TEST(environment_and_directory_are_set)
{
    struct process_spec spec = {.argv = SHELL("echo $WORD ${HOME-unset} $(pwd)"),
                                .environment = (const char *const[]){"WORD=ore", "HOME", NULL},
                                .directory = "/"};
    expect(run(spec, PATIENCE), "exited with status 0", "ore unset /\n");
}

TEST(only_shared_descriptors_are_passed)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], "ore\n", 4), 4);
    assert_int_equal(dup2(ends[1], 9), 9);
    struct process_spec spec = {
        .argv = SHELL("head -n1 <&3; echo >&9 || echo closed"), .shared = ends, .shared_count = 1};
    expect(run(spec, PATIENCE), "exited with status 0", "ore\nclosed\n");
    close(9);
    expect_holders_gone(ends);
}

static bool refuse(void *context)
{
    errno = *(int *)context;
    return false;
}

TEST(failure_to_start_names_the_cause)
{
    struct process process;
    struct error error;
    struct process_spec spec = {.argv = (const char *const[]){"/no/such", NULL}};
    assert_false(process_start(&process, &spec, &error));
    assert_string_equal(error.text, "cannot run /no/such: No such file or directory");
    spec = (struct process_spec){.argv = SHELL(":"), .prepare = refuse, .context = &(int){EPERM}};
    assert_false(process_start(&process, &spec, &error));
    assert_string_equal(error.text, "cannot run sh: Operation not permitted");
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

TEST(crash_and_flood_are_told_apart)
{
    expect(run((struct process_spec){.argv = SHELL("kill -PIPE $$")}, PATIENCE),
           "was killed by signal 13 (Broken pipe)", "");
    struct process_result result = run((struct process_spec){.argv = SHELL("yes")}, PATIENCE);
    assert_int_equal(result.status.end, PROCESS_FLOODED);
    assert_int_equal(result.output.length, LIMIT);
    process_result_free(&result);
}

TEST(descendants_end_with_a_child_that_hangs_or_exits)
{
    for (int hangs = 0; hangs < 2; hangs++) {
        int witness[2];
        assert_int_equal(pipe(witness), 0);
        struct process_spec spec = {.argv = SHELL(hangs ? "sleep 999 & wait" : "sleep 999 &"),
                                    .shared = &witness[1],
                                    .shared_count = 1};
        expect(run(spec, hangs ? 0.2 : PATIENCE), hangs ? "timed out" : "exited with status 0", "");
        expect_holders_gone(witness);
    }
}

TEST(descendants_end_when_the_parent_is_killed)
{
    int witness[2];
    assert_int_equal(pipe(witness), 0);
    pid_t parent = fork();
    if (parent == 0) {
        struct process_spec spec = {.argv = SHELL("sleep 999 & echo started; wait"),
                                    .output = STREAM_PIPE,
                                    .shared = &witness[1],
                                    .shared_count = 1};
        struct process process;
        char line[16];
        if (process_start(&process, &spec, &(struct error){""}) &&
            process_read_line(&process, line, sizeof line, clock_seconds() + PATIENCE) ==
                TRANSFER_DONE)
            raise(SIGKILL);
        _exit(1);
    }
    int raw = 0;
    assert_int_equal(waitpid(parent, &raw, 0), parent);
    assert_true(WIFSIGNALED(raw));
    expect_holders_gone(witness);
}

TEST(a_paused_child_answers_once_resumed)
{
    struct process_spec spec = {.argv = SHELL("cat"), .input = STREAM_PIPE, .output = STREAM_PIPE};
    struct process process;
    assert_true(process_start(&process, &spec, &(struct error){""}));
    double deadline = clock_seconds() + PATIENCE;
    char line[4];
    process_pause(&process);
    assert_int_equal(process_write(&process, "ore\nlonger\n", 11, deadline), TRANSFER_DONE);
    assert_int_equal(process_read_line(&process, line, sizeof line, clock_seconds() + 0.05),
                     TRANSFER_TIMED_OUT);
    process_resume(&process);
    assert_int_equal(process_read_line(&process, line, sizeof line, deadline), TRANSFER_DONE);
    assert_string_equal(line, "ore");
    assert_int_equal(process_read_line(&process, line, sizeof line, deadline), TRANSFER_TOO_LONG);
    assert_true(process_succeeded(process_finish(&process, deadline)));
}

int main(void)
{
    signal(SIGPIPE, SIG_IGN);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streams_are_kept_apart_or_merged),
        cmocka_unit_test(environment_and_directory_are_set),
        cmocka_unit_test(only_shared_descriptors_are_passed),
        cmocka_unit_test(failure_to_start_names_the_cause),
        cmocka_unit_test(crash_and_flood_are_told_apart),
        cmocka_unit_test(descendants_end_with_a_child_that_hangs_or_exits),
        cmocka_unit_test(descendants_end_when_the_parent_is_killed),
        cmocka_unit_test(a_paused_child_answers_once_resumed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
