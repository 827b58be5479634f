/*
 * Times a submission in turns with the rungs: the same harness, inputs, CPUs and clock.
 *
 * A machine's speed drifts, so the children take turns, one call at a time, while the rest are
 * frozen. A process can also be lucky in where its memory lands, so each epoch starts new ones.
 *
 * The clock is the grader's, so a call also seems to take the time to wake the child and to hear
 * from it. The rungs can be believed about how long they ran, and the difference is taken from all.
 *
 * No child gets an input twice, every seed is secret, and every answer is checked.
 */
#include "job.h"

#include "affinity.h"
#include "clock.h"
#include "core_clock.h"
#include "inputs/test_input.h"
#include "progress.h"
#include "read_roof.h"
#include "sandbox/word_list.h"
#include "stats.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { EPOCHS = 8, ROUNDS = MAX_SAMPLES / EPOCHS };

/* The rubric's limits are for submissions. */
enum { RUNG_MIB = 1 << 20, RUNG_TIMEOUT = 3600 };

/* A slow child sits out rounds, so as to take about this long in an epoch. */
static const double RUNG_SECONDS = 0.15;
static const double SUBMISSION_SECONDS = 0.3;

/* Making and solving each new input takes time too, so an epoch also ends after this long. */
static const double EPOCH_SECONDS = 1.1, QUICK_SECONDS = 0.4;
enum { LEAST_ROUNDS = 1 };

/* The checks have held it to the timeout at this size. One stall among many calls is no fault. */
static const double TIMEOUT_SLACK = 3;

/* Disturbance only ever adds time, so the calls near the fast end repeat best. */
static const double RANKED_QUANTILE = 0.05;

/* Of the overheads likewise. They vary too much to tell apart calls shorter than a share of one. */
static const double OVERHEAD_QUANTILE = 0.25, LEAST_LEFT = 0.25;

struct timed_child {
    struct child child;
    double spent;    /* in this epoch, after the warm-up */
    double cpu_time; /* of its process when it was last frozen */
};

/* By how much the latest calls of rungs seemed longer than they were. */
struct overhead {
    double seconds[MAX_SAMPLES];
    size_t calls;
};

/* The timing of one size. */
struct turns {
    struct job *job;
    struct workload workload; /* of the input */
    struct timing *timing;
    struct timed_child *children; /* one for each row */
    bool has_cpu_clock;
    struct overhead overheads[2]; /* on one thread, and on several */
    struct arena arena;
    struct input input;
    int64_t expected;
    int64_t usual_expected; /* by lode's own rules, which its rungs follow whatever the teacher's */
};

/* Some container runtimes count CPU time only in ticks of many milliseconds. */
static bool cpu_clock_is_fine(void)
{
    for (int attempt = 0; attempt < 10; attempt++) {
        double first = clock_cpu_seconds();
        double step = clock_cpu_seconds() - first;
        if (step > 0 && step < 1e-4)
            return true;
    }
    return false;
}

static void add_rows(struct turns *turns, const char *name, const struct ladder_rung *rung)
{
    const struct rubric *rubric = turns->job->rubric;
    bool threaded =
        !rung || (rung->kernel ? rung->kernel->threaded : rung->solution->program.has_threads);
    int teams = threaded ? rubric->team_count : 1;
    /* The submission always has a row on one thread, which shows how it scales. */
    for (int i = !rung && rubric->teams[0] > 1 ? -1 : 0; i < teams; i++) {
        struct bench_case of = {turns->workload, .kernel = name,
                                .threads = threaded && i >= 0 ? rubric->teams[i] : 1,
                                .series = SERIES_LADDER | (teams > 1 ? SERIES_STRONG : 0)};
        POOL_APPEND(&turns->job->grade->pool, turns->timing->rows, turns->timing->count,
                    (struct timed_row){.of = of, .rung = rung});
    }
}

