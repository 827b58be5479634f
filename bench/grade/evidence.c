#include "evidence.h"

#include "output_file.h"
#include "quoting.h"
#include "words.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SHOWN_LINES = 12, SHOWN_WIDTH = 24, LITERAL_BYTES = 1600 };

static void put_option(FILE *stream, const char *name, const char *value)
{
    fprintf(stream, " --%s ", name);
    put_shell_word(stream, value);
}

/* Spells out what the rubric says, because a student may not have its file. */
static void put_command(FILE *stream, const struct build *build)
{
    const struct grader *grader = build->grader;
    const struct rubric *rubric = &grader->rubric;
    struct rubric usual;
    rubric_default(rubric->problem, &usual);
    const char *source = build->submission->shown;
    fprintf(stream, "lode grade %s %s", rubric->problem->name, *source == '-' ? "./" : "");
    put_shell_word(stream, source);
    if (rubric->sweep != usual.sweep)
        put_option(stream, "sweep", sweep_names[rubric->sweep]);
    if (rubric->isa != isa_widest())
        put_option(stream, "isa", isa_name(rubric->isa));
    if (rubric->teams[rubric->team_count - 1] > 1)
        fprintf(stream, " --threads %d", rubric->teams[rubric->team_count - 1]);
    if (rubric->timeout != usual.timeout)
        fprintf(stream, " --timeout %g", rubric->timeout);
    if (strcmp(rubric->flags, usual.flags) != 0)
        put_option(stream, "flags", rubric->flags);
    if (build->is_cxx && strcmp(grader->cxx_compiler, "c++") != 0)
        put_option(stream, "cxx", grader->cxx_compiler);
    if (!build->is_cxx && strcmp(grader->c_compiler, "cc") != 0)
        put_option(stream, "cc", grader->c_compiler);
}

static void put_input(FILE *stream, const struct input *input)
{
    lode_grid grid = *input->grids;
    bool fishing = input->problem->has_colours;
    if (fishing)
        fprintf(stream, "The input has %zu fish", grid.rows);
    else
        fprintf(stream, "The input is %zu x %zu", grid.rows, grid.cols);
    if (grid.rows == 0 || grid.rows > SHOWN_LINES || grid.cols > SHOWN_WIDTH) {
        fputc('.', stream);
        return;
    }
    fputs(fishing ? " (colour, value):\n    " : ":\n    ", stream);
    literal_write(stream, input, "\n    ");
}

static void put_case_option(FILE *stream, const struct evidence *evidence)
{
    /* A fish takes up to 16 characters, and a cell up to 4. */
    const struct input *input = evidence->input;
    const struct recipe *recipe = evidence->recipe;
    if (input_items(input) * (input->problem->has_colours ? 16 : 4) > LITERAL_BYTES) {
        fprintf(stream, " --case %s:%s:%" PRIu64, recipe->pattern,
                problem_size_name(input->problem, recipe->size.rows, recipe->size.cols).text,
                recipe->seed);
        return;
    }
    fputs(" --case '", stream);
    literal_write(stream, input, "/");
    fputc('\'', stream);
}

static bool save_input(FILE *stream, const struct build *build, const struct evidence *evidence,
                       struct error *error)
{
    char name[64];
    snprintf(name, sizeof name, "failed-%s.txt", evidence->group);
    struct path path = path_join(build->submission->keep, name);
    struct output_file output;
    if (!output_open(&output, path.text, error))
        return false;
    literal_write(output.stream, evidence->input, "\n");
    fputc('\n', output.stream);

    snprintf(name, sizeof name, "%s-sanitized", evidence->input->problem->name);
    struct path program = path_join(build->submission->keep, name);
    fputs("\nTo debug it:\n    gdb --args ", stream);
    put_shell_word(stream, program.text);
    fputc(' ', stream);
    put_shell_word(stream, path.text);
    return output_commit(&output, error);
}

bool evidence_add(const struct build *build, const struct evidence *evidence,
                  struct failure *failure, struct error *error)
{
    char *text = NULL;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (!stream)
        return FAIL(error, "out of memory");
    put_input(stream, evidence->input);
    if (evidence->recipe) {
        fputs("\nTo reproduce it:\n    ", stream);
        put_command(stream, build);
        put_case_option(stream, evidence);
    }
    bool saved = !build->submission->keep || save_input(stream, build, evidence, error);
    if (fclose(stream) == 0)
        failure_add(failure, "%s", text);
    free(text);
    return saved;
}
