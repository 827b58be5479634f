#include "command.h"

#include "interrupt.h"
#include "lode.h"
#include "output_file.h"
#include "overwrite.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What getopt_long returns for the long form of the option at place 0 of a table. */
enum { FIRST_LONG_OPTION = 256 };

static void print_option(const struct option_spec *option)
{
    char letter[8] = "    ";
    if (option->letter)
        snprintf(letter, sizeof letter, "-%c, ", option->letter);
    char form[64];
    snprintf(form, sizeof form, "%s--%s %s", letter, option->name,
             option->value ? option->value : "");
    printf("  %-26s  %s\n", form, option->help);
}

static void print_command_help(const struct program *program, const struct command *command)
{
    printf("Usage: %s %s%s%s [OPTIONS]\n\n%s\nOptions:\n", program->name, command->name,
           *command->operands ? " " : "", command->operands, command->description);
    for (const struct option_spec *option = command->options; option->name; option++) {
        if (option->help)
            print_option(option);
    }
    print_option(&(struct option_spec){"help", NULL, "show this help", 'h'});
    printf("\nExamples:\n%s", command->examples);
}

static void print_program_help(const struct program *program)
{
    printf("Usage: %s COMMAND [OPTIONS]\n\n%s\n\nCommands:\n", program->name, program->summary);
    for (const struct command *const *command = program->commands; *command; command++) {
        if ((*command)->summary)
            printf("  %-8s  %s\n", (*command)->name, (*command)->summary);
    }
    printf("\n'%s COMMAND --help' lists a command's options; '%s --version' prints the version.\n"
           "\nExit status: 0 done; 1 a bad verdict; 2 could not do it; 3 too noisy to tell.\n"
           "\nExamples:\n%s",
           program->name, program->name, program->examples);
}

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

/* Moves the arguments that the command forwards out of argv. */
static bool take_forwarded(struct arguments *arguments, int *argc, char **argv, struct error *error)
{
    const char *prefix = arguments->command->forward_prefix;
    int kept = 1;
    for (int i = 1; i < *argc; i++) {
        if (!prefix || strncmp(argv[i], prefix, strlen(prefix)) != 0)
            argv[kept++] = argv[i];
        else if (arguments->forwarded_count < MAX_FORWARDED)
            arguments->forwarded[arguments->forwarded_count++] = argv[i];
        else
            return FAIL(error, "more than %d %s options", MAX_FORWARDED, prefix);
    }
    *argc = kept;
    return true;
}

/* getopt_long accepts any unique prefix, which a new option could make ambiguous. So we do not. */
static bool is_spelled_out(const char *word, const char *name)
{
    size_t length = strcspn(word + 2, "=");
    return length == strlen(name) && strncmp(word + 2, name, length) == 0;
}

static bool parse_options(struct arguments *arguments, int argc, char **argv, struct error *error)
{
    const struct option_spec *specs = arguments->command->options;
    struct option longs[MAX_OPTIONS + 1] = {{0}};
    char letters[2 * MAX_OPTIONS + 2] = ":";
    int count = 0;
    for (char *next = letters + 1; specs[count].name; count++) {
        const struct option_spec *spec = &specs[count];
        longs[count] = (struct option){spec->name, spec->value ? required_argument : no_argument,
                                       NULL, FIRST_LONG_OPTION + count};
        if (spec->letter)
            *next++ = spec->letter;
        if (spec->letter && spec->value)
            *next++ = ':';
    }

    for (int i = argc - 1; i > 0; i--)
        arguments->after_dashes = strcmp(argv[i], "--") ? arguments->after_dashes : argc - 1 - i;
    optind = 0;
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        const char *word = argv[optind - 1 - (optarg && optarg == argv[optind - 1])];
        if (code == ':')
            return FAIL(error, "%s needs a value", word);
        if (code == '?' && optopt >= FIRST_LONG_OPTION)
            return FAIL(error, "--%s takes no value", specs[optopt - FIRST_LONG_OPTION].name);
        if (code == '?' && optopt)
            return FAIL(error, "unknown option '-%c'", optopt);
        int place = code - FIRST_LONG_OPTION;
        if (code == '?' || (place >= 0 && !is_spelled_out(word, specs[place].name)))
            return FAIL(error, "unknown option '%s'", word);
        for (int i = 0; i < count; i++) {
            if (i == place || specs[i].letter == code)
                arguments->values[i] = optarg ? optarg : "";
        }
    }
    arguments->operands = argv + optind;
    arguments->operand_count = argc - optind;
    return true;
}

