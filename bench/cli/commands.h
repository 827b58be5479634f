/* The commands of `lode`, each defined in the file of its name. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "command.h"

extern const struct command solve_command, gen_command, check_command, bench_command,
    report_command, compare_command, history_command, grade_command, info_command, worker_command,
    manual_command;

#endif
