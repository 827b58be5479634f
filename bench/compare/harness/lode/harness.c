/*
 * Comparing two lode programs.
 *
 * A shared machine changes speed all the time, and the closer two moments are, the more alike. So
 * both programs wait as workers and take turns on the same cores, in slices of one or two solves.
 * Slices are compared only within a quartet, whose order is random:
 *
 *     sample 0    start B and N    BNNB NBBN NBBN ...    end both
 *     sample 1    start N and B    NBBN BNNB NBBN ...    end both
 *
 * An interrupt only ever adds time, so a quartet compares the faster slice of each side. A process
 * also has luck of its own, in where its pages fall, and no number of slices averages that out. So
 * the quartets of one pair of workers make just one sample: the median of their changes.
 */
#include "harness/harness.h"

#include "affinity.h"
#include "clock.h"
#include "worker.h"
#include "worker_link.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const double SLICE_SECONDS = 50e-6;

/* About what it costs to start two workers and load a case, so neither wastes the other's time. */
static const double SAMPLE_SECONDS = 0.012;
enum { MOST_QUARTETS = 7, MOST_SOLVES = 100000, PROFILED_SLICES = 10 };

struct workers {
    const char *kernel;
    int inputs;                                  /* the file that holds them */
    struct worker_case cases[MOST_WORKER_CASES]; /* in the order of the gate's */
    struct worker_link links[SIDES];
};

/* Times one slice and checks its answers. False after setting the side's attempt. */
static bool time_slice(struct workers *workers, struct worker_case *item, enum side side,
                       struct paired_sample *sample)
{
    struct attempt *attempt = &sample->attempts[side];
    if (item->from_memory)
        worker_case_evict(item);
    struct slice slice;
    size_t solves = item->solves ? item->solves : 1;
    /* The other side has just had the caches and predictors. One untimed solve wins them back. */
    if (!link_run(&workers->links[side], !item->from_memory, solves, &slice, attempt))
        return false;
    sample->values[side] = slice.seconds;
    int64_t score = worker_case_accepts(item, slice.lowest) ? slice.highest : slice.lowest;
    if (worker_case_accepts(item, score))
        return true;
    attempt->end = ATTEMPT_WRONG;
    return FAIL(&attempt->why, "wrong answer: %" PRId64 " instead of %" PRId64, score,
                item->answer);
}

/* One slice of each side that has not failed. True if neither has. */
static bool time_pair(struct workers *workers, struct worker_case *item, enum side first,
                      struct paired_sample *sample)
{
    bool both = true;
    enum side order[] = {first, other_side(first)};
    for (int i = 0; i < SIDES; i++)
        both &= sample->attempts[order[i]].end == ATTEMPT_TIMED &&
                time_slice(workers, item, order[i], sample);
    return both;
}

/* Untimed: faults in the scratch memory, starts the threads, and the first time sizes the slice. */
static bool warm_up(struct workers *workers, struct worker_case *item, struct paired_sample *sample)
{
    bool both = time_pair(workers, item, random_side(), sample);
    if (both && item->solves)
        return true;
    /*
     * This runs even if a side has failed: BASE's dissent may have just corrected the answer that
     * NEW was held to.
     */
    if (!time_pair(workers, item, random_side(), sample))
        return false;
    double slower = fmax(sample->values[BASE], sample->values[NEW]);
    item->solves = item->from_memory ? 1 : (size_t)fmin(ceil(SLICE_SECONDS / slower), MOST_SOLVES);
    return true;
}

/* One pair in each order, since going second can help or hurt. It keeps each side's faster time. */
static bool time_quartet(struct workers *workers, struct worker_case *item,
                         struct paired_sample *sample)
{
    enum side first = random_side();
    if (!time_pair(workers, item, first, sample))
        return false;
    const double earlier[SIDES] = {sample->values[BASE], sample->values[NEW]};
    if (!time_pair(workers, item, other_side(first), sample))
        return false;
    for (int side = BASE; side < SIDES; side++)
        sample->values[side] = fmin(sample->values[side], earlier[side]);
    return true;
}

static void time_quartets(struct workers *workers, struct worker_case *item, double seconds,
                          struct paired_sample *sample)
{
    double changes[MOST_QUARTETS];
    double base_seconds[MOST_QUARTETS];
    size_t count = 0;
    double deadline = clock_seconds() + seconds;
    do {
        if (!time_quartet(workers, item, sample))
            return;
        changes[count] = log(sample->values[NEW] / sample->values[BASE]);
        base_seconds[count++] = sample->values[BASE];
    } while (count < MOST_QUARTETS && clock_seconds() < deadline);
    sample->values[BASE] = stats_median(base_seconds, count);
    sample->values[NEW] = sample->values[BASE] * exp(stats_median(changes, count));
}

static bool start_workers(struct pair *pair, struct error *error)
{
    struct workers *workers = pair->state;
    enum side side = random_side();
    struct worker_link *first = &workers->links[side], *second = &workers->links[other_side(side)];
    return executables_refresh(pair->programs, error) &&
           link_start(first, workers->inputs, &pair->plan, error) &&
           link_start(second, workers->inputs, &pair->plan, error) && link_greet(first, error) &&
           link_greet(second, error);
}

