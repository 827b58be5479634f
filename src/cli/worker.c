#include "commands.h"

const struct command worker_command = {.name = "worker (not built yet)"};
