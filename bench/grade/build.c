/* Compiles a submission around the harness, in a folder of its own, and sees that it starts. */
#include "steps.h"

#include "word_list.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The files of harness/ as one source file, which CMake embeds. */
extern const char harness_source[];

enum { COMPILE_SECONDS = 120, COMPILER_TASKS = 64, SPARE_THREADS = 256, MOST_LINES = 30 };
#define COMPILER_BYTES ((size_t)3 << 30)

/* What a thread's stack and malloc arena take of the address space, if not of memory. */
#define THREAD_ADDRESS_BYTES ((size_t)16 << 20)
#define TEAM_ADDRESS_BYTES ((size_t)128 << 20)

static const char *const programs[VARIANT_COUNT][3] = {
    [VARIANT_SANITIZED] = {"./lode-sanitized", "--serve", NULL},
    [VARIANT_FAST] = {"./lode-fast", "--serve", NULL},
};

struct sandbox_spec build_spec(const struct grading *grading, enum variant variant, int threads)
{
    size_t memory_mib = grading->rubric->memory_mib;
    /* The grader watches the resident size. This is the backstop, for when it is slow to look. */
    size_t address_bytes = (2 * memory_mib << 20) + SPARE_THREADS * THREAD_ADDRESS_BYTES +
                           (size_t)threads * TEAM_ADDRESS_BYTES;
    return (struct sandbox_spec){
        .sandbox = &grading->grade->grader->sandbox,
        .role = SANDBOX_SUBMISSION,
        .argv = programs[variant],
        .folder = grading->folder.text,
        .compiler = grading->compiler.text,
        .timeout = grading->rubric->timeout,
        .address_bytes = variant == VARIANT_FAST ? address_bytes : 0,
        .memory_mib = memory_mib,
        .most_threads = threads + SPARE_THREADS,
    };
}

/* The student's own name for the file, unless the compiler could take it for something else. */
static const char *name_in_folder(const struct grading *grading)
{
    const char *name = basename(grading->grade->path);
    if (isalnum((unsigned char)*name) && strncmp(name, "lode-", strlen("lode-")) != 0)
        return name;
    return grading->is_cxx ? "submission.cpp" : "submission.c";
}

static bool put_file(struct grading *grading, const char *name, const char *text, size_t length)
{
    struct path path = path_join(grading->folder.text, name);
    return file_write(path.text, text, length, 0644, &grading->error);
}

static bool put_sources(struct grading *grading)
{
    const char *signature = grading->rubric->assignment->signature;
    char declaration[512] = "", control[512] = "";
    /*
     * Declaring the function makes a wrong signature a compile error. That needs its types, and to
     * include their headers would come before the student's own feature macros.
     */
    APPEND_TEXT(declaration,
                "typedef __INT64_TYPE__ int64_t;\ntypedef __INT32_TYPE__ int32_t;\n"
                "typedef __UINT8_TYPE__ uint8_t;\ntypedef __SIZE_TYPE__ size_t;\n%s;\n",
                signature);
    APPEND_TEXT(control, "#include <stddef.h>\n#include <stdint.h>\n%s\n%s\n{\n    return 0;\n}\n",
                grading->is_cxx ? "extern \"C\"" : "", signature);
    const struct contents *source = &grading->grade->source;
    return put_file(grading, "lode-harness.c", harness_source, strlen(harness_source)) &&
           put_file(grading, "lode-signature.h", declaration, strlen(declaration)) &&
           put_file(grading, "lode-control", control, strlen(control)) &&
           put_file(grading, name_in_folder(grading), source->text, source->length);
}

/* Sets a failure if the compiler ran and failed. `first_line` is of what it printed. */
static bool run_compiler(struct grading *grading, const struct word_list *argv,
                         struct failure *failure, struct error *first_line)
{
    struct sandbox_spec spec = {
        .sandbox = &grading->grade->grader->sandbox,
        .role = SANDBOX_COMPILER,
        .argv = argv->words,
        .folder = grading->folder.text,
        .compiler = grading->compiler.text,
        .timeout = COMPILE_SECONDS,
        .address_bytes = COMPILER_BYTES,
        .most_threads = COMPILER_TASKS,
    };
    struct process_result result;
    if (argv->pool->failed)
        return FAIL(&grading->error, "out of memory");
    if (!sandbox_run(&spec, &result, &grading->error))
        return false;
    const char *said = result.output.text;
    error_set(first_line, "%.*s", (int)strcspn(said, "\n"), said);
    if (!process_succeeded(result.status)) {
        failure_set(failure, FAULT_COMPILE, "It does not compile. The compiler %s:",
                    result.status.end == PROCESS_EXITED ? "says"
                                                        : process_describe(result.status).text);
        failure_quote(failure, said, MOST_LINES);
    }
    process_result_free(&result);
    return !failure->fault;
}

/* Runs the compiler without the submission, so that any failure is the grader's. */
static bool run_own_step(struct grading *grading, const char *arguments, struct error *first_line)
{
    struct word_list argv = {&grading->grade->pool, {grading->compiler.text}, 1};
    words_split(&argv, arguments);
    struct failure failure = {0};
    bool compiled = run_compiler(grading, &argv, &failure, first_line);
    return failure.fault ? FAIL(&grading->error, "%s cannot build even a correct submission: %s",
                                grading->compiler.text, first_line->text)
                         : compiled;
}

