/* lode grade: turns the options into a grader, then grades one file or a class's folder. */
#include "commands.h"

#include "affinity.h"
#include "class/entry.h"
#include "class/unpack.h"
#include "feedback/outputs.h"
#include "grader.h"
#include "interrupt.h"
#include "overwrite.h"
#include "printable.h"
#include "write.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_rubric(const struct arguments *arguments, struct rubric *rubric,
                        struct error *error)
{
    const struct problem *problem = NULL;
    const char *path = option_value(arguments, "rubric");
    protect_input(path);
    if (!problem_parse("PROBLEM", arguments->operands[0], &problem, error))
        return false;
    if (!assignment_of(problem))
        return FAIL(error, "there is no assignment for %s", problem->name);
    *rubric = rubric_default(assignment_of(problem));

    bool read = !path || rubric_read(rubric, path, error);

    /* Each of these options overrides the rubric's key of the same name. */
    static const char *const options[] = {"--sweep", "--threads", "--isa", "--flags", "--timeout"};
    for (size_t i = 0; read && i < sizeof options / sizeof *options; i++) {
        const char *key = options[i] + strlen("--");
        const char *value = option_value(arguments, key);
        read = !value || rubric_set(rubric, options[i], key, value, error);
    }
    return read;
}

/* On Gradescope, root in a throw-away container runs the submission as another user. */
static bool choose_sandbox(const struct arguments *arguments, bool is_class,
                           struct settings *settings, struct error *error)
{
    struct error why_not;
    bool lacking = !option_value(arguments, "no-sandbox") &&
                   !sandbox_find_bubblewrap(&settings->sandbox, &why_not);
    bool has_secrets = settings->teacher.count || settings->teacher.cases.count;
    bool hides = (lacking || has_secrets) && sandbox_hide_files(&settings->sandbox);
    bool is_gradescope = option_value(arguments, "gradescope") && geteuid() == 0;
    if (lacking && (is_class || (!hides && !is_gradescope)))
        return FAIL(error, "%s; without it a submission %s, so %s needs --no-sandbox", why_not.text,
                    hides ? "is less confined" : "can read and change your files",
                    is_class ? "a folder" : "grading");
    if (lacking)
        print_diagnostic("lode: warning: %s; %s", why_not.text,
                         hides ? "Landlock hides your files instead"
                               : "the submission can read the files that are open to other users");
    if (has_secrets && !hides)
        print_diagnostic(
            "lode: warning: with neither bubblewrap nor Landlock, a submission can read "
            "the teacher's files unless root grades and they are closed to other users");
    return true;
}

static bool check_options(const struct arguments *arguments, bool is_class, struct error *error)
{
    bool has_case = option_value(arguments, "case");
    bool has_gradescope = option_value(arguments, "gradescope");
    const char *out = option_value(arguments, "out");
    const char *grades = is_class         ? "a folder"
                         : out            ? "--out"
                         : has_gradescope ? "--gradescope"
                                          : NULL;
    if (grades && option_value(arguments, "quick"))
        return FAIL(error, "--quick gives no grade, so it cannot go with %s", grades);
    if (option_value(arguments, "quick") && option_value(arguments, "assembly"))
        return FAIL(error, "--quick takes no profile, so it cannot go with --assembly");
    if (is_class && (has_case || has_gradescope))
        return FAIL(error, "--%s takes one file, not a folder", has_case ? "case" : "gradescope");
    return !has_case || (!out && !has_gradescope) ||
           FAIL(error, "--case gives no grade for --%s to write", out ? "out" : "gradescope");
}

