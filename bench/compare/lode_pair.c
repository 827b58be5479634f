/*
 * Comparing two lode programs.
 *
 * A shared machine changes speed all the time, and the closer two moments are, the more alike. So
 * both programs wait as workers and take turns on the same cores, in slices of one or two solves.
 * Slices are compared only within a quartet, whose order is random:
 *
 *     round 0    start B and N    case 0: BNNB NBBN NBBN ...    case 1: NBBN ...    end both
 *     round 1    start N and B    case 0: NBBN BNNB NBBN ...    ...
 *
 * An interrupt only ever adds time, so a quartet compares the faster slice of each side. A process
 * also has luck of its own, in where its pages fall, and no number of slices averages that out. So
 * a case's quartets in one round make just one sample: the median of their changes.
 */
#include "affinity.h"
#include "clock.h"
#include "pairs.h"
#include "sampling.h"
#include "worker.h"
#include "worker_link.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const double DEFAULT_TIMEOUT = 10;
static const double SLICE_SECONDS = 50e-6;

/* About what it costs to start two workers and load a case, so neither wastes the other's time. */
static const double SAMPLE_SECONDS = 0.012;
enum { MOST_QUARTETS = 7, MOST_SOLVES = 100000 };

struct lode_pair {
    const struct gate *gate;
    const char *kernel;
    int threads;                                 /* what "all" means here */
    int inputs;                                  /* the file that holds them */
    struct worker_case cases[MOST_WORKER_CASES]; /* in the order of the gate's */
    struct worker_link links[SIDES];
    size_t round; /* that the workers were started for */
};

/* Starts both afresh in a new round, or after one has crashed or hung. */
static bool have_workers(struct lode_pair *pair, size_t round, struct error *error)
{
    struct worker_link *first = &pair->links[random_side()];
    struct worker_link *second = first == &pair->links[BASE] ? first + 1 : first - 1;
    if (round == pair->round && first->process.pid && second->process.pid)
        return true;
    pair->round = round;
    link_close(first);
    link_close(second);
    return link_start(first, pair->inputs, &pair->gate->plan, error) &&
           link_start(second, pair->inputs, &pair->gate->plan, error) && link_greet(first, error) &&
           link_greet(second, error);
}

/* Times one slice and checks its answers. False after setting the side's attempt. */
static bool time_slice(struct lode_pair *pair, struct worker_case *item, enum side side,
                       struct paired_sample *sample)
{
    struct attempt *attempt = &sample->attempts[side];
    if (item->from_memory)
        worker_case_evict(item);
    struct slice slice;
    size_t solves = item->solves ? item->solves : 1;
    /* The other side has just had the caches and predictors. One untimed solve wins them back. */
    if (!link_run(&pair->links[side], !item->from_memory, solves, &slice, attempt))
        return false;
    sample->seconds[side] = slice.seconds;
    int64_t score = worker_case_accepts(item, slice.lowest) ? slice.highest : slice.lowest;
    if (worker_case_accepts(item, score))
        return true;
    attempt->end = ATTEMPT_WRONG;
    return FAIL(&attempt->why, "wrong answer: %" PRId64 " instead of %" PRId64, score,
                item->answer);
}

/* One slice of each side that has not failed. True if neither has. */
static bool time_pair(struct lode_pair *pair, struct worker_case *item, enum side first,
                      struct paired_sample *sample)
{
    bool both = true;
    enum side order[] = {first, other_side(first)};
    for (int i = 0; i < SIDES; i++)
        both &= sample->attempts[order[i]].end == ATTEMPT_TIMED &&
                time_slice(pair, item, order[i], sample);
    return both;
}

/* Untimed: faults in the scratch memory, starts the threads, and the first time sizes the slice. */
static bool warm_up(struct lode_pair *pair, struct worker_case *item, struct paired_sample *sample)
{
    bool both = time_pair(pair, item, random_side(), sample);
    if (both && item->solves)
        return true;
    /*
     * This runs even if a side has failed: BASE's dissent may have just corrected the answer that
     * NEW was held to.
     */
    if (!time_pair(pair, item, random_side(), sample))
        return false;
    double slower = fmax(sample->seconds[BASE], sample->seconds[NEW]);
    item->solves = item->from_memory ? 1 : (size_t)fmin(ceil(SLICE_SECONDS / slower), MOST_SOLVES);
    return true;
}