static bool compile_harness(struct grading *grading)
{
    const struct rubric *rubric = grading->rubric;
    struct error said;
    if (!run_own_step(grading, "--version", &said))
        return false;
    APPEND_TEXT(grading->grade->compiler, "%s", said.text);
    const char *arguments =
        pool_text(&grading->grade->pool,
                  "-D_GNU_SOURCE -g -fPIC -fopenmp -x c -c lode-harness.c "
                  "-DHARNESS_FORM=%d -DHARNESS_ROWS=%zu -DHARNESS_COLS=%zu",
                  rubric->assignment->form, rubric->sizes[0].rows, rubric->sizes[0].cols);
    return run_own_step(grading, arguments, &said);
}

static bool compile(struct grading *grading, enum variant variant, const char *source,
                    struct failure *failure)
{
#define STUDENT_FLAGS(name, bits, flags, student_flags, test) student_flags,
    static const char *const isa_flags[] = {"", FOR_EACH_VECTOR_ISA(STUDENT_FLAGS)};
    struct word_list argv = {&grading->grade->pool, {grading->compiler.text}, 1};
    /* The submission may keep a main() of its own, for testing. */
    words_split(&argv, "-g -fopenmp -Dmain=submission_main");
    words_split(&argv, isa_flags[grading->rubric->isa]);
    if (!grading->is_cxx)
        words_split(&argv, "-include lode-signature.h -Werror=implicit-function-declaration");
    struct path home;
    if (realpath(path_folder(grading->grade->path).text, home.text))
        WORDS_ADD(&argv, pool_text(argv.pool, "-fdebug-prefix-map=%s=%s", grading->folder.text,
                                   home.text));
    WORDS_ADD(&argv, grading->is_cxx ? "-xc++" : "-xc", source, "-xnone", "lode-harness.o", "-lm",
              "-o", programs[variant][0]);
    words_split(&argv, grading->rubric->flags);
    if (variant == VARIANT_SANITIZED)
        words_split(&argv, "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all "
                           "-fno-omit-frame-pointer");
    struct error said;
    return run_compiler(grading, &argv, failure, &said);
}

/* Compiles a program and starts it once, to see whether it gets as far as its first call. */
static bool make_program(struct grading *grading, enum variant variant, const char *source,
                         struct failure *failure)
{
    struct arena arena;
    if (!compile(grading, variant, source, failure) ||
        !arena_open(&arena, grading->rubric->workload.type, 1, &grading->error))
        return false;
    struct child child;
    bool started = child_start(&child, build_spec(grading, variant, 1), &arena);
    child_end(&child);
    arena_close(&arena);
    *failure = child.failure;
    return failure->fault == FAULT_GRADER ? FAIL(&grading->error, "%s", failure->text) : started;
}

/* Before a student is blamed, a file that is known to be sound must get through the same steps. */
static void check_control(struct grading *grading, enum variant variant)
{
    struct failure failure = {0};
    if (make_program(grading, variant, "lode-control", &failure) || *grading->error.text)
        return;
    const char *quoted = strstr(failure.text, "\n    ");
    const char *cause = quoted ? quoted + strlen("\n    ") : failure.text;
    error_set(&grading->error, "%s cannot make even a correct submission run%s: %.*s",
              grading->compiler.text, variant == VARIANT_SANITIZED ? " with sanitizers" : "",
              (int)strcspn(cause, "\n"), cause);
}

static bool keep_program(struct grading *grading, enum variant variant)
{
    enum { MAX_PROGRAM_BYTES = 64 << 20 };
    struct path from = path_join(grading->folder.text, programs[variant][0]);
    struct path to = path_join(grading->grade->keep, grading->rubric->workload.problem->name);
    APPEND_TEXT(to.text, "%s", variant == VARIANT_FAST ? "" : "-sanitized");
    if (!is_regular_file(from.text))
        return true; /* without bubblewrap, the submission may have removed or replaced it */
    struct contents program;
    bool kept = contents_read(from.text, MAX_PROGRAM_BYTES, &program, &grading->error) &&
                file_write(to.text, program.text, program.length, 0755, &grading->error);
    free(program.text);
    return kept;
}

static bool build_variant(struct grading *grading, enum variant variant)
{
    struct failure *failure = &grading->grade->build;
    bool made = make_program(grading, variant, name_in_folder(grading), failure);
    if (*grading->error.text)
        return false;
    if (grading->grade->keep && failure->fault != FAULT_COMPILE && !keep_program(grading, variant))
        return false;
    if (failure->fault == FAULT_MISSING)
        failure_set(failure, FAULT_MISSING, "The file does not define this function:\n    %s%s",
                    grading->is_cxx ? "extern \"C\" " : "", grading->rubric->assignment->signature);
    else if (!made)
        check_control(grading, variant);
    return made;
}

bool build_submission(struct grading *grading)
{
    const struct grader *grader = grading->grade->grader;
    grading->is_cxx = is_cxx_name(grading->grade->path);
    const char *compiler = grading->is_cxx ? grader->cxx_compiler : grader->c_compiler;
    if (!find_program(compiler, &grading->compiler))
        return FAIL(&grading->error, "cannot find the compiler %s: install it, or name one with %s",
                    compiler, grading->is_cxx ? "--cxx" : "--cc");
    return sandbox_make_folder(&grading->folder, &grading->error) && put_sources(grading) &&
           compile_harness(grading) && build_variant(grading, VARIANT_FAST) &&
           build_variant(grading, VARIANT_SANITIZED);
}
