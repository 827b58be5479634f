#include "commands.h"
#include "printable.h"

#include <signal.h>
#include <stdio.h>

static const struct command *const commands[] = {
    &solve_command,  &gen_command,     &check_command,   &bench_command,
    &report_command, &compare_command, &history_command, &grade_command,
    &info_command,   &worker_command,  &manual_command,  NULL,
};

static const struct program lode = {
    .name = "lode",
    .summary = "Solves and benchmarks three dynamic programs: Gold Mine, Fishing and Starry Field.",
    .examples = "  lode bench\n"
                "  lode gen gold --size 1000x1000 -o mine.npy\n"
                "  lode solve gold mine.npy --sweep down --min\n",
    .commands = commands,
};

int main(int argc, char **argv)
{
    /* A closed pipe or a file size limit then fails the write, which is reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    struct error error = {""};
    enum exit_status status = program_run(&lode, argc, argv, &error);
    if (status == EXIT_CANNOT)
        print_diagnostic("lode: %s", error.text);
    return (int)status;
}
