/*
 * A machine's speed drifts, so contestants take turns, one call at a time, while the rest are
 * frozen. A process can also be lucky in where its memory lands, so each epoch starts new ones.
 *
 * No child gets an input twice, every seed is secret, and every answer is checked.
 */
#include "race.h"

#include "affinity.h"
#include "evidence.h"
#include "progress.h"
#include "stats.h"
#include "words.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { EPOCHS = 4, ROUNDS = MAX_SAMPLES / EPOCHS };

/* A slow contestant sits out rounds, so as to take about this long in an epoch. */
static const double RUNG_SECONDS = 0.35;
static const double SUBMISSION_SECONDS = 0.5;

/* The checks have held it to the timeout at this size. One stall among many calls is no fault. */
static const double TIMEOUT_SLACK = 3;

/* Disturbance only ever adds time, so the calls near the fast end repeat best. */
static const double RANKED_QUANTILE = 0.1;

struct runner {
    struct contestant contestant;
    struct lane *lane;
    double spent;    /* in this epoch, after the warm-up */
    double cpu_time; /* of its process when it was last frozen */
};

struct race {
    const struct build *build;
    const struct grader *grader;
    struct arena arena;
    struct recipe recipe;
    struct input input;
    int64_t expected;
    bool has_cpu_clock;
    struct runner runners[MAX_LANES];
    int runner_count;
    struct failure *failure;
};

static double cpu_time_of(pid_t pid)
{
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0)
        return NAN;
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Some container runtimes count CPU time only in ticks of many milliseconds. */
static bool cpu_clock_is_fine(void)
{
    for (int attempt = 0; attempt < 10; attempt++) {
        double first = cpu_time_of(getpid());
        double step = cpu_time_of(getpid()) - first;
        if (step > 0 && step < 1e-4)
            return true;
    }
    return false;
}

static void add_lanes(struct heat *heat, const struct rubric *rubric,
                      const struct ladder_rung *rung)
{
    bool threaded = !rung || rung->kernel->threaded;
    for (int i = 0; i < (threaded ? rubric->team_count : 1); i++) {
        struct lane *lane = &heat->lanes[heat->lane_count++];
        lane->rung = rung;
        lane->threads = threaded ? rubric->teams[i] : 1;
    }
}

static bool start_runner(struct race *race, struct runner *runner)
{
    const struct grader *grader = race->grader;
    const struct lane *lane = runner->lane;
    struct job job = build_job(race->build, VARIANT_FAST, lane->threads);
    job.cpus = grader->placement.cpus;
    job.cpu_count = (size_t)fmin(lane->threads, grader->placement.count);
    job.spins = lane->threads <= usable_threads();
    double timeout = TIMEOUT_SLACK * grader->rubric.timeout;

    const char *argv[] = {"/proc/self/exe",
                          "grade",
                          grader->rubric.problem->name,
                          lane->rung ? lane->rung->kernel->name : NULL,
                          "--as-rung",
                          sweep_names[grader->rubric.sweep],
                          NULL};
    if (lane->rung) {
        /* The rubric's limits are for submissions. */
        enum { RUNG_MIB = 1 << 20, RUNG_TIMEOUT = 3600 };
        job.kind = JOB_RUNG;
        job.argv = argv;
        job.folder = NULL;
        job.memory_mib = RUNG_MIB;
        timeout = RUNG_TIMEOUT;
    }
    runner->spent = 0;
    return contestant_start(&runner->contestant, &grader->sandbox, job, &race->arena, timeout) &&
           contestant_freeze(&runner->contestant);
}

static bool renew_input(struct race *race, struct error *error)
{
    input_free(&race->input);
    race->recipe.seed = secret_number();
    return recipe_make(race->grader->rubric.problem, &race->recipe, &race->input, error) &&
           expected_score(race->grader, &race->input, true, &race->expected, error);
}

/*
 * On one CPU, a call that never slept was either running or kept waiting by a neighbour or a quota.
 * Its CPU time is then its wall time on a free machine. The child could lie about sleeping, but
 * sleep does no work, so it would gain nothing by that.
 */
static double fair_seconds(const struct race *race, const struct lane *lane, bool slept,
                           double wall, double cpu)
{
    if (lane->threads > 1 || !race->has_cpu_clock || isnan(cpu))
        return wall;
    return slept ? fmax(wall, cpu) : cpu;
}