/* One pair in each order, since going second can help or hurt. It keeps each side's faster time. */
static bool time_quartet(struct lode_pair *pair, struct worker_case *item,
                         struct paired_sample *sample)
{
    enum side first = random_side();
    if (!time_pair(pair, item, first, sample))
        return false;
    const double earlier[SIDES] = {sample->seconds[BASE], sample->seconds[NEW]};
    if (!time_pair(pair, item, other_side(first), sample))
        return false;
    for (int side = BASE; side < SIDES; side++)
        sample->seconds[side] = fmin(sample->seconds[side], earlier[side]);
    return true;
}

static void time_quartets(struct lode_pair *pair, struct worker_case *item,
                          struct paired_sample *sample)
{
    double changes[MOST_QUARTETS];
    double base_seconds[MOST_QUARTETS];
    size_t count = 0;
    double deadline = clock_seconds() + SAMPLE_SECONDS;
    do {
        if (!time_quartet(pair, item, sample))
            return;
        changes[count] = log(sample->seconds[NEW] / sample->seconds[BASE]);
        base_seconds[count++] = sample->seconds[BASE];
    } while (count < MOST_QUARTETS && clock_seconds() < deadline);
    sample->change = stats_median(changes, count);
    sample->seconds[BASE] = stats_median(base_seconds, count);
}

static bool take_sample(void *context, size_t round, size_t index, struct paired_sample *sample,
                        struct error *error)
{
    struct lode_pair *pair = context;
    if (!have_workers(pair, round, error))
        return false;
    struct worker_case *item = &pair->cases[index];
    const int *cpus = item->all_threads ? pair->gate->plan.cpus : core_for_round(pair->gate, round);
    for (int side = BASE; side < SIDES; side++)
        link_load(&pair->links[side], item, pair->kernel, cpus,
                  item->all_threads ? pair->threads : 1, &sample->attempts[side]);
    /* A worker that does not know a request has lost nothing, so the case is skipped. */
    for (int side = BASE; side < SIDES; side++) {
        if (strstr(sample->attempts[side].why.text, WORKER_UNKNOWN))
            sample->attempts[other_side(side)] = sample->attempts[side];
    }

    /* Waiting on the workers' core keeps it awake between slices. That only helps, and may fail. */
    struct saved_affinity saved = {0};
    affinity_pin(*cpus, &saved);
    if (warm_up(pair, item, sample))
        time_quartets(pair, item, sample);
    affinity_restore(&saved);
    return true;
}

bool compare_lode_programs(struct gate *gate, struct error *error)
{
    struct lode_pair pair = {gate, .kernel = gate->options.kernel ? gate->options.kernel : "auto"};
    if (!*pair.kernel || strpbrk(pair.kernel, " \n"))
        return FAIL(error, "--kernel takes one kernel's name");
    pair.inputs = memfd_create("inputs", MFD_CLOEXEC);
    if (pair.inputs < 0)
        return FAIL(error, "cannot make a file in memory: %s", strerror(errno));
    pair.threads = (int)fmin(usable_threads(), gate->plan.cores);
    for (int side = BASE; side < SIDES; side++) {
        pair.links[side].program = gate->programs[side];
        pair.links[side].timeout = gate_timeout(gate, DEFAULT_TIMEOUT);
    }

    bool good = worker_cases_add(gate, pair.inputs, pair.cases, error) &&
                sample_until_decided(gate, take_sample, &pair, error);
    link_close(&pair.links[BASE]);
    link_close(&pair.links[NEW]);
    for (size_t i = 0; i < gate->count; i++)
        shared_input_unmap(&pair.cases[i].input);
    close(pair.inputs);
    return good;
}
