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
#include "cores.h"
#include "pairs.h"
#include "sampling.h"
#include "words.h"
#include "worker_link.h"
#include "workloads.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double DEFAULT_TIMEOUT = 10;
static const double SLICE_SECONDS = 50e-6;

/* About what it costs to start two workers and load a case, so neither wastes the other's time. */
static const double SAMPLE_SECONDS = 0.012;
enum { MOST_QUARTETS = 7, MOST_SOLVES = 100000 };

struct lode_pair {
    const char *kernel;
    struct placement plan;
    int threads; /* what "all" means here */
    struct workload_store store;
    struct worker_link links[SIDES];
    size_t round;                 /* that the workers were started for */
    size_t solves[MAX_WORKLOADS]; /* in a slice, for both sides alike; 0 until known */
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
    return link_start(first, pair->store.file, &pair->plan, error) &&
           link_start(second, pair->store.file, &pair->plan, error) && link_greet(first, error) &&
           link_greet(second, error);
}

static const int *cpus_for(const struct lode_pair *pair, const struct slice_case *workload)
{
    return workload->all_threads ? pair->plan.cpus : cores_for_round(&pair->plan, pair->round);
}

/* From malloc. */
static char *load_request(const struct lode_pair *pair, const struct prepared *prepared)
{
    char *request = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&request, &length);
    if (!stream)
        return NULL;
    const struct slice_case *workload = prepared->workload;
    const struct workload *input = workload->input;
    fprintf(stream, "load %s %s %s %s %zu %zu %zu %s", workload->name, input->problem->name,
            sweep_names[workload->sweep], type_names[input->type], input->rows, input->cols,
            prepared->offset, pair->kernel);
    const int *cpus = cpus_for(pair, workload);
    for (int i = 0; i < (workload->all_threads ? pair->threads : 1); i++)
        fprintf(stream, " %d", cpus[i]);
    fputc('\n', stream);
    if (fclose(stream) == 0)
        return request;
    free(request);
    return NULL;
}

/* Times one slice and checks its answers. False after setting the side's attempt. */
static bool time_slice(struct lode_pair *pair, size_t index, enum side side, struct sample *sample)
{
    struct prepared *prepared = &pair->store.prepared[index];
    struct attempt *attempt = &sample->attempts[side];
    bool cached = !prepared->workload->from_memory;
    if (!cached)
        prepared_evict(prepared);
    struct slice slice;
    size_t solves = pair->solves[index] ? pair->solves[index] : 1;
    /* The other side has just had the caches and predictors, and one untimed solve wins them back.
     */
    if (!link_run(&pair->links[side], cached, solves, &slice, attempt))
        return false;
    sample->seconds[side] = slice.seconds;
    int64_t score = prepared_accepts(prepared, slice.lowest) ? slice.highest : slice.lowest;
    if (prepared_accepts(prepared, score))
        return true;
    attempt->end = ATTEMPT_WRONG;
    return FAIL(&attempt->why, "wrong answer: %" PRId64 " instead of %" PRId64, score,
                prepared->answer);
}

/* One slice of each side that has not failed. True if neither has. */
static bool time_pair(struct lode_pair *pair, size_t index, enum side first, struct sample *sample)
{
    bool both = true;
    enum side order[] = {first, other_side(first)};
    for (int i = 0; i < SIDES; i++)
        both &= sample->attempts[order[i]].end == ATTEMPT_TIMED &&
                time_slice(pair, index, order[i], sample);
    return both;
}

/* Untimed: faults in the scratch memory, starts the threads, and the first time sizes the slice. */
static bool warm_up(struct lode_pair *pair, size_t index, struct sample *sample)
{
    bool both = time_pair(pair, index, random_side(), sample);
    if (both && pair->solves[index])
        return true;
    /*
     * This runs even if a side has failed: BASE's dissent may have just corrected the answer that
     * NEW was held to.
     */
    if (!time_pair(pair, index, random_side(), sample))
        return false;
    double slower = fmax(sample->seconds[BASE], sample->seconds[NEW]);
    bool once = pair->store.prepared[index].workload->from_memory;
    pair->solves[index] = once ? 1 : (size_t)fmin(ceil(SLICE_SECONDS / slower), MOST_SOLVES);
    return true;
}

