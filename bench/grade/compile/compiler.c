#include "compiler.h"

#include <stdlib.h>
#include <string.h>

enum { COMPILE_SECONDS = 120, COMPILER_TASKS = 64, MOST_LINES = 30 };
#define COMPILER_BYTES ((size_t)3 << 30)

bool compiler_put_file(struct job *job, const char *name, const char *text, size_t length)
{
    struct path path = path_join(job->program->folder.text, name);
    make_folders_for(&path, strlen(job->program->folder.text));
    return file_write(path.text, text, length, 0644, &job->error);
}

void compiler_command(const struct job *job, const char *compiler, const char *source,
                      struct word_list *argv)
{
    bool is_cxx = job->grade->source.is_cxx;
    *argv = (struct word_list){&job->grade->pool, {compiler}, 1};
    /* The submission may keep a main() of its own, for testing. */
    words_split(argv, "-g -fopenmp -Dmain=submission_main");
    words_split(argv, isa_submission_flags(job->rubric->isa).text);
    if (!is_cxx)
        words_split(argv, "-include lode-signature.h -Werror=implicit-function-declaration");
    struct path home;
    if (realpath(path_folder(job->grade->path).text, home.text))
        WORDS_ADD(argv, pool_text(argv->pool, "-fdebug-prefix-map=%s=%s", job->program->folder.text,
                                  home.text));
    WORDS_ADD(argv, is_cxx ? "-xc++" : "-xc", source);
}

void compiler_link(struct word_list *argv, enum variant variant)
{
    WORDS_ADD(argv, "-xnone", "lode-harness.o", "-lm", "-ldl", "-o", variant_file(variant));
}

const char *compiler_run(struct job *job, const struct word_list *argv, struct failure *failure)
{
    const struct built_program *program = job->program;
    struct sandbox_spec spec = {
        .sandbox = program->sandbox,
        .role = SANDBOX_COMPILER,
        .is_teachers = program->is_teachers,
        .argv = argv->words,
        .folder = program->folder.text,
        .compiler = argv->words[0],
        .timeout = COMPILE_SECONDS,
        .address_bytes = COMPILER_BYTES,
        .most_threads = COMPILER_TASKS,
    };
    struct process_result result;
    if (argv->pool->failed)
        error_set(&job->error, "out of memory");
    if (*job->error.text || !sandbox_run(&spec, &result, &job->error))
        return NULL;
    const char *said = pool_text(argv->pool, "%s", result.output.text);
    bool succeeded = process_succeeded(result.status);
    if (!succeeded && failure) {
        failure_set(failure, FAULT_COMPILE, "It does not compile. The compiler %s:",
                    result.status.end == PROCESS_EXITED ? "says"
                                                        : process_describe(result.status).text);
        failure_quote(failure, said, MOST_LINES);
    }
    process_result_free(&result);
    return succeeded ? said : NULL;
}

const char *failure_cause(struct job *job, const struct failure *failure)
{
    const char *quoted = strstr(failure->text, "\n    ");
    const char *cause = quoted ? quoted + strlen("\n    ") : failure->text;
    return pool_text(&job->grade->pool, "%.*s", (int)strcspn(cause, "\n"), cause);
}
