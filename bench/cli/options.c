/* The values of a command's options, as text or parsed. */
#include "command.h"

#include "words.h"

#include <stdlib.h>
#include <string.h>

const char *option_value(const struct arguments *arguments, const char *name)
{
    const struct option_spec *options = arguments->command->options;
    for (int i = 0; options[i].name; i++) {
        if (strcmp(options[i].name, name) == 0)
            return arguments->values[i];
    }
    abort(); /* the command asked for an option that is not in its own table */
}

const char *option_or(const struct arguments *arguments, const char *name, const char *otherwise)
{
    const char *value = option_value(arguments, name);
    return value ? value : otherwise;
}

const char *option_first_given(const struct arguments *arguments, const char *const *names)
{
    while (*names && !option_value(arguments, *names))
        names++;
    return *names;
}

static const char *flag_value(const struct arguments *arguments, const char *flag)
{
    return option_value(arguments, flag + strlen("--"));
}

bool option_choice(const struct arguments *arguments, const char *flag, const char *const *choices,
                   int *index, struct error *error)
{
    const char *text = flag_value(arguments, flag);
    return !text || parse_choice(flag, text, choices, index, error);
}

bool option_whole(const struct arguments *arguments, const char *flag, uint64_t least,
                  uint64_t most, uint64_t *value, struct error *error)
{
    const char *text = flag_value(arguments, flag);
    return !text || parse_whole(flag, text, least, most, value, error);
}

bool option_real(const struct arguments *arguments, const char *flag, double least, double most,
                 double *value, struct error *error)
{
    const char *text = flag_value(arguments, flag);
    return !text || parse_real(flag, text, least, most, value, error);
}
