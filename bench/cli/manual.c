/* `lode manual man|bash FILE`: a hidden command, which the build runs to make what it installs. */
#include "manual.h"

#include "commands.h"
#include "output_file.h"
#include "words.h"

enum form { FORM_MAN, FORM_BASH };
static const char *const form_names[] = {"man", "bash", NULL};

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    int form;
    struct output_file output;
    if (!parse_choice("the form", arguments->operands[0], form_names, &form, error) ||
        !output_open(&output, arguments->operands[1], error))
        return EXIT_CANNOT;
    if (form == FORM_MAN)
        write_man_page(output.stream, arguments->program);
    else
        write_bash_completion(output.stream, arguments->program);
    return output_commit(&output, error) ? EXIT_GOOD : EXIT_CANNOT;
}

const struct command manual_command = {
    .name = "manual",
    .operands = "man|bash FILE",
    .least_operands = 2,
    .most_operands = 2,
    .description = "Writes the man page or the bash completion. For the build's use only.\n",
    .examples = "  lode manual man lode.1\n",
    .options = (const struct option_spec[]){{0}},
    .run = run,
};
