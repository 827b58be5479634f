#include "commands.h"

const struct command compare_command = {.name = "compare (not built yet)"};
