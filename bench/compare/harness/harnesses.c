#include "harnesses.h"

#include "read.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

extern const struct harness google_harness, lode_harness, stored_harness;

/*
 * In the order in which a program is tried. lode refuses a request for a list at once, whereas a
 * benchmark program that ignores unknown arguments would answer `worker` by running all it has.
 */
static const struct harness *const harnesses[] = {&google_harness, &lode_harness};

static const struct {
    unsigned flag;
    const char *name;
} limited_options[] = {{TAKES_KERNEL, "--kernel"},
                       {TAKES_ARGUMENTS, "an argument after '--'"},
                       {TAKES_METRIC, "--metric"}};

/* By content, since result files can be marked executable. A pipe is not read here. */
static bool is_program(const char *path, const struct stat *file)
{
    return S_ISREG(file->st_mode) &&
           (file_starts_with(path, ELF_MAGIC) || file_starts_with(path, "#!"));
}

static const struct harness *identify_program(struct pair *pair, enum side side,
                                              struct error *error)
{
    if (!executable_open(&pair->programs[side], pair->gate, side, error))
        return NULL;
    /* The fastest kind of core that this process may use, a core each before any SMT sibling. */
    if (!pair->plan.count && !placement_plan(PIN_CORES, CORES_PERFORMANCE, &pair->plan)) {
        error_set(error, "cannot find out which CPUs this process may use");
        return NULL;
    }
    for (size_t i = 0; i < sizeof harnesses / sizeof(struct harness *); i++) {
        enum recognition recognition = harnesses[i]->recognise(pair, side, error);
        if (recognition != NOT_RECOGNISED)
            return recognition == RECOGNISED ? harnesses[i] : NULL;
    }
    error_set(error, "%s is neither lode nor a Google Benchmark program: %s",
              pair->gate->labels[side], error->text);
    return NULL;
}

static const struct harness *identify(struct pair *pair, enum side side, struct error *error)
{
    const char *path = pair->gate->options.paths[side];
    struct stat file;
    if (strcmp(path, "-") == 0)
        return &stored_harness;
    if (stat(path, &file) != 0)
        error_set(error, "cannot read %s: %s", path, strerror(errno));
    else if (S_ISDIR(file.st_mode))
        error_set(error, "%s is a folder, not a program or a result file", path);
    else
        return is_program(path, &file) ? identify_program(pair, side, error) : &stored_harness;
    return NULL;
}

static bool check_options(const struct gate_options *options, const struct harness *harness,
                          struct error *error)
{
    bool has_metric = strcmp(options->metric, NEED_TIMES) != 0 || options->more_is_better;
    unsigned given = (options->kernel ? TAKES_KERNEL : 0) | (has_metric ? TAKES_METRIC : 0) |
                     (options->arguments && *options->arguments ? TAKES_ARGUMENTS : 0);
    for (size_t i = 0; i < sizeof limited_options / sizeof *limited_options; i++) {
        if (given & ~harness->takes & limited_options[i].flag)
            return FAIL(error, "%s does not apply where each side is %s", limited_options[i].name,
                        harness->phrase);
    }
    return true;
}

bool pair_open(struct pair *pair, struct gate *gate, struct error *error)
{
    *pair = (struct pair){.gate = gate};
    const struct harness *base = identify(pair, BASE, error);
    const struct harness *new = base ? identify(pair, NEW, error) : NULL;
    if (!new)
        return false;
    if (base != new)
        return FAIL(error, "cannot compare %s, which is %s, with %s, which is %s",
                    gate->labels[BASE], base->phrase, gate->labels[NEW], new->phrase);
    if (!check_options(&gate->options, base, error) ||
        (base->run && !executables_prepare(pair->programs, error)))
        return false;
    pair->harness = base;
    pair->timeout = gate->options.timeout > 0 ? gate->options.timeout : base->timeout;
    gate->kind = base->name;
    return true;
}

void pair_close(struct pair *pair)
{
    if (pair->harness && pair->harness->finish)
        pair->harness->finish(pair);
    executable_close(&pair->programs[BASE]);
    executable_close(&pair->programs[NEW]);
}
