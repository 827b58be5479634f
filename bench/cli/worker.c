#include "commands.h"

#include "harness/lode/worker.h"

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    (void)arguments;
    return worker_serve(error) ? EXIT_GOOD : EXIT_CANNOT;
}

static const struct option_spec options[] = {{0}};

const struct command worker_command = {
    .name = "worker",
    .operands = "",
    .description = "Times solves on behalf of 'lode compare', which starts it and talks to it.\n",
    .examples = "  lode compare old/lode new/lode\n",
    .options = options,
    .run = run,
};
