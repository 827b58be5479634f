/*
 * The bash completion: one function of data, and a fixed one that reads it.
 *
 * What an option's value completes to follows from its table row: "a|b" gives those words, a name
 * with FILE or DIR in it gives files or folders, and --kernel and --pattern give their own lists.
 */
#include "kernel_table.h"
#include "manual.h"
#include "pattern.h"
#include "problem.h"

#include <string.h>

static const char completer[] =
    "_lode() {\n"
    "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
    "    local command=${COMP_WORDS[1]} offer operands=0 kept='' i\n"
    "    # Bash splits --option=value into three words.\n"
    "    if [[ $word == = ]]; then\n"
    "        word=''\n"
    "    elif [[ $before == = ]]; then\n"
    "        before=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "    fi\n"
    "    for ((i = 2; i < COMP_CWORD; i++)); do\n"
    "        if _lode_offer \"$command ${COMP_WORDS[i]}\"; then\n"
    "            [[ ${COMP_WORDS[i + 1]} == = ]] && i=$((i + 1))\n"
    "            i=$((i + 1))\n"
    "        elif [[ ${COMP_WORDS[i]} != -?* ]]; then\n"
    "            operands=$((operands + 1))\n"
    "        fi\n"
    "    done\n"
    "\n"
    "    if ((COMP_CWORD == 1)); then\n"
    "        _lode_offer commands\n"
    "    elif [[ $before == -* ]] && _lode_offer \"$command $before\"; then\n"
    "        :\n"
    "    elif [[ $word == -* ]] || ! _lode_offer \"$command operand $operands\"; then\n"
    "        _lode_offer \"$command options\"\n"
    "    fi\n"
    "\n"
    "    COMPREPLY=()\n"
    "    if [[ $offer == -[fd] ]]; then\n"
    "        compopt -o filenames 2>/dev/null\n"
    "        mapfile -t COMPREPLY < <(compgen \"$offer\" -- \"$word\")\n"
    "    else\n"
    "        # In a list such as scalar,avx2 only the last item is completed.\n"
    "        [[ $word == *,* ]] && kept=${word%,*},\n"
    "        mapfile -t COMPREPLY < <(compgen -P \"$kept\" -W \"$offer\" -- \"${word##*,}\")\n"
    "    fi\n"
    "}\n"
    "complete -F _lode lode\n";

/* A word that several problems share is written for each; bash drops the repeats. */
static void write_value_offer(FILE *out, const struct option_spec *option)
{
    if (strchr(option->value, '|')) {
        for (const char *next = option->value; *next; next++)
            fputc(*next == '|' ? ' ' : *next, out);
    } else if (strstr(option->value, "FILE")) {
        fputs("-f", out);
    } else if (strstr(option->value, "DIR")) {
        fputs("-d", out);
    } else if (strcmp(option->name, "kernel") == 0) {
        fputs("auto autovec", out);
        for (size_t i = 0; i < kernel_count; i++)
            fprintf(out, " %s", kernel_table[i].name);
    } else if (strcmp(option->name, "pattern") == 0) {
        for (const struct problem *const *problem = problems; *problem; problem++) {
            for (const struct pattern *pattern = (*problem)->patterns; pattern->name; pattern++)
                fprintf(out, " %s", pattern->name);
        }
    }
}

static void write_options(FILE *out, const struct command *command)
{
    fprintf(out, "    '%s options') offer='--help", command->name);
    for (const struct option_spec *option = command->options; option->name; option++) {
        if (option->help)
            fprintf(out, " --%s", option->name);
    }
    fputs("' ;;\n", out);

    for (const struct option_spec *option = command->options; option->name; option++) {
        if (!option->help || !option->value)
            continue;
        fprintf(out, "    '%s --%s'", command->name, option->name);
        if (option->letter)
            fprintf(out, " | '%s -%c'", command->name, option->letter);
        fputs(") offer='", out);
        write_value_offer(out, option);
        fputs("' ;;\n", out);
    }
}

/* Every operand is a file, except a PROBLEM, which comes first. */
static void write_operands(FILE *out, const struct command *command)
{
    int place = 0;
    if (strstr(command->operands, "PROBLEM")) {
        fprintf(out, "    '%s operand %d') offer='", command->name, place++);
        for (const struct problem *const *problem = problems; *problem; problem++)
            fprintf(out, " %s", (*problem)->name);
        fputs("' ;;\n", out);
    }
    if (command->most_operands == ANY_NUMBER) {
        fprintf(out, "    '%s operand '*) offer='-f' ;;\n", command->name);
        return;
    }
    for (; place < command->most_operands; place++)
        fprintf(out, "    '%s operand %d') offer='-f' ;;\n", command->name, place);
}

void write_bash_completion(FILE *out, const struct program *program)
{
    fputs("# Bash completion for lode, written by the build from the program's option tables.\n\n"
          "# Sets `offer` to words, or to -f for files or -d for folders. Fails on other keys.\n"
          "_lode_offer() {\n"
          "    case $1 in\n"
          "    commands) offer='--help --version",
          out);
    for (const struct command *const *command = program->commands; *command; command++) {
        if ((*command)->summary)
            fprintf(out, " %s", (*command)->name);
    }
    fputs("' ;;\n", out);
    for (const struct command *const *command = program->commands; *command; command++) {
        if ((*command)->summary) {
            write_options(out, *command);
            write_operands(out, *command);
        }
    }
    fputs("    *) offer='' && return 1 ;;\n"
          "    esac\n"
          "}\n\n",
          out);
    fputs(completer, out);
}
