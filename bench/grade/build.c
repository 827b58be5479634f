#include "build.h"

#include "word_list.h"
#include "words.h"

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

static const char *const signatures[] = {
    [LODE_GOLD] = "int64_t gold(const uint8_t *cells, size_t rows, size_t cols)",
    [LODE_FISHING] = "int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)",
    [LODE_STARRY] = "int64_t starry(const char *board, size_t rows, size_t cols)",
};

static bool is_cxx_name(const char *name)
{
    static const char *const endings[] = {".cpp", ".cc", ".cxx", ".c++", ".C"};
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < sizeof endings / sizeof *endings; i++) {
        if (strcmp(ending, endings[i]) == 0)
            return true;
    }
    return false;
}

bool is_source_name(const char *name)
{
    const char *ending = strrchr(name, '.');
    return is_cxx_name(name) || (ending && strcmp(ending, ".c") == 0);
}

/* The student's own name for the file, unless the compiler could take it for something else. */
static const char *name_in_folder(const struct build *build)
{
    const char *name = path_name(build->submission->path);
    if (isalnum((unsigned char)*name) && strncmp(name, "lode-", strlen("lode-")) != 0)
        return name;
    return build->is_cxx ? "submission.cpp" : "submission.c";
}

static bool put_file(const struct build *build, const char *name, const char *text, size_t length,
                     struct error *error)
{
    struct path path = path_join(build->folder.text, name);
    return file_write(path.text, text, length, 0644, error);
}

static bool put_sources(const struct build *build, struct error *error)
{
    const char *signature = signatures[build->grader->rubric.problem->id];
    /*
     * Declaring the function makes a wrong signature a compile error. That needs its types, and to
     * include their headers would come before the student's own feature macros.
     */
    char declaration[512];
    snprintf(declaration, sizeof declaration,
             "typedef __INT64_TYPE__ int64_t;\ntypedef __INT32_TYPE__ int32_t;\n"
             "typedef __UINT8_TYPE__ uint8_t;\ntypedef __SIZE_TYPE__ size_t;\n%s;\n",
             signature);
    char control[512];
    snprintf(control, sizeof control,
             "#include <stddef.h>\n#include <stdint.h>\n%s\n%s\n{\n    return 0;\n}\n",
             build->is_cxx ? "extern \"C\"" : "", signature);
    const struct contents *source = &build->submission->source;
    return put_file(build, "lode-harness.c", harness_source, strlen(harness_source), error) &&
           put_file(build, "lode-signature.h", declaration, strlen(declaration), error) &&
           put_file(build, "lode-control", control, strlen(control), error) &&
           put_file(build, name_in_folder(build), source->text, source->length, error);
}

/* Sets a failure if the compiler ran and failed. `first_line` is of what it printed. */
static bool run_compiler(const struct build *build, const struct word_list *argv,
                         struct failure *failure, struct error *first_line, struct error *error)
{
    struct job job = {
        .kind = JOB_COMPILER,
        .argv = argv->words,
        .folder = build->folder.text,
        .compiler = build->compiler.text,
        .address_bytes = COMPILER_BYTES,
        .most_threads = COMPILER_TASKS,
    };
    struct process_result result;
    if (!sandbox_run(&build->grader->sandbox, &job, COMPILE_SECONDS, &result, error))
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
    return true;
}

/* Runs a step that does not involve the submission, so that any failure is the grader's. */
static bool run_own_step(const struct build *build, const struct word_list *argv,
                         struct error *first_line, struct error *error)
{
    struct failure failure = {0};
    return run_compiler(build, argv, &failure, first_line, error) &&
           (!failure.fault || FAIL(error, "%s cannot build even a correct submission: %s",
                                   build->compiler.text, first_line->text));
}

static bool compile_harness(const struct build *build, struct grade *grade, struct error *error)
{
    const struct rubric *rubric = &build->grader->rubric;
    struct error said;
    struct word_list version = {0};
    words_add(&version, "%s", build->compiler.text);
    words_add(&version, "--version");
    if (!run_own_step(build, &version, &said, error))
        return false;
    snprintf(grade->compiler, sizeof grade->compiler, "%.127s", said.text);

    struct word_list argv = {0};
    words_add(&argv, "%s", build->compiler.text);
    words_split(&argv, "-D_GNU_SOURCE -g -fPIC -fopenmp -x c -c lode-harness.c");
    words_add(&argv, "-DHARNESS_FORM=%d", rubric->problem->id);
    words_add(&argv, "-DHARNESS_ROWS=%zu", rubric->sizes[0].rows);
    words_add(&argv, "-DHARNESS_COLS=%zu", rubric->sizes[0].cols);
    return run_own_step(build, &argv, &said, error);
}

static void add_command(struct word_list *argv, const struct build *build, enum variant variant,
                        const char *source)
{
#define STUDENT_FLAGS(name, bits, flags, student_flags, test) student_flags,
    static const char *const isa_flags[] = {"", FOR_EACH_VECTOR_ISA(STUDENT_FLAGS)};
    const struct rubric *rubric = &build->grader->rubric;
    words_add(argv, "%s", build->compiler.text);
    /* The submission may keep a main() of its own, for testing. */
    words_split(argv, "-g -fopenmp -Dmain=submission_main");
    words_split(argv, isa_flags[rubric->isa]);
    if (!build->is_cxx)
        words_split(argv, "-include lode-signature.h -Werror=implicit-function-declaration");
    struct path folder = path_folder(build->submission->path);
    struct path home;
    if (realpath(folder.text, home.text))
        words_add(argv, "-fdebug-prefix-map=%s=%s", build->folder.text, home.text);

    words_add(argv, "-x%s", build->is_cxx ? "c++" : "c");
    words_add(argv, "%s", source);
    words_split(argv, "-xnone lode-harness.o -lm -o");
    words_add(argv, "%s", programs[variant][0]);
    words_split(argv, rubric->flags);
    if (variant == VARIANT_SANITIZED)
        words_split(argv, "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all "
                          "-fno-omit-frame-pointer");
}