/* One pair in each order, since going second can help or hurt. It keeps each side's faster time. */
static bool time_quartet(struct lode_pair *pair, size_t index, struct sample *sample)
{
    enum side first = random_side();
    if (!time_pair(pair, index, first, sample))
        return false;
    const double earlier[SIDES] = {sample->seconds[BASE], sample->seconds[NEW]};
    if (!time_pair(pair, index, other_side(first), sample))
        return false;
    for (int side = BASE; side < SIDES; side++)
        sample->seconds[side] = fmin(sample->seconds[side], earlier[side]);
    return true;
}

static void time_quartets(struct lode_pair *pair, size_t index, struct sample *sample)
{
    double changes[MOST_QUARTETS];
    double base_seconds[MOST_QUARTETS];
    size_t count = 0;
    double deadline = clock_seconds() + SAMPLE_SECONDS;
    do {
        if (!time_quartet(pair, index, sample))
            return;
        changes[count] = log(sample->seconds[NEW] / sample->seconds[BASE]);
        base_seconds[count++] = sample->seconds[BASE];
    } while (count < MOST_QUARTETS && clock_seconds() < deadline);
    sample->change = stats_median(changes, count);
    sample->seconds[BASE] = stats_median(base_seconds, count);
}

static bool take_sample(void *context, size_t round, size_t index, struct sample *sample,
                        struct error *error)
{
    struct lode_pair *pair = context;
    if (!have_workers(pair, round, error))
        return false;
    char *request = load_request(pair, &pair->store.prepared[index]);
    if (!request)
        return FAIL(error, "out of memory");
    for (int side = BASE; side < SIDES; side++)
        link_load(&pair->links[side], request, &sample->attempts[side]);
    free(request);

    /* Waiting on the workers' core keeps it awake between slices. It is only a help, and may fail.
     */
    struct saved_affinity saved = {0};
    affinity_pin(*cpus_for(pair, pair->store.prepared[index].workload), &saved);
    if (warm_up(pair, index, sample))
        time_quartets(pair, index, sample);
    affinity_restore(&saved);
    return true;
}

/* The gate's cases and the store's workloads come out in the same order. */
static bool add_cases(struct gate *gate, struct workload_store *store, struct error *error)
{
    for (size_t i = 0; i < workload_count; i++) {
        if (gate_selects(gate, workloads[i].name) &&
            (!gate_add(gate, workloads[i].name, error) ||
             !workload_store_add(store, &workloads[i], error)))
            return false;
    }
    return true;
}

bool compare_lode_programs(struct gate *gate, char *const programs[SIDES], struct error *error)
{
    struct lode_pair pair = {.kernel = gate->options.kernel ? gate->options.kernel : "auto"};
    if (!*pair.kernel || strpbrk(pair.kernel, " \n"))
        return FAIL(error, "--kernel takes one kernel's name");
    if (!cores_plan(&pair.plan, error) || !workload_store_open(&pair.store, error))
        return false;
    int usable = usable_threads();
    pair.threads = usable < pair.plan.cores ? usable : pair.plan.cores;
    double timeout = gate->options.timeout > 0 ? gate->options.timeout : DEFAULT_TIMEOUT;
    for (int side = BASE; side < SIDES; side++)
        pair.links[side] = (struct worker_link){.program = programs[side], .timeout = timeout};

    bool good = add_cases(gate, &pair.store, error) &&
                sample_until_decided(gate, take_sample, &pair, error);
    link_close(&pair.links[BASE]);
    link_close(&pair.links[NEW]);
    workload_store_close(&pair.store);
    return good;
}