/* Returns the first of the case's CPUs. */
static int load_case(struct pair *pair, const struct case_group *group,
                     struct paired_sample *sample)
{
    struct workers *workers = pair->state;
    struct worker_case *item = &workers->cases[group->first];
    const int *cpus = item->all_threads ? pair->plan.cpus : pair_core(pair, group);
    for (int side = BASE; side < SIDES; side++)
        link_load(&workers->links[side], item, workers->kernel, cpus, (int)group->busy_cpus,
                  &sample->attempts[side]);
    /* A worker that does not know a request has lost nothing, so the case is skipped. */
    for (int side = BASE; side < SIDES; side++) {
        if (strstr(sample->attempts[side].why.text, WORKER_UNKNOWN))
            sample->attempts[other_side(side)] = sample->attempts[side];
    }
    return *cpus;
}

static void take_sample(struct pair *pair, const struct case_group *group, double seconds,
                        struct paired_sample *sample)
{
    struct workers *workers = pair->state;
    struct worker_case *item = &workers->cases[group->first];
    /* Waiting on the workers' core keeps it awake between slices. That only helps, and may fail. */
    struct saved_affinity saved = {0};
    affinity_pin(load_case(pair, group, sample), &saved);
    if (warm_up(workers, item, sample))
        time_quartets(workers, item, seconds, sample);
    affinity_restore(&saved);
}

static enum run_end run(struct pair *pair, struct case_group *group, struct run_length length,
                        struct paired_sample *sample, struct error *error)
{
    struct workers *workers = pair->state;
    bool good = start_workers(pair, error);
    if (good)
        take_sample(pair, group, length.seconds, sample);
    for (int side = BASE; side < SIDES; side++)
        sample->peaks[side] = (double)link_close(&workers->links[side]);
    return good ? RUN_SAMPLED : RUN_FAILED;
}

/* Both sides make the same solves, in slices that are long beside the signals between them. */
static bool profile(struct pair *pair, struct case_group *group, struct profiled_run *profiled,
                    struct error *error)
{
    struct workers *workers = pair->state;
    struct worker_case item = workers->cases[group->first];
    struct paired_sample sample = {0};
    item.solves *= item.from_memory ? 1 : PROFILED_SLICES;
    double deadline = clock_seconds() + profiled->length.seconds;
    bool good = start_workers(pair, error);
    if (good)
        load_case(pair, group, &sample);
    do {
        good = good && (time_pair(workers, &item, random_side(), &sample) ||
                        FAIL(error, "a worker failed while it was sampled"));
        profiled->work[BASE] += sample.values[BASE] * (double)(item.solves + !item.from_memory);
    } while (good && clock_seconds() < deadline);
    profiled->work[NEW] = profiled->work[BASE];
    for (int side = BASE; side < SIDES; side++) {
        profiled->pids[side] = workers->links[side].process.pid;
        link_close(&workers->links[side]);
    }
    return good;
}

static bool list(struct pair *pair, struct error *error)
{
    struct gate *gate = pair->gate;
    struct workers *workers = pair->state = calloc(1, sizeof *workers);
    if (!workers)
        return FAIL(error, "out of memory");
    workers->inputs = memfd_create("inputs", MFD_CLOEXEC);
    if (workers->inputs < 0)
        return FAIL(error, "cannot make a file in memory: %s", strerror(errno));
    workers->kernel = gate->options.kernel ? gate->options.kernel : "auto";
    if (!*workers->kernel || strpbrk(workers->kernel, " \n"))
        return FAIL(error, "--kernel takes one kernel's name");
    for (int side = BASE; side < SIDES; side++)
        workers->links[side] =
            (struct worker_link){.program = &pair->programs[side], .timeout = pair->timeout};
    if (!executables_prepare(pair->programs, NULL, NULL, error) ||
        !worker_cases_add(gate, workers->inputs, workers->cases, error))
        return false;
    double cores = fmin(usable_threads(), pair->plan.cores);
    for (size_t i = 0; i < gate->count; i++)
        POOL_APPEND(&gate->pool, pair->groups, pair->group_count,
                    (struct case_group){.first = i,
                                        .count = 1,
                                        .overhead = SAMPLE_SECONDS,
                                        .cost_factor = 1,
                                        .slice = SAMPLE_SECONDS,
                                        .busy_cpus = workers->cases[i].all_threads ? cores : 1});
    return true;
}

static void finish(struct pair *pair)
{
    struct workers *workers = pair->state;
    if (!workers)
        return;
    for (size_t i = 0; i < MOST_WORKER_CASES; i++)
        shared_input_unmap(&workers->cases[i].input);
    if (workers->inputs >= 0)
        close(workers->inputs);
    free(workers);
}

static enum recognition recognise(struct pair *pair, enum side side, struct error *why)
{
    struct executable *program = &pair->programs[side];
    if (!executable_probe(program, (const char *const[]){"worker", NULL}, NULL, why))
        return RECOGNITION_FAILED;
    bool greets =
        strncmp(program->answer.output.text, WORKER_GREETING " ", sizeof WORKER_GREETING) == 0;
    return greets ? RECOGNISED : NOT_RECOGNISED;
}

const struct harness lode_harness = {
    .name = "lode",
    .phrase = "a lode program",
    .takes = TAKES_KERNEL,
    .timeout = 10,
    .least_budget = 25,
    .recognise = recognise,
    .list = list,
    .run = run,
    .profile = profile,
    .finish = finish,
};
