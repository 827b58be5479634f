#include "commands.h"

const struct command info_command = {.name = "info (not built yet)"};