static bool start_child(struct turns *turns, const struct timed_row *row, struct timed_child *timed)
{
    const struct placement *placement = &turns->job->grade->settings->placement;
    const struct kernel *kernel = row->rung ? row->rung->kernel : NULL;
    const struct built_program *program =
        row->rung && !kernel ? &row->rung->solution->program : turns->job->program;
    struct sandbox_spec spec = program_spec(program, VARIANT_FAST, row->of.threads);
    spec.cpus = placement->cpus;
    spec.cpu_count = (size_t)fmin(row->of.threads, placement->count);
    spec.spins = row->of.threads <= usable_threads();
    spec.timeout *= TIMEOUT_SLACK;

    const char *const *rung_argv =
        WORDS("/proc/self/exe", "grade", turns->workload.problem->name,
              kernel ? kernel->name : NULL, "--as-rung", sweep_names[turns->workload.sweep]);
    if (kernel) {
        spec.role = SANDBOX_RUNG;
        spec.argv = rung_argv;
        spec.folder = NULL;
        spec.memory_mib = RUNG_MIB;
        spec.timeout = RUNG_TIMEOUT;
    }
    timed->spent = 0;
    return child_start(&timed->child, spec, &turns->arena) && child_freeze(&timed->child);
}

static bool renew_input(struct turns *turns)
{
    struct error *error = &turns->job->error;
    input_free(&turns->input);
    turns->workload.seed = secret_number();
    struct oracle usual = {.rubric = turns->job->rubric}, *oracle = &turns->job->oracle;
    if (!test_input_make(&turns->workload, &turns->input, error) ||
        !oracle_score(&usual, &turns->input, &turns->usual_expected, error))
        return false;
    turns->expected = turns->usual_expected;
    return !oracle->reference || oracle_score(oracle, &turns->input, &turns->expected, error);
}

/*
 * On one CPU, a call that never slept was either running or kept waiting by a neighbour or a quota.
 * Its CPU time is then its wall time on a free machine. The child could lie about sleeping, but
 * sleep does no work, so it would gain nothing by that.
 */
static double fair_seconds(const struct turns *turns, const struct child *child, int threads,
                           double cpu)
{
    if (threads > 1 || !turns->has_cpu_clock || isnan(cpu))
        return child->seconds;
    return child->reply.slept ? fmax(child->seconds, cpu) : cpu;
}

/* If this is false, the child has the failure. */
static bool take_turn(struct turns *turns, struct timed_row *row, struct timed_child *timed,
                      bool counts)
{
    const struct placement *placement = &turns->job->grade->settings->placement;
    struct child *child = &timed->child;
    int threads = row->of.threads;
    /* Copying the input on the child's own CPU gives every turn the same start. */
    struct saved_affinity saved = {0};
    if (threads == 1 && placement->count > 0)
        affinity_pin(placement->cpus[0], &saved);
    bool answered = child_call(child, &turns->input, GUARD_BEFORE, threads) && child_freeze(child);
    affinity_restore(&saved);
    if (!answered)
        return false;
    int64_t expected = row->rung && row->rung->kernel ? turns->usual_expected : turns->expected;
    if (child->reply.value != expected)
        return failure_set(&child->failure, FAULT_WRONG,
                           "While being timed on %d thread%s it returned %" PRId64
                           "; the right score is %" PRId64 ".",
                           threads, threads == 1 ? "" : "s", child->reply.value, expected);

    double now = child_cpu_seconds(child), cpu = now - timed->cpu_time;
    timed->cpu_time = now;
    if (counts) {
        double seconds = fair_seconds(turns, child, threads, cpu);
        row->samples[row->repetitions++] = (struct sample){1, seconds, isnan(cpu) ? 0 : cpu};
        timed->spent += seconds;
        struct overhead *overhead = &turns->overheads[threads > 1];
        if (row->rung)
            overhead->seconds[overhead->calls++ % MAX_SAMPLES] = seconds - child->reply.seconds;
    }
    return true;
}

/* A child's failure ends the timing, and is an error unless the submission is to blame. */
static bool assign_blame(struct turns *turns, const struct timed_row *row,
                         const struct failure *failure)
{
    struct job *job = turns->job;
    if (row->rung && row->rung->solution && failure->fault != FAULT_GRADER)
        return teacher_blame(&job->error, row->rung->solution->role, failure->text);
    if (row->rung && failure->fault != FAULT_GRADER)
        return FAIL(&job->error, "the rung %s failed: %s", row->of.kernel, failure->text);
    job->grade->groups[LARGE_GROUP].failure = *failure;
    return evidence_add(job, LARGE_GROUP, (struct origin){.workload = &turns->workload},
                        &turns->input);
}