static bool take_turn(struct race *race, struct runner *runner, bool counts)
{
    struct contestant *contestant = &runner->contestant;
    struct lane *lane = runner->lane;
    /* Copying the input on the contestant's own CPU gives every turn the same start. */
    struct saved_affinity saved = {0};
    if (lane->threads == 1 && race->grader->placement.count > 0)
        affinity_pin(race->grader->placement.cpus[0], &saved);
    struct harness_request request =
        arena_load(&race->arena, &race->input, GUARD_BEFORE, !lane->rung, lane->threads);
    struct harness_reply reply;
    double wall;
    bool answered =
        contestant_call(contestant, request, &reply, &wall) && contestant_freeze(contestant);
    affinity_restore(&saved);
    if (!answered)
        return false;
    if (reply.value != race->expected)
        return failure_set(&contestant->failure, FAULT_WRONG,
                           "While being timed on %d thread%s it returned %" PRId64
                           "; the right score is %" PRId64 ".",
                           lane->threads, lane->threads == 1 ? "" : "s", reply.value,
                           race->expected);

    double cpu = -runner->cpu_time;
    runner->cpu_time = cpu_time_of(contestant->pid);
    cpu += runner->cpu_time;
    if (counts) {
        double seconds = fair_seconds(race, lane, reply.slept, wall, cpu);
        lane->samples[lane->sample_count++] = (struct sample){1, seconds, isnan(cpu) ? 0 : cpu};
        runner->spent += seconds;
    }
    return true;
}

/* A runner has failed. That ends the race, and is an error unless the submission is to blame. */
static bool assign_blame(struct race *race, const struct runner *runner, struct error *error)
{
    const struct failure *failure = &runner->contestant.failure;
    if (failure->fault == FAULT_GRADER)
        return FAIL(error, "%s", failure->text);
    if (runner->lane->rung)
        return FAIL(error, "the rung %s failed: %s", runner->lane->rung->name, failure->text);
    *race->failure = *failure;
    struct evidence evidence = {"large", &race->recipe, &race->input};
    return evidence_add(race->build, &evidence, race->failure, error);
}

/* Round 0 starts each child and warms it up. */
static bool run_round(struct race *race, int round, struct error *error)
{
    bool seen = true; /* whether a submission has had the input, or it is the last round's */
    for (int i = 0; i < race->runner_count; i++) {
        struct runner *runner = &race->runners[i];
        double share = runner->lane->rung ? RUNG_SECONDS : SUBMISSION_SECONDS;
        if (round > 1 && runner->spent > share * round / ROUNDS)
            continue;
        if (seen && !renew_input(race, error))
            return false;
        seen = !runner->lane->rung;
        if ((round == 0 && !start_runner(race, runner)) || !take_turn(race, runner, round > 0))
            return assign_blame(race, runner, error);
    }
    return true;
}

static void rank_lane(struct lane *lane)
{
    double seconds[MAX_SAMPLES];
    for (size_t i = 0; i < lane->sample_count; i++)
        seconds[i] = lane->samples[i].seconds;
    lane->seconds = stats_quantile(seconds, lane->sample_count, RANKED_QUANTILE);
}

static bool run_heat(struct race *race, struct extent size, struct heat *heat, struct error *error)
{
    const struct grader *grader = race->grader;
    for (int i = 0; i < grader->ladder.count; i++)
        add_lanes(heat, &grader->rubric, &grader->ladder.rungs[i]);
    add_lanes(heat, &grader->rubric, NULL);
    race->runner_count = heat->lane_count;
    for (int i = 0; i < heat->lane_count; i++)
        race->runners[i].lane = &heat->lanes[i];
    race->recipe = (struct recipe){"uniform", size, 0};
    progress_show("timing %s",
                  problem_size_name(grader->rubric.problem, size.rows, size.cols).text);

    bool ran = arena_open(&race->arena, grader->rubric.problem, size.rows * size.cols, error);
    for (int epoch = 0; epoch < EPOCHS; epoch++) {
        for (int round = 0; round <= ROUNDS && ran && !race->failure->fault; round++)
            ran = run_round(race, round, error);
        for (int i = 0; i < race->runner_count; i++)
            contestant_end(&race->runners[i].contestant);
    }
    arena_close(&race->arena);
    input_free(&race->input);
    for (int i = 0; i < heat->lane_count && ran && !race->failure->fault; i++)
        rank_lane(&heat->lanes[i]);
    return ran;
}

bool race_submission(const struct build *build, struct grade *grade, struct error *error)
{
    struct race *race = calloc(1, sizeof *race);
    if (!race)
        return FAIL(error, "out of memory");
    race->build = build;
    race->grader = build->grader;
    race->has_cpu_clock = cpu_clock_is_fine();
    race->failure = &grade->groups[LARGE_GROUP].failure;

    const struct rubric *rubric = &build->grader->rubric;
    bool ran = true;
    for (int i = 0; i < rubric->size_count && ran && !race->failure->fault; i++)
        ran = run_heat(race, rubric->sizes[i], &grade->heats[i], error);
    grade->timed = ran && !race->failure->fault;
    free(race);
    return ran;
}
