/* What a student needs in order to see a failure again: the input, and commands to paste. */
#include "steps.h"

#include "output_file.h"
#include "test_input.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

enum { SHOWN_LINES = 12, SHOWN_WIDTH = 24, LITERAL_BYTES = 1600 };

/* Writes `before`, then a word that is quoted if a shell could take it for anything else. */
static void put_word(FILE *stream, const char *before, const char *word)
{
    const char *next = word;
    while (isalnum((unsigned char)*next) || (*next && strchr("_-+=.,:/", *next)))
        next++;
    const char *quote = *word && !*next ? "" : "'";
    fprintf(stream, "%s%s", before, quote);
    for (; *word; word++)
        fprintf(stream, "%s%c", *word == '\'' ? "'\\'" : "", *word);
    fputs(quote, stream);
}

/* Spells out what the rubric says, because a student may not have its file. */
static void put_command(FILE *stream, const struct grading *grading)
{
    const struct grader *grader = grading->grade->grader;
    const struct rubric *rubric = grading->rubric, usual = rubric_default(rubric->assignment);
    fprintf(stream, "\nTo reproduce it:\n    lode grade %s", rubric->workload.problem->name);
    put_word(stream, *grading->grade->shown == '-' ? " ./" : " ", grading->grade->shown);
    if (rubric->workload.sweep != usual.workload.sweep)
        put_word(stream, " --sweep ", sweep_names[rubric->workload.sweep]);
    if (rubric->isa != isa_widest())
        put_word(stream, " --isa ", isa_name(rubric->isa));
    if (rubric_most_threads(rubric) > 1)
        fprintf(stream, " --threads %d", rubric_most_threads(rubric));
    if (rubric->timeout != usual.timeout)
        fprintf(stream, " --timeout %g", rubric->timeout);
    if (strcmp(rubric->flags, usual.flags) != 0)
        put_word(stream, " --flags ", rubric->flags);
    if (grading->is_cxx && strcmp(grader->cxx_compiler, "c++") != 0)
        put_word(stream, " --cxx ", grader->cxx_compiler);
    if (!grading->is_cxx && strcmp(grader->c_compiler, "cc") != 0)
        put_word(stream, " --cc ", grader->c_compiler);
}

static void put_input(FILE *stream, const struct input *input)
{
    lode_grid grid = *input->grids;
    if (input->colours)
        fprintf(stream, "\nThe input has %zu %s", grid.rows, input->problem->item);
    else
        fprintf(stream, "\nThe input is %zu x %zu", grid.rows, grid.cols);
    if (grid.rows == 0 || grid.rows > SHOWN_LINES || grid.cols > SHOWN_WIDTH) {
        fputc('.', stream);
        return;
    }
    fputs(input->colours ? " (colour, value):\n    " : ":\n    ", stream);
    test_input_write(stream, input, "\n    ");
}

static void put_case(FILE *stream, const struct workload *workload, const struct input *input)
{
    /* A fish takes up to 16 characters, and a cell up to 4. */
    if (input_items(input) * (input->colours ? 16 : 4) > LITERAL_BYTES) {
        fprintf(stream, " --case %s:%s:%" PRIu64, workload->pattern,
                problem_size_name(input->problem, workload->rows, workload->cols).text,
                workload->seed);
        return;
    }
    fputs(" --case '", stream);
    test_input_write(stream, input, "/");
    fputc('\'', stream);
}

static void save_input(FILE *stream, struct grading *grading, const char *group,
                       const struct input *input)
{
    struct path path = path_join(grading->grade->keep, "failed-");
    APPEND_TEXT(path.text, "%s.txt", group);
    struct output_file output;
    if (!output_open(&output, path.text, &grading->error))
        return;
    test_input_write(output.stream, input, "\n");
    fputc('\n', output.stream);
    output_commit(&output, &grading->error);

    struct path program = path_join(grading->grade->keep, input->problem->name);
    APPEND_TEXT(program.text, "-sanitized");
    put_word(stream, "\nTo debug it:\n    gdb --args ", program.text);
    put_word(stream, " ", path.text);
}

bool evidence_add(struct grading *grading, int group, const struct workload *workload,
                  const struct input *input)
{
    struct failure *failure = &grading->grade->groups[group].failure;
    if (failure->fault == FAULT_GRADER)
        return FAIL(&grading->error, "%s", failure->text);
    /* The last byte is left alone, so that even a full text ends. */
    FILE *stream = fmemopen(failure->text, sizeof failure->text - 1, "a");
    if (!stream)
        return FAIL(&grading->error, "out of memory");
    put_input(stream, input);
    if (workload) {
        put_command(stream, grading);
        put_case(stream, workload, input);
    }
    if (grading->grade->keep)
        save_input(stream, grading,
                   workload ? grading->rubric->assignment->groups[group].name : "case", input);
    fclose(stream);
    return false;
}