/* Round 0 starts each child and warms it up. */
static bool run_round(struct turns *turns, int round)
{
    bool seen = true; /* whether a submission has had the input, or it is the last round's */
    for (size_t i = 0; i < turns->timing->count; i++) {
        struct timed_row *row = &turns->timing->rows[i];
        struct timed_child *timed = &turns->children[i];
        double share = row->rung ? RUNG_SECONDS : SUBMISSION_SECONDS;
        if (round > 1 && timed->spent > share * round / ROUNDS)
            continue;
        if (seen && !renew_input(turns))
            return false;
        seen = !row->rung;
        if ((round == 0 && !start_child(turns, row, timed)) ||
            !take_turn(turns, row, timed, round > 0))
            return assign_blame(turns, row, &timed->child.failure);
    }
    return true;
}

static double usual_overhead(struct turns *turns, int threads)
{
    struct overhead *overhead = &turns->overheads[threads > 1 && turns->overheads[1].calls > 0];
    size_t count = overhead->calls < MAX_SAMPLES ? overhead->calls : MAX_SAMPLES;
    return count ? fmax(0, stats_quantile(overhead->seconds, count, OVERHEAD_QUANTILE)) : 0;
}

static void rank_row(struct timed_row *row, double overhead)
{
    double seconds[MAX_SAMPLES];
    for (size_t i = 0; i < row->repetitions; i++) {
        struct sample *sample = &row->samples[i];
        seconds[i] = sample->seconds = fmax(sample->seconds - overhead, LEAST_LEFT * overhead);
    }
    row->seconds = stats_quantile(seconds, row->repetitions, RANKED_QUANTILE);
}

/* What the machine could do, for the advice. No child is running. */
static void measure_limits(struct turns *turns)
{
    enum { TRIES = 9 };
    const double seconds_a_try = 0.002;
    const struct placement *placement = &turns->job->grade->settings->placement;
    int threads = (int)fmin(rubric_most_threads(turns->job->rubric), usable_threads());
    struct read_survey survey;
    read_survey_start(&survey, &turns->input, threads, seconds_a_try);
    for (int i = 0; i < TRIES; i++)
        read_survey_sample(&survey, seconds_a_try);
    turns->timing->read_bytes_a_second = read_survey_best(&survey).bytes_per_second;

    struct saved_affinity saved = {0};
    if (placement->count > 0)
        affinity_pin(placement->cpus[0], &saved);
    double hertz[TRIES];
    for (int i = 0; i < TRIES; i++)
        hertz[i] = core_clock_hertz();
    turns->timing->hertz = stats_median(hertz, TRIES);
    affinity_restore(&saved);
}

static bool time_size(struct job *job, struct extent size, struct timing *timing)
{
    struct turns turns = {job, job->rubric->workload, timing, .has_cpu_clock = cpu_clock_is_fine()};
    turns.workload.rows = size.rows;
    turns.workload.cols = size.cols;
    const struct ladder *ladder = &job->grade->settings->ladder;
    for (int i = 0; i < ladder->count; i++)
        add_rows(&turns, ladder->rungs[i].name, &ladder->rungs[i]);
    add_rows(&turns, "submission", NULL);
    if (!job->grade->pool.failed)
        turns.children = calloc(timing->count, sizeof *turns.children);
    if (!turns.children)
        return FAIL(&job->error, "out of memory");
    progress_show("timing %s",
                  problem_size_name(turns.workload.problem, size.rows, size.cols).text);

    bool ran = arena_open(&turns.arena, turns.workload.type, size.rows * size.cols, &job->error);
    const bool is_quick = job->grade->settings->is_quick;
    for (int epoch = 0; epoch < (is_quick ? 1 : EPOCHS); epoch++) {
        double deadline =
            clock_seconds() + (is_quick ? QUICK_SECONDS / job->rubric->size_count : EPOCH_SECONDS);
        for (int round = 0; round <= ROUNDS && ran; round++) {
            if (round > LEAST_ROUNDS && clock_seconds() > deadline)
                break;
            ran = run_round(&turns, round);
        }
        for (size_t i = 0; i < timing->count; i++)
            child_end(&turns.children[i].child);
    }
    if (ran && !is_quick)
        measure_limits(&turns);
    free(turns.children);
    arena_close(&turns.arena);
    input_free(&turns.input);
    for (size_t i = 0; i < timing->count && ran; i++)
        rank_row(&timing->rows[i], usual_overhead(&turns, timing->rows[i].of.threads));
    return ran;
}

bool time_submission(struct job *job)
{
    bool ran = true;
    for (int i = 0; i < job->rubric->size_count && ran; i++)
        ran = time_size(job, job->rubric->sizes[i], &job->grade->timings[i]);
    return ran;
}
