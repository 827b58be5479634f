/* Finding out what BASE and NEW are, and running the comparison that fits them. */
#include "clock.h"
#include "pairs.h"
#include "printable.h"
#include "process.h"
#include "worker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const double DEFAULT_PROBE_TIMEOUT = 20;
enum { PROBE_OUTPUT_LIMIT = 16 << 20 };

static const char *const kind_phrases[] = {
    [KIND_LODE] = "a lode program",
    [KIND_BENCHMARK] = "a Google Benchmark program",
    [KIND_STORED] = "not a program",
};

struct subject {
    enum gate_kind kind;
    char *program; /* the path in a form that is not sought on PATH */
    char *listing; /* a Google Benchmark program's names, one a line */
};

/* By content, since result files can be marked executable. A pipe is not read here. */
static bool detect_program(const char *path, bool *is_program, struct error *error)
{
    *is_program = false;
    if (strcmp(path, "-") == 0)
        return true;
    struct stat file;
    if (stat(path, &file) != 0)
        return FAIL(error, "cannot read %s: %s", path, strerror(errno));
    if (S_ISDIR(file.st_mode))
        return FAIL(error, "%s is a folder, not a program or a result file", path);
    FILE *stream = S_ISREG(file.st_mode) ? fopen(path, "rb") : NULL;
    char start[4];
    if (stream) {
        *is_program = fread(start, 1, sizeof start, stream) == sizeof start &&
                      (memcmp(start, "\177ELF", 4) == 0 || memcmp(start, "#!", 2) == 0);
        fclose(stream);
    }
    return true;
}

static bool probe(const struct gate *gate, const char *program, const char *argument,
                  struct process_result *result, struct error *error)
{
    struct process_spec spec = {.argv = (const char *const[]){program, argument, NULL},
                                .output = STREAM_PIPE,
                                .errors = STREAM_PIPE};
    double timeout = gate->options.timeout > 0 ? gate->options.timeout : DEFAULT_PROBE_TIMEOUT;
    if (!process_run(&spec, timeout, PROBE_OUTPUT_LIMIT, result, error))
        return false;
    if (result->status.end == PROCESS_EXITED)
        return true;
    return FAIL(error, "'%s %s' %s", program, argument, process_describe(result->status).text);
}

static bool greets(const struct process_result *result)
{
    return strncmp(result->output.text, WORKER_GREETING " ", sizeof WORKER_GREETING) == 0;
}

/*
 * The request for a list comes first: lode refuses it at once, whereas a benchmark program that
 * ignores unknown arguments would answer `worker` by running everything that it has.
 */
static bool identify_program(const struct gate *gate, struct subject *subject, struct error *error)
{
    struct process_result list = {0};
    struct process_result worker = {0};
    bool good = probe(gate, subject->program, "--benchmark_list_tests=true", &list, error);
    if (good && process_succeeded(list.status) && list.output.length && !greets(&list)) {
        subject->kind = KIND_BENCHMARK;
        subject->listing = list.output.text;
        list.output.text = NULL;
    } else if (good) {
        subject->kind = KIND_LODE;
        good = probe(gate, subject->program, "worker", &worker, error);
        const char *words = list.errors.text;
        if (good && !greets(&worker))
            good = FAIL(error,
                        "%s is neither lode nor a Google Benchmark program: asked to list its "
                        "benchmarks, it %s%s%.*s",
                        subject->program,
                        process_succeeded(list.status) ? "listed none"
                                                       : process_describe(list.status).text,
                        *words ? ": " : "", (int)strcspn(words, "\n"), words);
    }
    process_result_free(&list);
    process_result_free(&worker);
    return good;
}

static bool identify(const struct gate *gate, enum side side, struct subject *subject,
                     struct error *error)
{
    const char *path = gate->options.paths[side];
    bool is_program = false;
    subject->kind = KIND_STORED;
    if (!detect_program(path, &is_program, error))
        return false;
    if (!is_program)
        return true;
    if (asprintf(&subject->program, "%s%s", strchr(path, '/') ? "" : "./", path) < 0) {
        subject->program = NULL;
        return FAIL(error, "out of memory");
    }
    return identify_program(gate, subject, error);
}

static bool compare_subjects(struct gate *gate, const struct subject *base,
                             const struct subject *new, struct error *error)
{
    if (base->kind != new->kind)
        return FAIL(error, "cannot compare %s, which is %s, with %s, which is %s",
                    gate->labels[BASE], kind_phrases[base->kind], gate->labels[NEW],
                    kind_phrases[new->kind]);
    gate->kind = base->kind;
    char *const programs[SIDES] = {base->program, new->program};
    if (gate->kind == KIND_LODE)
        return compare_lode_programs(gate, programs, error);
    if (gate->options.kernel)
        return FAIL(error, "--kernel applies only to two lode programs");
    if (gate->kind == KIND_STORED)
        return compare_result_files(gate, error);
    char *const listings[SIDES] = {base->listing, new->listing};
    return compare_benchmark_programs(gate, programs, listings, error);
}

/* A gate that compared nothing, and found nothing broken, must not read as a pass. */
static bool check_something_was_compared(const struct gate *gate, struct error *error)
{
    const struct gate_case *excuse = NULL;
    for (size_t i = 0; i < gate->count; i++) {
        const struct gate_case *item = &gate->cases[i];
        if (item->finding.verdict == VERDICT_MISSING || item->finding.verdict == VERDICT_NEW)
            continue;
        if (case_is_timed(item) || case_fails(item))
            return true;
        excuse = excuse ? excuse : item;
    }
    if (excuse)
        return FAIL(error, "no case could be compared (%s: %s)", excuse->label, excuse->note);
    return FAIL(error, "%s and %s have no case in common%s", gate->labels[BASE], gate->labels[NEW],
                gate->options.filter ? " that --filter selects" : "");
}

bool gate_run(struct gate *gate, const struct gate_options *options, struct error *error)
{
    struct subject subjects[SIDES] = {0};
    bool good = gate_open(gate, options, error) && identify(gate, BASE, &subjects[BASE], error) &&
                identify(gate, NEW, &subjects[NEW], error) &&
                compare_subjects(gate, &subjects[BASE], &subjects[NEW], error) &&
                check_something_was_compared(gate, error);
    gate->seconds = clock_seconds() - gate->started;
    for (int side = BASE; side < SIDES; side++) {
        free(subjects[side].program);
        free(subjects[side].listing);
    }
    if (!good)
        make_printable(error->text); /* it may quote a file or a program */
    return good;
}
