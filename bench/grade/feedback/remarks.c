/* Asks the compiler which of a submission's loops it vectorised, and why it left the others. */
#include "compile/compiler.h"

#include "compile/tokens.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LOOPS = 256 };

/* What gcc and clang say, and what that means. The first that matches counts. */
static const char *const meanings[][2] = {
    {"multiple nested loops", NULL},
    {"consecutive inner loops", NULL},
    {"outer-loop", NULL},
    {"control flow", "it has a condition, or a way out, that the compiler cannot vectorise"},
    {"possible dependence", "one iteration may need what another wrote"},
    {"unsafe dependent memory", "one iteration may need what another wrote"},
    {"alias", "its arrays may overlap; try restrict"},
    {"array bounds", "its arrays may overlap; try restrict"},
    {"number of iterations", "its length is not known when it starts"},
    {"number of loop iterations", "its length is not known when it starts"},
    {"unsupported use in stmt", "each iteration needs a value from the one before"},
    {"identified as reduction", "each iteration needs a value from the one before"},
    {"clobbers memory", "it calls a function that was not inlined"},
    {"call instruction", "it calls a function that was not inlined"},
    {"gather", "it reads or writes cells that are not side by side"},
    {"scatter", "it reads or writes cells that are not side by side"},
    {"complicated access", "it reads or writes cells that are not side by side"},
    {"data ref analysis", "it reads or writes cells that are not side by side"},
    {"no vectype", "a load or a type has no vector form; is the access contiguous?"},
    {"profitable", "vectors would be no faster"},
    {"not beneficial", "vectors would be no faster"},
};

/* One line of the form "FILE:LINE:COLUMN: KIND: TEXT". */
struct message {
    const struct code_file *file; /* NULL if it is not about the submission */
    long line;
    const char *text;
};

static struct message parse_message(const char *line, const struct code *source)
{
    size_t length = strcspn(line, ":");
    char *rest = NULL;
    long number = line[length] ? strtol(line + length + 1, &rest, 10) : 0;
    const char *kind = number > 0 ? strstr(rest, ": ") : NULL;
    const char *text = kind ? strstr(kind + 1, ": ") : NULL;
    if (!text)
        return (struct message){.text = ""};
    return (struct message){code_find(source, line, length), number, text + strspn(text, ": ")};
}

static bool starts_loop(const struct code_file *file, long number)
{
    const char *line = code_line(file, number);
    struct token token;
    return token_next(&line, &token) && (token_is(token, "for") || token_is(token, "while"));
}

/* A loop is reported once for each copy, perhaps at its first statement. NULL if there is no room.
 */
static struct loop_remark *loop_at(struct grade *grade, struct message message)
{
    if (!starts_loop(message.file, message.line) && starts_loop(message.file, message.line - 1))
        message.line--;
    for (size_t i = 0; i < grade->loop_count; i++) {
        if (grade->loops[i].file == message.file && grade->loops[i].line == message.line)
            return &grade->loops[i];
    }
    if (grade->loop_count == MOST_LOOPS)
        return NULL;
    POOL_APPEND(&grade->pool, grade->loops, grade->loop_count,
                (struct loop_remark){message.file, message.line, .reason = NULL});
    return grade->pool.failed ? NULL : &grade->loops[grade->loop_count - 1];
}

static void give_reason(struct grade *grade, struct loop_remark *loop, const char *text)
{
    const char *after = strstr(text, "not vectorized: ");
    text = after ? after + strlen("not vectorized: ") : text;
    const char *flag = strstr(text, " [-R");
    size_t length = flag ? (size_t)(flag - text) : strlen(text);
    length =
        strcspn(text, ":.") < length ? strcspn(text, ":.") : length; /* the compiler's innards */
    loop->reason = pool_text(&grade->pool, "%.*s", (int)length, text);
    for (size_t i = 0; i < sizeof meanings / sizeof *meanings; i++) {
        if (strstr(text, meanings[i][0])) {
            loop->meaning = meanings[i][1];
            loop->is_outer = !loop->meaning;
            return;
        }
    }
}

/* gcc names a loop and then gives the reason; clang gives the reason first. */
static void read_remarks(struct grade *grade, char *lines, bool is_clang)
{
    struct loop_remark *waiting = NULL;
    const char *reason = NULL;
    for (const char *line; (line = strsep(&lines, "\n"));) {
        struct message message = parse_message(line, &grade->source);
        const char *text = message.text;
        bool succeeded = strstr(text, "loop vectorized") || strstr(text, "vectorized loop");
        bool failed = strstr(text, "couldn't vectorize loop") ||
                      strstr(text, "not vectorized [-R") ||
                      strstr(text, "vectorization is not beneficial [-R");
        if (succeeded || failed) {
            waiting = message.file ? loop_at(grade, message) : NULL;
            if (waiting && failed && is_clang && !waiting->reason)
                give_reason(grade, waiting, reason ? reason : text);
            if (waiting)
                *(succeeded ? &waiting->is_vectorised : &waiting->is_left) = true;
            reason = NULL;
        } else if (is_clang) {
            reason = !reason && strstr(text, "not vectorized") ? text : reason;
        } else if (waiting && waiting->is_left && !waiting->reason && *text) {
            give_reason(grade, waiting, text);
        }
    }
}

static int in_source_order(const void *left, const void *right)
{
    const struct loop_remark *a = left, *b = right;
    return a->file != b->file ? (a->file > b->file) - (a->file < b->file)
                              : (a->line > b->line) - (a->line < b->line);
}

bool gather_remarks(struct job *job)
{
    struct grade *grade = job->grade;
    bool is_clang = job->program->is_clang;
    struct word_list argv;
    compiler_command(job, job->program->compiler.text, grade->source.files->name, &argv);
    words_split(&argv, job->rubric->flags);
    words_split(&argv, "-w -S -o lode-remarks.s");
    words_split(&argv, is_clang ? "-fno-caret-diagnostics -Rpass=loop-vectorize "
                                  "-Rpass-missed=loop-vectorize -Rpass-analysis=loop-vectorize"
                                : "-fopt-info-vec-optimized-missed");
    /* Another compiler may know neither's flags, which costs only this part of the advice. */
    const char *said = compiler_run(job, &argv, NULL);
    char *lines = said ? pool_copy(&grade->pool, said, strlen(said) + 1) : NULL;
    if (lines)
        read_remarks(grade, lines, is_clang);
    if (grade->loop_count)
        qsort(grade->loops, grade->loop_count, sizeof *grade->loops, in_source_order);
    return !*job->error.text;
}