static bool set_up(const struct arguments *arguments, bool is_class, struct settings *settings,
                   struct error *error)
{
    if (!read_rubric(arguments, &settings->rubric, error) ||
        !check_options(arguments, is_class, error))
        return false;
    const char *rubric = option_or(arguments, "rubric", "");
    if (!teacher_read(&settings->teacher, &settings->rubric, path_folder(rubric).text, error))
        return false;
    settings->shown_rubric = option_value(arguments, "gradescope") ? basename(rubric) : rubric;
    const char *only_case = option_value(arguments, "case");
    if (only_case && !case_set_add(&settings->only_cases, &settings->rubric, only_case, error))
        return FAIL(error, "--case: %s", error->text);
    settings->check_only = only_case || option_value(arguments, "check-only");
    settings->is_quick = option_value(arguments, "quick");
    settings->shows_assembly = option_value(arguments, "assembly");
    settings->keep = option_value(arguments, "keep");
    settings->c_compiler = option_or(arguments, "cc", "cc");
    settings->cxx_compiler = option_or(arguments, "cxx", "c++");
    if (!settings_prepare(settings, error) || !choose_sandbox(arguments, is_class, settings, error))
        return false;

    int threads = rubric_most_threads(&settings->rubric);
    if (!settings->check_only && threads > usable_threads() && settings->rubric.scaling.points > 0)
        return FAIL(
            error,
            "the rubric gives points for scaling to %d threads, and only %d can run at once here",
            threads, usable_threads());
    if (!settings->check_only && threads > usable_threads())
        fprintf(stderr,
                "lode: warning: only %d of %d threads can run at once here, so their "
                "times will not show a speed-up or repeat well\n",
                usable_threads(), threads);
    return true;
}

static bool is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static bool hand_back(const struct arguments *arguments, const struct grade *grade,
                      struct results *results, struct error *error)
{
    const char *out = option_value(arguments, "out");
    const char *gradescope = option_value(arguments, "gradescope");
    char *text = feedback_text(grade);
    if (!text)
        return FAIL(error, "out of memory");
    if (!is_standard_output(out) && !is_standard_output(gradescope))
        fputs(text, stdout);
    if (out)
        record_grade(results, grade);
    bool written = (!out || results_write(results, out, &(struct result_form){0}, error)) &&
                   (!gradescope || gradescope_write(gradescope, grade, text, error));
    free(text);
    return written;
}

static bool grade_file(const struct arguments *arguments, struct settings *settings,
                       struct grade *grade, struct error *error)
{
    struct results results;
    results_start(&results, "lode grade");
    bool done = check_teachers_solutions(settings, error) && grade_submission(grade, error) &&
                hand_back(arguments, grade, &results, error);
    results_free(&results);
    return done;
}

static bool claim_file_outputs(const struct arguments *arguments, const struct settings *settings,
                               struct error *error)
{
    static const struct file_kind kind =
        RESULT_FILES("lode grade", .name = "a result file of lode grade");
    return claim_output(option_value(arguments, "out"), &kind, error) &&
           (!settings->keep || claim_kept_files(settings, settings->keep, false, error));
}

/* Gradescope must find a file whatever happens, even if it kills the grader. */
static bool open_gradescope(const char *path, struct error *error)
{
    static const struct file_kind kind = {"Gradescope's results",
                                          "^[{]\n  \"score\": ", .holds = "\"leaderboard\""};
    return !path || is_standard_output(path) ||
           (claim_output(path, &kind, error) &&
            gradescope_write_excuse(path, "the grader was stopped before it finished", error));
}

/* An archive is searched as one in a class's folder is. */
static bool read_submission(struct grade *grade, struct error *error)
{
    const char *path = grade->path;
    if (!is_archive_name(path) || !is_regular_file(path))
        return grade_read(grade, HEADERS_BELOW, error);
    return entry_read(path, grade, error) &&
           (!grade->build.fault || FAIL(error, "%s: %s", path, grade->build.text));
}

static bool grade_source(const struct arguments *arguments, bool *correct, struct error *error)
{
    const char *path = arguments->operands[1], *gradescope = option_value(arguments, "gradescope");
    struct stat status;
    bool is_class = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    struct settings settings = {0};
    /* On Gradescope the file's folder is not one that the student has. */
    struct grade grade = {&settings, path, gradescope ? basename(path) : path,
                          .keep = option_value(arguments, "keep")};
    interrupt_catch();
    protect_input(path);
    protect_input(option_value(arguments, "case"));
    bool done = set_up(arguments, is_class, &settings, error) &&
                (is_class || read_submission(&grade, error));
    bool is_open = (!done || is_class || claim_file_outputs(arguments, &settings, error)) &&
                   open_gradescope(gradescope, error);
    if (is_class) {
        done =
            done && grade_class(&settings, path, option_or(arguments, "out", "-"), correct, error);
    } else {
        done = done && is_open && grade_file(arguments, &settings, &grade, error);
        *correct = done && !grade_fault(&grade);
    }
    struct error unused;
    if (!done && is_open && gradescope)
        gradescope_write_excuse(gradescope, error->text, &unused);
    grade_free(&grade);
    settings_free(&settings);
    return done;
}

