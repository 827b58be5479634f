#include "commands.h"

const struct command grade_command = {.name = "grade (not built yet)"};
