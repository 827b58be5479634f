/* What a student needs in order to see a failure again: the input, and commands to paste. */
#include "job.h"

#include "inputs/test_input.h"
#include "output_file.h"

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

/* Spells out what the rubric says, because a student may not have its file; but not its rules. */
static void put_command(FILE *stream, const struct job *job)
{
    const struct settings *settings = job->grade->settings;
    const struct rubric *rubric = job->rubric, usual = rubric_default(rubric->assignment);
    fprintf(stream, "\n    lode grade %s", rubric->workload.problem->name);
    put_word(stream, *job->grade->shown == '-' ? " ./" : " ", job->grade->shown);
    if (*rubric->reference)
        put_word(stream, " --rubric ", settings->shown_rubric);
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
    bool is_cxx = job->grade->source.is_cxx;
    if (is_cxx && strcmp(settings->cxx_compiler, "c++") != 0)
        put_word(stream, " --cxx ", settings->cxx_compiler);
    if (!is_cxx && strcmp(settings->c_compiler, "cc") != 0)
        put_word(stream, " --cc ", settings->c_compiler);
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

/* One that is too long to write out is named as it was before any shrinking. */
static void put_reproduction(FILE *stream, const struct job *job, struct origin origin,
                             const struct input *input)
{
    /* A fish takes up to 16 characters, and a cell up to 4. */
    bool is_short = input_items(input) * (input->colours ? 16 : 4) <= LITERAL_BYTES;
    const struct workload *workload = origin.workload;
    fprintf(stream, "\nTo reproduce it%s:", origin.shrunk && !is_short ? ", unshrunk" : "");
    put_command(stream, job);
    if (is_short) {
        fputs(" --case '", stream);
        test_input_write(stream, input, "/");
        fputc('\'', stream);
    } else if (workload) {
        fprintf(stream, " --case %s:%s:%" PRIu64, workload->pattern,
                problem_size_name(input->problem, workload->rows, workload->cols).text,
                workload->seed);
    } else {
        put_word(stream, " --case ", origin.given->file);
    }
}

static void save_input(FILE *stream, struct job *job, const char *group, const struct input *input)
{
    struct path path = path_join(job->grade->keep, "failed-");
    APPEND_TEXT(path.text, "%s.txt", group);
    struct output_file output;
    if (!output_open(&output, path.text, &job->error))
        return;
    test_input_write(output.stream, input, "\n");
    fputc('\n', output.stream);
    output_commit(&output, &job->error);

    struct path program = path_join(job->grade->keep, input->problem->name);
    if (!job->grade->settings->is_quick)
        APPEND_TEXT(program.text, "-sanitized");
    put_word(stream, "\nTo debug it:\n    gdb --args ", program.text);
    put_word(stream, " ", path.text);
}

bool origin_is_hidden(const struct job *job, struct origin origin)
{
    return origin.is_teachers && !job->rubric->shows_cases && !job->program->is_teachers;
}

bool evidence_add(struct job *job, int group, struct origin origin, const struct input *input)
{
    const struct settings *settings = job->grade->settings;
    struct failure *failure = &job->grade->groups[group].failure;
    if (failure->fault == FAULT_GRADER)
        return FAIL(&job->error, "%s", failure->text);
    /* Whatever the submission printed or returned could spell the input out. */
    if (origin_is_hidden(job, origin))
        return failure_set(
            failure, failure->fault, "That is on input %td of the teacher's %zu, which are hidden.",
            origin.given - settings->teacher.cases.cases + 1, settings->teacher.cases.count);
    /* The last byte is left alone, so that even a full text ends. */
    FILE *stream = fmemopen(failure->text, sizeof failure->text - 1, "a");
    if (!stream)
        return FAIL(&job->error, "out of memory");
    put_input(stream, input);
    const char *hint = origin.workload ? test_input_hint(origin.workload) : NULL;
    if (hint && failure->fault == FAULT_WRONG)
        fprintf(stream, "\nIt comes from one in which %s.", hint);
    if (origin.given && (origin.is_teachers || settings->only_cases.count > 1))
        fprintf(stream, "\nIt comes from %s.", origin.given->name);
    bool is_own = !settings->only_cases.count;
    if (is_own)
        put_reproduction(stream, job, origin, input);
    if (job->grade->keep)
        save_input(stream, job,
                   is_own ? assignment_group(job->rubric->assignment, group)->name : "case", input);
    fclose(stream);
    return false;
}
