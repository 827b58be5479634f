/*
 * Comparing two Google Benchmark programs of any project.
 *
 * Such a program cannot wait between slices, so a sample is two short runs of one benchmark, back
 * to back on the same core in random order. Each run is a few brief repetitions, of which the
 * fastest counts, since noise only adds time. It writes its results to a file in memory, out of the
 * way of whatever the program prints.
 */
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

static void read_time(int results, const char *name, struct attempt *attempt, double *seconds)
{
    struct result_file file;
    attempt->end = ATTEMPT_ERRORED;
    /* With no such benchmark, the program leaves the file empty. */
    if (lseek(results, 0, SEEK_END) == 0) {
        *attempt = (struct attempt){ATTEMPT_ABSENT, {"listed, but it reported no time"}};
    } else if (lseek(results, 0, SEEK_SET) == 0 &&
               result_file_read_open("its results", results, NEED_TIMES, &file, &attempt->why)) {
        struct benchmark *found = wall_times_find(&file.times, name);
        *attempt = benchmark_attempt(found);
        if (attempt->end == ATTEMPT_TIMED)
            *seconds = found->count ? stats_quantile(found->times, found->count, 0)
                                    : benchmark_aggregate(found);
        result_file_free(&file);
    }
}

static bool time_side(const struct gate *gate, const struct gate_case *item, size_t round,
                      enum side side, struct paired_sample *sample, struct error *error)
{
    int results = memfd_create("results", MFD_CLOEXEC);
    if (results < 0)
        return FAIL(error, "cannot make a file in memory: %s", strerror(errno));
    char *filter = filter_flag(item->name);
    bool once = item->seconds[BASE] > LONG_ITERATION_SECONDS;
    /* A bare number of seconds is the one form of min_time that every release takes. */
    const char *const argv[] = {gate->programs[side],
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
        .cpus = threaded ? gate->plan.cpus : core_for_round(gate, round),
        .cpu_count = threaded ? (size_t)gate->plan.count : 1,
    };
    struct process_result run = {0};
    bool good =
        filter ? process_run(&spec, gate_timeout(gate, DEFAULT_TIMEOUT), OUTPUT_LIMIT, &run, error)
               : FAIL(error, "out of memory");
    struct attempt *attempt = &sample->attempts[side];
    if (good && process_succeeded(run.status)) {
        read_time(results, item->name, attempt, &sample->seconds[side]);
    } else if (good) {
        const char *words =
            run.status.end == PROCESS_TIMED_OUT ? "see --timeout" : contents_last_line(&run.errors);
        attempt->end = ATTEMPT_ERRORED;
        error_set(&attempt->why, "the program %s%s%s", process_describe(run.status).text,
                  *words ? ": " : "", words);
    }
    process_result_free(&run);
    free(filter);
    close(results);
    return good;
}

static bool take_sample(void *context, size_t round, size_t index, struct paired_sample *sample,
                        struct error *error)
{
    const struct gate *gate = context;
    enum side first = random_side();
    if (!time_side(gate, &gate->cases[index], round, first, sample, error) ||
        !time_side(gate, &gate->cases[index], round, other_side(first), sample, error))
        return false;
    if (sample->seconds[BASE] > 0 && sample->seconds[NEW] > 0)
        sample->change = log(sample->seconds[NEW] / sample->seconds[BASE]);
    return true;
}

/* Adds the names of one side's listing that are not yet cases. */
static void add_listed(struct gate *gate, enum side side)
{
    const char *listing = gate->listings[side];
    char *rest = pool_copy(&gate->pool, listing, strlen(listing) + 1);
    for (const char *name; (name = strsep(&rest, "\n"));) {
        bool is_new = *name;
        for (size_t i = 0; is_new && i < gate->count; i++)
            is_new = strcmp(gate->cases[i].name, name) != 0;
        if (!is_new)
            continue;
        struct attempt attempts[SIDES] = {0};
        if (!strstr(gate->listings[other_side(side)], pool_text(&gate->pool, "\n%s\n", name)))
            attempts[other_side(side)].end = ATTEMPT_ABSENT;
        gate_add(gate, name, attempts);
    }
}

bool compare_benchmark_programs(struct gate *gate, struct error *error)
{
    add_listed(gate, BASE);
    size_t in_base = gate->count;
    add_listed(gate, NEW);
    /* A benchmark that only NEW has cannot be compared, but it can fail, so it runs once. */
    for (size_t i = in_base; i < gate->count; i++) {
        struct paired_sample sample = {.attempts[BASE].end = ATTEMPT_ABSENT};
        if (!time_side(gate, &gate->cases[i], 0, NEW, &sample, error))
            return false;
        gate_accept(gate, &gate->cases[i], sample.attempts);
    }
    return sample_until_decided(gate, take_sample, gate, error);
}
