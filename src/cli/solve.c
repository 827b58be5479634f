#include "commands.h"

const struct command solve_command = {.name = "solve (not built yet)"};
