/* Compiles a submission around the harness, in a folder of its own, and sees that it starts. */
#include "compiler.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PROGRAM_BYTES = 64 << 20 };

/* The files of harness/ as one source file, which CMake embeds. */
extern const char harness_source[];

/* Only its barriers keep it from racing, so it shows whether a sanitizer understands those. */
static const char CONTROL_BODY[] = "{\n"
                                   "    int items[64], sum = 0;\n"
                                   "#pragma omp parallel\n"
                                   "    {\n"
                                   "#pragma omp for\n"
                                   "        for (int i = 0; i < 64; i++)\n"
                                   "            items[i] = i;\n"
                                   "#pragma omp for reduction(+ : sum)\n"
                                   "        for (int i = 0; i < 64; i++)\n"
                                   "            sum += items[63 - i] - items[i];\n"
                                   "    }\n"
                                   "    return sum;\n"
                                   "}\n";

static bool put_sources(struct job *job)
{
    const char *signature = job->rubric->assignment->signature;
    const struct code *source = &job->grade->source;
    char declaration[512] = "", control[1024] = "";
    /*
     * Declaring the function makes a wrong signature a compile error. That needs its types, and to
     * include their headers would come before the student's own feature macros.
     */
    APPEND_TEXT(declaration,
                "typedef __INT64_TYPE__ int64_t;\ntypedef __INT32_TYPE__ int32_t;\n"
                "typedef __UINT8_TYPE__ uint8_t;\ntypedef __SIZE_TYPE__ size_t;\n%s;\n",
                signature);
    APPEND_TEXT(control, "#include <stddef.h>\n#include <stdint.h>\n%s\n%s\n%s",
                source->is_cxx ? "extern \"C\"" : "", signature, CONTROL_BODY);
    bool put = compiler_put_file(job, "lode-harness.c", harness_source, strlen(harness_source)) &&
               compiler_put_file(job, "lode-signature.h", declaration, strlen(declaration)) &&
               compiler_put_file(job, CONTROL_SOURCE, control, strlen(control));
    for (const struct code_file *file = source->files; put && file < source->files + source->count;
         file++)
        put = compiler_put_file(job, file->name, file->contents.text, file->contents.length);
    return put;
}

/* Runs the compiler without the submission, so that any failure is the grader's. */
static const char *run_own_step(struct job *job, const char *arguments)
{
    const char *compiler = job->program->compiler.text;
    struct word_list argv = {&job->grade->pool, {compiler}, 1};
    words_split(&argv, arguments);
    struct failure failure = {0};
    const char *said = compiler_run(job, &argv, &failure);
    if (failure.fault)
        error_set(&job->error, "%s cannot build even a correct submission: %s", compiler,
                  failure_cause(job, &failure));
    return said;
}

static bool compile_harness(struct job *job)
{
    const struct rubric *rubric = job->rubric;
    const char *version = run_own_step(job, "--version");
    if (!version)
        return false;
    APPEND_TEXT(job->grade->compiler, "%.*s", (int)strcspn(version, "\n"), version);
    job->program->is_clang = strstr(job->grade->compiler, "clang");
    const char *arguments =
        pool_text(&job->grade->pool,
                  "-D_GNU_SOURCE -g -fPIC -fopenmp -x c -c lode-harness.c "
                  "-DHARNESS_FORM=%d -DHARNESS_ROWS=%zu -DHARNESS_COLS=%zu",
                  rubric->assignment->form, rubric->sizes[0].rows, rubric->sizes[0].cols);
    return run_own_step(job, arguments);
}

/* Compiles a program and starts it once, to see whether it gets as far as its first call. */
static bool make_program(struct job *job, enum variant variant, const char *source,
                         struct failure *failure)
{
    struct word_list argv;
    compiler_command(job, job->program->compiler.text, source, &argv);
    compiler_link(&argv, variant);
    words_split(&argv, job->rubric->flags);
    /*
     * At a random address the program may land where an older sanitizer puts its heap. Of the two
     * checks that are left out, only clang makes the second, and the first of line[index - 1] with
     * an unsigned index. A verdict must not depend on the compiler, and ASan checks the address
     * anyway.
     */
    if (variant == VARIANT_SANITIZED)
        words_split(
            &argv,
            "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all "
            "-fno-sanitize=pointer-overflow,float-cast-overflow -fno-omit-frame-pointer -no-pie");
    if (!compiler_run(job, &argv, failure))
        return false;
    struct runner runner = {.spec = program_spec(job->program, variant, 1)};
    bool started = runner_start(&runner, job->rubric->workload.type, 1);
    runner_end(&runner);
    *failure = runner.child.failure;
    return failure->fault == FAULT_GRADER ? FAIL(&job->error, "%s", failure->text) : started;
}

