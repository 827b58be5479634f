#include "commands.h"

const struct command gen_command = {.name = "gen (not built yet)"};