static bool check_operands(const struct arguments *arguments, struct error *error)
{
    const struct command *command = arguments->command;
    if (arguments->operand_count < command->least_operands)
        return FAIL(error, "%s needs %s", command->name, command->operands);
    if (arguments->operand_count > command->most_operands)
        return FAIL(error, "unexpected argument '%s'", arguments->operands[command->most_operands]);
    return true;
}

static enum exit_status run_command(const struct program *program, const struct command *command,
                                    int argc, char **argv, struct error *error)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (is_help(argv[i])) {
            print_command_help(program, command);
            return EXIT_GOOD;
        }
    }
    struct arguments arguments = {.program = program, .command = command};
    if (!take_forwarded(&arguments, &argc, argv, error) ||
        !parse_options(&arguments, argc, argv, error) || !check_operands(&arguments, error)) {
        error_set(error, "%s (see '%s %s --help')", error->text, program->name, command->name);
        return EXIT_CANNOT;
    }
    for (int i = 0; command->options[i].name; i++) {
        if (strcmp(command->options[i].name, "force") == 0)
            overwrite_force(arguments.values[i] != NULL);
    }
    return command->run(&arguments, error);
}

static enum exit_status dispatch(const struct program *program, int argc, char **argv,
                                 struct error *error)
{
    if (argc < 2) {
        error_set(error, "no command given (see '%s --help')", program->name);
        return EXIT_CANNOT;
    }
    if (argc > 2 && strcmp(argv[1], "help") == 0 && strcmp(argv[2], "help") != 0)
        return dispatch(program, 3, (char *[]){argv[0], argv[2], "--help", NULL}, error);
    if (is_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        print_program_help(program);
        return EXIT_GOOD;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("%s %s\n", program->name, lode_version());
        return EXIT_GOOD;
    }
    for (const struct command *const *command = program->commands; *command; command++) {
        if (strcmp(argv[1], (*command)->name) == 0)
            return run_command(program, *command, argc - 1, argv + 1, error);
    }
    error_set(error, "unknown %s '%s' (see '%s --help')", *argv[1] == '-' ? "option" : "command",
              argv[1], program->name);
    return EXIT_CANNOT;
}

/* Set while a command runs. A forked child inherits it, and is told apart by its number. */
static struct {
    const char *program;
    pid_t process;
} running;

/* libgomp calls exit(1) when it cannot make a thread, and status 1 would pass for a verdict. */
static void report_early_exit(void)
{
    if (running.process != getpid())
        return;
    fflush(stdout);
    fprintf(stderr,
            "%s: a library ended the run; if threads or memory ran out, use fewer threads\n",
            running.program);
    unfinished_remove_all();
    _exit(EXIT_CANNOT);
}

enum exit_status program_run(const struct program *program, int argc, char **argv,
                             struct error *error)
{
    running.program = program->name;
    running.process = getpid();
    atexit(report_early_exit);
    enum exit_status status = dispatch(program, argc, argv, error);
    running.process = 0;
    /* A command that stopped at a failed write may have blamed something else, such as memory. */
    if (status != EXIT_CANNOT || ferror(stdout))
        return output_flush(stdout, "-", error) ? status : EXIT_CANNOT;
    return status;
}