/* Starts a program once, to see whether it gets as far as its first call. */
static bool try_start(const struct build *build, enum variant variant, struct failure *failure,
                      struct error *error)
{
    const struct grader *grader = build->grader;
    struct arena arena;
    if (!arena_open(&arena, grader->rubric.problem, 1, error))
        return false;
    struct contestant contestant;
    if (!contestant_start(&contestant, &grader->sandbox, build_job(build, variant, 1), &arena,
                          grader->rubric.timeout))
        *failure = contestant.failure;
    contestant_end(&contestant);
    arena_close(&arena);
    return failure->fault != FAULT_GRADER || FAIL(error, "%s", failure->text);
}

static bool make_program(const struct build *build, enum variant variant, const char *source,
                         struct failure *failure, struct error *error)
{
    struct word_list argv = {0};
    add_command(&argv, build, variant, source);
    struct error said;
    return run_compiler(build, &argv, failure, &said, error) &&
           (failure->fault || try_start(build, variant, failure, error));
}

/* Before a student is blamed, a file that is known to be sound must get through the same steps. */
static bool check_control(const struct build *build, enum variant variant, struct error *error)
{
    struct failure failure = {0};
    if (!make_program(build, variant, "lode-control", &failure, error))
        return false;
    const char *quoted = strstr(failure.text, "\n    ");
    const char *cause = quoted ? quoted + strlen("\n    ") : failure.text;
    return !failure.fault ||
           FAIL(error, "%s cannot make even a correct submission run%s: %.*s", build->compiler.text,
                variant == VARIANT_SANITIZED ? " with sanitizers" : "", (int)strcspn(cause, "\n"),
                cause);
}

static bool keep_program(const struct build *build, enum variant variant, struct error *error)
{
    enum { MAX_PROGRAM_BYTES = 64 << 20 };
    char name[32];
    snprintf(name, sizeof name, "%s%s", build->grader->rubric.problem->name,
             variant == VARIANT_FAST ? "" : "-sanitized");
    struct path from = path_join(build->folder.text, programs[variant][0]);
    struct path to = path_join(build->submission->keep, name);
    if (!is_regular_file(from.text))
        return true; /* without bubblewrap, the submission may have removed or replaced it */
    struct contents program;
    bool kept = contents_read(from.text, MAX_PROGRAM_BYTES, &program, error) &&
                file_write(to.text, program.text, program.length, 0755, error);
    free(program.text);
    return kept;
}

static bool build_variant(const struct build *build, enum variant variant, struct failure *failure,
                          struct error *error)
{
    if (!make_program(build, variant, name_in_folder(build), failure, error))
        return false;
    if (build->submission->keep && failure->fault != FAULT_COMPILE &&
        !keep_program(build, variant, error))
        return false;
    if (failure->fault != FAULT_MISSING)
        return !failure->fault || check_control(build, variant, error);
    failure_set(failure, FAULT_MISSING, "The file does not define this function:\n    %s%s",
                build->is_cxx ? "extern \"C\" " : "",
                signatures[build->grader->rubric.problem->id]);
    return true;
}

bool build_submission(struct build *build, struct grade *grade, struct error *error)
{
    const struct grader *grader = build->grader;
    build->is_cxx = is_cxx_name(build->submission->path);
    const char *compiler = build->is_cxx ? grader->cxx_compiler : grader->c_compiler;
    if (!find_program(compiler, &build->compiler))
        return FAIL(error, "cannot find the compiler %s: install it, or name one with %s", compiler,
                    build->is_cxx ? "--cxx" : "--cc");
    return sandbox_make_folder(&build->folder, error) && put_sources(build, error) &&
           compile_harness(build, grade, error) &&
           build_variant(build, VARIANT_FAST, &grade->build, error) &&
           (grade->build.fault || build_variant(build, VARIANT_SANITIZED, &grade->build, error));
}

struct job build_job(const struct build *build, enum variant variant, int threads)
{
    size_t memory_mib = build->grader->rubric.memory_mib;
    /* The grader watches the resident size. This is the backstop, for when it is slow to look. */
    size_t address_bytes = (2 * memory_mib << 20) + SPARE_THREADS * THREAD_ADDRESS_BYTES +
                           (size_t)threads * TEAM_ADDRESS_BYTES;
    return (struct job){
        .kind = JOB_SUBMISSION,
        .argv = programs[variant],
        .folder = build->folder.text,
        .compiler = build->compiler.text,
        .address_bytes = variant == VARIANT_FAST ? address_bytes : 0,
        .memory_mib = memory_mib,
        .most_threads = threads + SPARE_THREADS,
    };
}

void build_remove(struct build *build)
{
    if (*build->folder.text)
        folder_remove(build->folder.text);
}
