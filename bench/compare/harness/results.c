/*
 * Two programs that measure themselves, and print results in any format that lode reads. They take
 * turns, and each pair of runs gives one sample of every case.
 */
#include "clock.h"
#include "result_cases.h"
#include "whole_run.h"

#include <string.h>
#include <unistd.h>

/* The pair's state. */
struct reporter {
    struct run_request request;
    double first_cpu_seconds[SIDES];
};

static struct run_request *request_of(const struct pair *pair)
{
    return &((struct reporter *)pair->state)->request;
}

struct reported {
    struct result_file file;
    struct attempt attempt; /* of the run as a whole */
};

/* The result needs result_file_free(). It frees the run. */
static struct reported read_run(const struct pair *pair, struct side_run *run)
{
    struct reported reported = {.attempt = whole_run_attempt(request_of(pair), run, 0)};
    if (reported.attempt.end == ATTEMPT_TIMED &&
        (lseek(run->results, 0, SEEK_SET) != 0 ||
         !result_file_read_open("its output", run->results, pair->gate->options.metric.name,
                                &reported.file, &reported.attempt.why)))
        reported.attempt.end = ATTEMPT_ERRORED;
    side_run_free(run);
    return reported;
}

static struct paired_sample sample_of(const char *name, const struct reported reported[SIDES],
                                      const struct side_run runs[SIDES])
{
    struct paired_sample sample = {0};
    double reported_peaks[SIDES] = {0};
    for (int side = BASE; side < SIDES; side++) {
        struct benchmark *found = wall_times_find(&reported[side].file.times, name);
        bool ran = reported[side].attempt.end == ATTEMPT_TIMED;
        sample.attempts[side] = ran ? benchmark_attempt(found) : reported[side].attempt;
        if (sample.attempts[side].end != ATTEMPT_TIMED)
            continue;
        sample.values[side] = benchmark_median(found);
        reported_peaks[side] = found->peak_bytes;
    }
    side_runs_peaks(&runs[BASE], &runs[NEW], sample.peaks);
    if (reported_peaks[BASE] > 0 && reported_peaks[NEW] > 0)
        memcpy(sample.peaks, reported_peaks, sizeof reported_peaks);
    return sample;
}

static bool add_cases(struct gate *gate, const struct reported reported[SIDES],
                      const struct side_run runs[SIDES], struct error *error)
{
    if (reported[BASE].attempt.end != ATTEMPT_TIMED)
        return FAIL(error, "%s gives no results (--harness command needs none): %s",
                    gate->labels[BASE], reported[BASE].attempt.why.text);
    const struct wall_times *times[] = {&reported[BASE].file.times, &reported[NEW].file.times};
    if (!add_result_cases(gate, times, error))
        return false;
    for (size_t i = 0; i < gate->count; i++) {
        struct gate_case *item = &gate->cases[i];
        struct paired_sample sample = sample_of(item->name, reported, runs);
        if (reported[NEW].attempt.end != ATTEMPT_TIMED)
            gate_accept(gate, item, sample.attempts);
        else if (case_is_timed(item))
            gate_note_first_sample(gate, item, sample.values, sample.peaks);
    }
    return true;
}

static bool repeat(void *context, struct executable *program)
{
    struct pair *pair = context;
    const struct reporter *reporter = pair->state;
    struct side_run run;
    if (!whole_run_suits_copy(program, 0, NULL))
        return false;
    bool started = side_run(pair, request_of(pair), program->side, &run, &(struct error){""});
    struct reported reported = read_run(pair, &run);
    bool good = started && reported.attempt.end == ATTEMPT_TIMED &&
                whole_run_suits_copy(program, reporter->first_cpu_seconds[program->side], &run);
    for (size_t i = 0; i < pair->gate->count; i++) {
        const struct gate_case *item = &pair->gate->cases[i];
        good &= !case_is_timed(item) ||
                benchmark_attempt(wall_times_find(&reported.file.times, item->name)).end ==
                    ATTEMPT_TIMED;
    }
    result_file_free(&reported.file);
    return good;
}

static bool list(struct pair *pair, struct error *error)
{
    struct gate *gate = pair->gate;
    struct run_request request = {{gate->options.arguments, gate->options.arguments},
                                  .output = {OUTPUT_RESULTS, OUTPUT_RESULTS},
                                  .placement = PLACED_ON_ALL_CORES};
    struct reporter *reporter = pair->state =
        pool_copy(&gate->pool, &(struct reporter){.request = request}, sizeof *reporter);
    if (!pair->state)
        return FAIL(error, "out of memory");
    struct side_run runs[SIDES];
    double started = clock_seconds();
    if (!executables_observe(pair->programs, error))
        return false;
    bool good = whole_run_first(pair, request_of(pair), runs, error);
    double seconds = clock_seconds() - started;
    struct reported reported[] = {read_run(pair, &runs[BASE]), read_run(pair, &runs[NEW])};
    good = good && add_cases(gate, reported, runs, error);
    result_file_free(&reported[BASE].file);
    result_file_free(&reported[NEW].file);
    if (!good || !gate_count(gate, VERDICT_INCONCLUSIVE))
        return good;
    for (int side = BASE; side < SIDES; side++)
        reporter->first_cpu_seconds[side] = runs[side].status.cpu_seconds;
    whole_run_add_group(pair, gate->count, seconds, runs, NULL);
    return executables_prepare(pair->programs, repeat, pair, error);
}

static enum run_end run(struct pair *pair, struct case_group *group, struct run_length length,
                        struct paired_sample *samples, struct error *error)
{
    (void)length;
    struct side_run runs[SIDES];
    bool good = pair_run(pair, request_of(pair), runs, error);
    struct reported reported[] = {read_run(pair, &runs[BASE]), read_run(pair, &runs[NEW])};
    const struct wall_times *times[] = {&reported[BASE].file.times, &reported[NEW].file.times};
    for (size_t i = 0; i < group->count; i++) {
        samples[i] = sample_of(pair->gate->cases[i].name, reported, runs);
        check_scales(pair->gate, &pair->gate->cases[i], times, samples[i].attempts);
    }
    result_file_free(&reported[BASE].file);
    result_file_free(&reported[NEW].file);
    return good ? RUN_SAMPLED : RUN_FAILED;
}

static bool profile(struct pair *pair, struct case_group *group, struct profiled_run *profiled,
                    struct error *error)
{
    (void)group;
    profiled->is_whole_program = true;
    return whole_run_profile(pair, *request_of(pair), 0, profiled, error);
}

const struct harness results_harness = {
    .name = "results",
    .phrase = "a program that prints results",
    .takes = TAKES_ARGUMENTS | TAKES_CPU_TIME | TAKES_COUNTERS | TAKES_UNITS,
    .timeout = FIRST_RUN_TIMEOUT,
    .least_budget = 56,
    .least_runs = LEAST_WHOLE_PAIRS,
    .list = list,
    .run = run,
    .profile = profile,
};