/* Before a student is blamed, a file that is known to be sound must get through the same steps. */
static void check_control(struct job *job, enum variant variant)
{
    struct failure failure = {0};
    if (make_program(job, variant, CONTROL_SOURCE, &failure) || *job->error.text)
        return;
    error_set(&job->error, "%s cannot make even a correct submission run%s: %s",
              job->program->compiler.text, variant == VARIANT_SANITIZED ? " with sanitizers" : "",
              failure_cause(job, &failure));
    if (variant == VARIANT_SANITIZED && failure.fault != FAULT_COMPILE &&
        sandbox_sanitizer_remedy())
        APPEND_TEXT(job->error.text, " (%s)", sandbox_sanitizer_remedy());
}

/* Whether it calls a library's function whose name holds one of the signs, which end with NULL. */
static bool names_any(const struct contents *program, const char *const *signs)
{
    while (*signs && !memmem(program->text, program->length, *signs, strlen(*signs)))
        signs++;
    return *signs != NULL;
}

/* Looks into a program that has been built, and keeps it if the grade keeps things. */
static bool inspect_program(struct job *job, enum variant variant)
{
    struct path from = path_join(job->program->folder.text, variant_file(variant));
    if (!is_regular_file(from.text))
        return true; /* without bubblewrap, the submission may have removed or replaced it */
    struct contents program;
    if (!contents_read(from.text, MAX_PROGRAM_BYTES, &program, &job->error))
        return false;
    if (variant == VARIANT_FAST) {
        job->program->has_threads =
            names_any(&program, WORDS("GOMP_", "__kmpc_", "pthread_create", "thrd_create",
                                      "_M_start_thread", "libtbb"));
        job->program->has_tasks = names_any(&program, WORDS("GOMP_task", "__kmpc_omp_task_alloc"));
    }
    bool kept = true;
    if (job->grade->keep) {
        struct path to = path_join(job->grade->keep, job->rubric->workload.problem->name);
        APPEND_TEXT(to.text, "%s", variant == VARIANT_FAST ? "" : "-sanitized");
        kept = file_write(to.text, program.text, program.length, 0755, &job->error);
    }
    free(program.text);
    return kept;
}

static bool build_variant(struct job *job, enum variant variant)
{
    const struct code *source = &job->grade->source;
    struct failure *failure = &job->grade->build;
    bool made = make_program(job, variant, source->files->name, failure);
    if (*job->error.text || (failure->fault != FAULT_COMPILE && !inspect_program(job, variant)))
        return false;
    if (failure->fault == FAULT_MISSING)
        failure_set(failure, FAULT_MISSING, "The file does not define this function:\n    %s%s",
                    source->is_cxx ? "extern \"C\" " : "", job->rubric->assignment->signature);
    else if (!made)
        check_control(job, variant);
    if (failure->fault == FAULT_COMPILE &&
        (strstr(failure->text, "No such file") || strstr(failure->text, "file not found")))
        FAILURE_ADD(failure, "A header of your own must end in .h, .hpp or .inc, lie in or below "
                             "the folder of your file, and be included in double quotes.");
    return made;
}

bool build_submission(struct job *job)
{
    const struct settings *settings = job->grade->settings;
    struct built_program *program = job->program;
    bool is_cxx = job->grade->source.is_cxx;
    const char *compiler = is_cxx ? settings->cxx_compiler : settings->c_compiler;
    program->rubric = job->rubric;
    program->sandbox = &settings->sandbox;
    if (!find_program(compiler, &program->compiler))
        return FAIL(&job->error, "cannot find the compiler %s: install it, or name one with %s",
                    compiler, is_cxx ? "--cxx" : "--cc");
    return sandbox_make_folder(program->is_teachers, &program->folder, &job->error) &&
           put_sources(job) && compile_harness(job) && build_variant(job, VARIANT_FAST) &&
           (settings->is_quick || build_variant(job, VARIANT_SANITIZED));
}
