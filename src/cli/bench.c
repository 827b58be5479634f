#include "commands.h"

const struct command bench_command = {.name = "bench (not built yet)"};
