#include "commands.h"

const struct command check_command = {.name = "check (not built yet)"};