/* How the grader starts a rung: `lode grade PROBLEM KERNEL --as-rung SWEEP`. */
static bool serve_rung(const struct arguments *arguments, struct error *error)
{
    struct rubric rubric;
    int sweep = 0;
    if (!read_rubric(arguments, &rubric, error) ||
        !option_choice(arguments, "--as-rung", sweep_names, &sweep, error))
        return false;
    rubric.workload.sweep = (lode_sweep)sweep;
    return ladder_serve(&rubric.workload, arguments->operands[1], error);
}

static enum exit_status run(const struct arguments *arguments, struct error *error)
{
    if (option_value(arguments, "as-rung"))
        return serve_rung(arguments, error) ? EXIT_GOOD : EXIT_CANNOT;

    bool correct = false;
    if (!grade_source(arguments, &correct, error))
        return EXIT_CANNOT;
    return correct ? EXIT_GOOD : EXIT_BAD_VERDICT;
}

static const struct option_spec options[] = {
    {"sweep", "right|down", "the way that Gold Mine's paths go (default right)", 0},
    {"rubric", "FILE", "the assignment's settings and points; options override it", 0},
    {"threads", "LIST", "thread counts to time, such as 1,2 (default 1)", 0},
    {"quick", NULL, "a first check and a rough time in a few seconds; not a grade", 0},
    {"assembly", NULL, "show the instructions of the hot loops", 0},
    {"check-only", NULL, "check the answers and time nothing", 0},
    {"case", "INPUT", "check one input: a file, rows such as '1 2/3 4', or PATTERN:SIZE:SEED", 0},
    {"out", "FILE", "results for lode report; for a folder, the class's CSV", 0},
    {"keep", "DIR", "keep the programs and failing inputs, for gdb and perf", 0},
    {"gradescope", "FILE", "write Gradescope's results.json, whatever happens", 0},
    {"timeout", "SECONDS", "the longest that one call may take (default 10)", 0},
    {"isa", "NAME", "auto (the default), generic, avx2 or avx512", 0},
    {"cc", "PROGRAM", "the C compiler (default cc)", 0},
    {"cxx", "PROGRAM", "the C++ compiler (default c++)", 0},
    {"flags", "WORDS", "the compiler's flags (default -O3)", 0},
    {"no-sandbox", NULL, "do without bubblewrap, so a submission may reach your files", 0},
    FORCE_OPTION,
    {"as-rung", "SWEEP", NULL, 0},
    {NULL, NULL, NULL, 0},
};

const struct command grade_command = {
    .name = "grade",
    .operands = "PROBLEM SOURCE",
    .least_operands = 2,
    .most_operands = 2,
    .summary = "build, check and time a student's kernel",
    .description =
        "Compiles one C or C++ file, checks it against guard pages and under sanitizers, and then\n"
        "times it beside the ladder's rungs. The status is 0 if it is correct, and 1 if not.\n"
        "A folder as SOURCE gives one CSV for the class; with --out, a run that stops can resume.\n"
        "The file defines one of these, with C linkage:\n"
        "\n"
        "  int64_t gold(const uint8_t *cells, size_t rows, size_t cols);\n"
        "  int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count);\n"
        "  int64_t starry(const char *board, size_t rows, size_t cols);\n",
    .examples = "  lode grade gold mine.c --sweep down\n"
                "  lode grade gold mine.c --sweep down --quick\n"
                "  lode grade fishing mine.cpp --threads 1,2 --out mine.json\n"
                "  lode grade gold submissions/ --rubric rubric.txt --out grades.csv\n",
    .options = options,
    .run = run,
};
