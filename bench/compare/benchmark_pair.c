/*
 * Comparing two Google Benchmark programs of any project.
 *
 * Such a program cannot wait between slices, so a sample is two short runs of one benchmark, back
 * to back on the same core in random order. Each run is a few brief repetitions, of which the
 * fastest counts, since noise only adds time. It writes its results to a file in memory, out of the
 * way of whatever the program prints.
 */
#include "cores.h"
#include "pairs.h"
#include "process.h"
#include "sampling.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const double DEFAULT_TIMEOUT = 60;

/* Past this an iteration averages out brief noise by itself, and repeating it wastes the budget. */
static const double LONG_ITERATION_SECONDS = 0.01;

enum { OUTPUT_LIMIT = 64 << 20 };

struct benchmark_pair {
    const struct gate *gate;
    char *const *programs;
    struct placement plan;
};

/* A flag that selects exactly this benchmark, from malloc. */
static char *filter_flag(const char *name)
{
    static const char prefix[] = "--benchmark_filter=^";
    char *flag = malloc(sizeof prefix + 2 * strlen(name) + 1);
    if (!flag)
        return NULL;
    char *next = stpcpy(flag, prefix);
    for (; *name; name++) {
        if (strchr(".[\\()*+?{|^$", *name))
            *next++ = '\\';
        *next++ = *name;
    }
    stpcpy(next, "$");
    return flag;
}

/* Google Benchmark's suffixes for a benchmark that runs threads, or is timed as though it may. */
static bool may_use_threads(const char *name)
{
    const char *threads = strstr(name, "/threads:");
    if (threads && strtol(strchr(threads, ':') + 1, NULL, 10) > 1)
        return true;
    return strstr(name, "/real_time") || strstr(name, "/process_time") ||
           strstr(name, "/manual_time");
}

/* The last line that is not empty. It trims the text. */
static const char *last_line(struct contents *captured)
{
    while (captured->length && captured->text[captured->length - 1] == '\n')
        captured->text[--captured->length] = '\0';
    const char *end = strrchr(captured->text, '\n');
    return end ? end + 1 : captured->text;
}

static void read_time(int results, const char *name, struct attempt *attempt, double *seconds)
{
    struct result_file file;
    attempt->end = ATTEMPT_ERRORED;
    /* With no such benchmark, the program leaves the file empty. */
    if (lseek(results, 0, SEEK_END) == 0) {
        attempt->end = ATTEMPT_ABSENT;
        error_set(&attempt->why, "listed, but it reported no time");
    } else if (lseek(results, 0, SEEK_SET) == 0 &&
               result_file_read("its results", results, &file, &attempt->why)) {
        struct result_case *result = result_file_find(&file, name);
        *attempt = result_attempt(result);
        if (attempt->end == ATTEMPT_TIMED)
            *seconds = result->count ? stats_quantile(result->times, result->count, 0)
                                     : result_seconds(result);
        result_file_free(&file);
    }
}

static bool run_benchmark(const struct benchmark_pair *pair, const struct gate_case *item,
                          const char *filter, int results, size_t round, enum side side,
                          struct process_result *run, struct error *error)
{
    bool once = item->seconds[BASE] > LONG_ITERATION_SECONDS;
    /* A bare number of seconds is the one form of min_time that every release takes. */
    const char *const argv[] = {pair->programs[side],
                                filter,
                                "--benchmark_min_time=0.0005",
                                once ? "--benchmark_repetitions=1" : "--benchmark_repetitions=7",
                                "--benchmark_out=/dev/fd/3",
                                "--benchmark_out_format=json",
                                NULL};
    bool threaded = may_use_threads(item->name);
    struct process_spec spec = {
        .argv = argv,
        .errors = STREAM_PIPE,
        .shared = &results,
        .shared_count = 1,
        .cpus = threaded ? pair->plan.cpus : cores_for_round(&pair->plan, round),
        .cpu_count = threaded ? (size_t)pair->plan.count : 1,
    };
    double timeout = pair->gate->options.timeout;
    return process_run(&spec, timeout > 0 ? timeout : DEFAULT_TIMEOUT, OUTPUT_LIMIT, run, error);
}

