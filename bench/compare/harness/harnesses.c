#include "harnesses.h"

#include "read.h"
#include "words.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

extern const struct harness command_harness, google_harness, lode_harness, results_harness,
    stored_harness;

/*
 * In the order in which a program is tried. lode refuses a request for a list at once, whereas a
 * benchmark program that ignores unknown arguments would answer `worker` by running all it has.
 */
static const struct harness *const harnesses[] = {&google_harness, &lode_harness, &command_harness,
                                                  &results_harness};
enum { HARNESSES = sizeof harnesses / sizeof(struct harness *) };

/* `chosen` gets NULL if the options leave the choice to the programs. */
static bool choose(const struct gate_options *options, const struct harness **chosen,
                   struct error *error)
{
    const char *names[HARNESSES + 1] = {0};
    for (int i = 0; i < HARNESSES; i++)
        names[i] = harnesses[i]->name;
    int index = 0;
    if (options->harness && !parse_choice("--harness", options->harness, names, &index, error))
        return false;
    *chosen = options->harness ? harnesses[index] : options->cases ? &command_harness : NULL;
    return true;
}

/* By content, since result files can be marked executable. A pipe is not read here. */
static bool is_program(const char *path, const struct stat *file)
{
    return S_ISREG(file->st_mode) &&
           (file_starts_with(path, ELF_MAGIC) || file_starts_with(path, "#!"));
}

static const struct harness *identify_program(struct pair *pair, enum side side,
                                              const struct harness *chosen, struct error *error)
{
    if (!executable_open(&pair->programs[side], pair->gate, side, error))
        return NULL;
    /* The fastest kind of core that this process may use, a core each before any SMT sibling. */
    if (!pair->plan.count && !placement_plan(PIN_CORES, CORES_PERFORMANCE, &pair->plan)) {
        error_set(error, "cannot find out which CPUs this process may use");
        return NULL;
    }
    if (chosen && !chosen->recognise)
        return chosen;
    enum recognition recognition = NOT_RECOGNISED;
    error_set(error, "it does not answer as one");
    for (int i = 0; i < HARNESSES && recognition == NOT_RECOGNISED; i++) {
        if (harnesses[i]->recognise && (!chosen || chosen == harnesses[i]))
            recognition = harnesses[i]->recognise(pair, side, error);
        if (recognition == RECOGNISED)
            return harnesses[i];
    }
    if (recognition == NOT_RECOGNISED)
        error_set(error, "%s is %s%s: %.400s", pair->gate->labels[side],
                  chosen ? "not " : "neither lode nor ",
                  (chosen ? chosen : &google_harness)->phrase, error->text);
    error_set(error, "%s. " OTHER_HARNESSES, error->text);
    return NULL;
}

static const struct harness *identify(struct pair *pair, enum side side,
                                      const struct harness *chosen, struct error *error)
{
    const char *path = pair->gate->options.paths[side];
    struct stat file;
    if (!chosen && strcmp(path, "-") == 0)
        return &stored_harness;
    if (stat(path, &file) != 0)
        error_set(error, "cannot read %s: %s%s", path, strerror(errno),
                  chosen && !strchr(path, '/') ? " (PATH is not searched)" : "");
    else if (S_ISDIR(file.st_mode))
        error_set(error, "%s is a folder, not a program or a result file", path);
    else
        return chosen || is_program(path, &file) ? identify_program(pair, side, chosen, error)
                                                 : &stored_harness;
    return NULL;
}

static bool check_options(const struct gate_options *options, const struct harness *harness,
                          struct error *error)
{
    bool is_time = metric_is_time(options->metric.name);
    const struct {
        bool given;
        unsigned flag;
        const char *name;
    } limited[] = {
        {options->kernel != NULL, TAKES_KERNEL, "--kernel"},
        {options->arguments && *options->arguments, TAKES_ARGUMENTS, "an argument after '--'"},
        {strcmp(options->metric.name, NEED_TIMES) != 0, TAKES_CPU_TIME, "--metric"},
        {!is_time, TAKES_COUNTERS, "a counter as the --metric"},
        {is_time && options->metric.better == BETTER_MORE, TAKES_UNITS,
         "--more-is-better with a time"},
        {options->cases != NULL, TAKES_CASES, "--cases"},
        {options->same_output, TAKES_SAME_OUTPUT, "--same-output"},
    };
    for (size_t i = 0; i < sizeof limited / sizeof *limited; i++) {
        if (limited[i].given && !(harness->takes & limited[i].flag))
            return FAIL(error, "%s does not apply where each side is %s", limited[i].name,
                        harness->phrase);
    }
    return true;
}

bool harness_options_check(const struct gate_options *options, struct error *error)
{
    const struct harness *chosen = NULL;
    return choose(options, &chosen, error) && (!chosen || check_options(options, chosen, error));
}

bool pair_open(struct pair *pair, struct gate *gate, struct error *error)
{
    *pair = (struct pair){.gate = gate};
    const struct harness *chosen = NULL;
    const struct harness *base =
        choose(&gate->options, &chosen, error) ? identify(pair, BASE, chosen, error) : NULL;
    const struct harness *new = base ? identify(pair, NEW, chosen, error) : NULL;
    if (!new)
        return false;
    if (base != new)
        return FAIL(error, "cannot compare %s, which is %s, with %s, which is %s",
                    gate->labels[BASE], base->phrase, gate->labels[NEW], new->phrase);
    if (!check_options(&gate->options, base, error))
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
