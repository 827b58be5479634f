/* The man page, in roff: the text of every --help, and the few sections that --help lacks. */
#include "lode.h"
#include "manual.h"

#include <string.h>

static const char closing_sections[] =
    ".SH EXIT STATUS\n"
    ".TP\n.B 0\nDone, and any verdict is good.\n"
    ".TP\n.B 1\nA bad verdict: a wrong answer, a regression or a failed submission.\n"
    ".TP\n.B 2\nCould not do it. One message on standard error names the cause.\n"
    ".TP\n.B 3\n.B compare\nonly: too noisy to tell.\n"
    ".SH ENVIRONMENT\n"
    ".TP\n.B OMP_NUM_THREADS\nLimits the default number of threads.\n"
    ".TP\n.B NO_COLOR\nTurns colour off.\n"
    ".SH SEE ALSO\n"
    ".BR lode\\-mpi ,\nstarted by\n.BR mpirun (1),\nruns\n.B solve\nacross ranks.\n"
    ".PP\nThe full manual is in\n.I share/doc/lode\nunder the installation prefix.\n";

/* Writes text so that roff prints it as it stands, and commands can be pasted from the page. */
static void write_span(FILE *out, const char *text, size_t length)
{
    for (const char *next = text; next < text + length; next++) {
        bool opens_line = next == text || next[-1] == '\n';
        if (*next == '\n' && opens_line)
            fputs(".sp\n", out);
        else if (*next == '.' && opens_line)
            fputs("\\&.", out);
        else if (*next == '\\')
            fputs("\\e", out);
        else if (*next == '-')
            fputs("\\-", out);
        else if (*next == '\'')
            fputs("\\(aq", out);
        else if (*next == '`')
            fputs("\\(ga", out);
        else if (*next == '^')
            fputs("\\(ha", out);
        else
            fputc(*next, out);
    }
}

static void write_text(FILE *out, const char *text)
{
    write_span(out, text, strlen(text));
}

/* Prose is refilled to the reader's width. An indented line is a row of a table, and stays one. */
static void write_description(FILE *out, const char *line)
{
    while (*line) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        bool indented = *line == ' ';
        fputs(indented ? ".nf\n" : "", out);
        write_span(out, line, length);
        fputs(indented ? ".fi\n" : "", out);
        line += length;
    }
}

static void write_examples(FILE *out, const char *examples)
{
    fputs(".EX\n", out);
    write_text(out, examples);
    fputs(".EE\n", out);
}

static void write_option(FILE *out, const struct option_spec *option)
{
    fputs(".TP\n\\fB", out);
    if (option->letter)
        fprintf(out, "\\-%c, ", option->letter);
    fputs("\\-\\-", out);
    write_text(out, option->name);
    if (option->value) {
        fputs(" \\fI", out);
        write_text(out, option->value);
    }
    fputs("\\fR\n", out);
    write_text(out, option->help);
    fputc('\n', out);
}

static void write_command(FILE *out, const struct program *program, const struct command *command)
{
    fprintf(out, ".SS \"%s %s ", program->name, command->name);
    write_text(out, command->operands);
    fputs("\"\n", out);
    write_description(out, command->description);
    for (const struct option_spec *option = command->options; option->name; option++) {
        if (option->help)
            write_option(out, option);
    }
    fputs(".PP\nExamples:\n", out);
    write_examples(out, command->examples);
}

void write_man_page(FILE *out, const struct program *program)
{
    const char *name = program->name;
    fprintf(out, ".TH LODE 1 \"\" \"%s %s\" \"User Commands\"\n.nh\n.ad l\n", name, lode_version());
    fprintf(out, ".SH NAME\n%s \\- solve and benchmark three dynamic programs\n", name);
    fprintf(out, ".SH SYNOPSIS\n.B %s\n.I COMMAND\n.RI [ OPTIONS ]\n.br\n", name);
    fprintf(out, ".B %s\n.RI [ COMMAND ]\n.B \\-\\-help\n.br\n.B %s \\-\\-version\n", name, name);

    fputs(".SH DESCRIPTION\n", out);
    write_text(out, program->summary);
    fputs("\nOptions may come before or after operands.\n", out);
    for (const struct command *const *command = program->commands; *command; command++) {
        if ((*command)->summary) {
            fprintf(out, ".TP 10\n.B %s\n", (*command)->name);
            write_text(out, (*command)->summary);
            fputc('\n', out);
        }
    }
    fputs(".SH COMMANDS\n", out);
    for (const struct command *const *command = program->commands; *command; command++) {
        if ((*command)->summary)
            write_command(out, program, *command);
    }
    fputs(".SH EXAMPLES\n", out);
    write_examples(out, program->examples);
    fputs(closing_sections, out);
}