static bool time_side(const struct benchmark_pair *pair, const struct gate_case *item, size_t round,
                      enum side side, struct sample *sample, struct error *error)
{
    int results = memfd_create("results", MFD_CLOEXEC);
    if (results < 0)
        return FAIL(error, "cannot make a file in memory: %s", strerror(errno));
    char *filter = filter_flag(item->name);
    struct process_result run = {0};
    bool good = filter ? run_benchmark(pair, item, filter, results, round, side, &run, error)
                       : FAIL(error, "out of memory");
    struct attempt *attempt = &sample->attempts[side];
    if (good && process_succeeded(run.status)) {
        read_time(results, item->name, attempt, &sample->seconds[side]);
    } else if (good) {
        const char *words =
            run.status.end == PROCESS_TIMED_OUT ? "see --timeout" : last_line(&run.errors);
        attempt->end = ATTEMPT_ERRORED;
        error_set(&attempt->why, "the program %s%s%s", process_describe(run.status).text,
                  *words ? ": " : "", words);
    }
    process_result_free(&run);
    free(filter);
    close(results);
    return good;
}

static bool take_sample(void *context, size_t round, size_t index, struct sample *sample,
                        struct error *error)
{
    const struct benchmark_pair *pair = context;
    const struct gate_case *item = &pair->gate->cases[index];
    enum side first = random_side();
    if (!time_side(pair, item, round, first, sample, error) ||
        !time_side(pair, item, round, other_side(first), sample, error))
        return false;
    if (sample->seconds[BASE] > 0 && sample->seconds[NEW] > 0)
        sample->change = log(sample->seconds[NEW] / sample->seconds[BASE]);
    return true;
}

/* Whether a whole line of `listing` equals `name`. */
static bool lists(const char *listing, const char *name)
{
    size_t length = strlen(name);
    for (const char *at = listing; (at = strstr(at, name)); at++) {
        if ((at == listing || at[-1] == '\n') && (at[length] == '\n' || !at[length]))
            return true;
    }
    return false;
}

static bool has_case(const struct gate *gate, const char *name)
{
    for (size_t i = 0; i < gate->count; i++) {
        if (strcmp(gate->cases[i].name, name) == 0)
            return true;
    }
    return false;
}

static bool add_listed(struct gate *gate, char *const listings[SIDES], enum side side,
                       struct error *error)
{
    char *names = strdup(listings[side]);
    bool good = names || FAIL(error, "out of memory");
    for (char *rest = names, *name; good && (name = strsep(&rest, "\n"));) {
        if (!*name || !gate_selects(gate, name) || has_case(gate, name))
            continue;
        struct gate_case *item = gate_add(gate, name, error);
        struct attempt attempts[SIDES] = {0};
        if (!lists(listings[other_side(side)], name))
            attempts[other_side(side)].end = ATTEMPT_ABSENT;
        good = item != NULL;
        if (good)
            case_accept(item, attempts);
    }
    free(names);
    return good;
}

/* A benchmark that only NEW has cannot be compared, but it can fail, so it runs once. */
static bool try_new_cases(const struct benchmark_pair *pair, struct gate *gate, struct error *error)
{
    for (size_t i = 0; i < gate->count; i++) {
        struct gate_case *item = &gate->cases[i];
        if (item->finding.verdict != VERDICT_NEW)
            continue;
        struct sample sample = {.attempts[BASE].end = ATTEMPT_ABSENT};
        if (!time_side(pair, item, 0, NEW, &sample, error))
            return false;
        case_accept(item, sample.attempts);
    }
    return true;
}

bool compare_benchmark_programs(struct gate *gate, char *const programs[SIDES],
                                char *const listings[SIDES], struct error *error)
{
    struct benchmark_pair pair = {.gate = gate, .programs = programs};
    return cores_plan(&pair.plan, error) && add_listed(gate, listings, BASE, error) &&
           add_listed(gate, listings, NEW, error) && try_new_cases(&pair, gate, error) &&
           sample_until_decided(gate, take_sample, &pair, error);
}
