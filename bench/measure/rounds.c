#include "rounds.h"

#include "clock.h"
#include "fill.h"
#include "interrupt.h"
#include "kernel_table.h"
#include "random.h"
#include "roofs.h"

#include <string.h>

/* A solve that takes longer than these is repeated three times, or timed only as it is verified. */
#define SETTLING_SECONDS 0.03
#define SLOW_SECONDS 0.3
#define VERY_SLOW_SECONDS 1.5

/* The rounds that are over before a pass starts. */
static size_t rounds_before(const struct timing_options *timing, size_t pass)
{
    return divide_up(pass * round_count(timing), timing->passes);
}

/* The repetitions that a case should have after so many rounds. */
static size_t due_after(const struct case_group *group, const struct timed_case *timed,
                        size_t rounds)
{
    const struct timing_options *timing = &group->run->timing;
    return timing->order == ORDER_CASE_BY_CASE
               ? timed->wanted_repetitions
               : divide_up(rounds * timed->wanted_repetitions, round_count(timing));
}

bool rounds_are_due(const struct case_group *group, const struct timed_case *timed, size_t pass)
{
    size_t rounds = rounds_before(&group->run->timing, pass + 1);
    return timed->verified && timed->row.repetitions < due_after(group, timed, rounds);
}

static int asked_threads(const struct case_group *group, const struct timed_case *timed)
{
    return pinning_threads(group->run->pinning, timed->of.threads);
}

/* ---- One turn ---- */

static void drop(struct case_group *group, struct timed_case *timed, const char *reason)
{
    results_leave_out(&group->run->results, case_name(&timed->of).text, reason);
    timed_case_close(timed);
    timed->verified = false;
}

/* Deals with a call that failed: only a lack of memory or an interrupt lets the run go on. */
static bool survive(struct case_group *group, struct timed_case *timed)
{
    lode_status status = timed->status;
    if (status == LODE_ERROR_MEMORY)
        drop(group, timed, NO_MEMORY_REASON);
    return status == LODE_ERROR_MEMORY || status == LODE_CANCELLED ||
           FAIL(group->error, "%s: %s", case_name(&timed->of).text, lode_status_text(status));
}

/* The library chooses an automatic thread count from the caller's affinity, so that stays wide. */
static bool enter(struct case_group *group, const struct timed_case *timed, int threads)
{
    return timed->of.threads == THREADS_AUTO ||
           pinning_enter(group->run->pinning, threads, group->error);
}

static void leave(struct case_group *group)
{
    if (group->run->pinning->entered)
        pinning_leave(group->run->pinning);
}

/* The baseline's first answer is the one that all are held to. */
static bool verify_answer(struct case_group *group, struct timed_case *timed)
{
    if (timed == group->baseline && !timed->verified)
        memcpy(group->expected.scores, timed->answer.scores,
               group->input->count * sizeof *group->expected.scores);
    struct error how;
    timed->verified =
        call_verify(&timed->call, group->input, &timed->answer, &group->expected,
                    group->baseline ? group->baseline->of.kernel : "the first pass", &how);
    if (!timed->verified) {
        error_set(&how, "wrong answer: %s", how.text);
        group->run->wrong_answers++;
        drop(group, timed, how.text);
    }
    return timed->verified;
}

static int stop_if_interrupted(void *context, double fraction)
{
    (void)context;
    (void)fraction;
    return interrupt_seen();
}

/* Zero means that the verifying solve is to be its one repetition. */
static size_t repetitions_for(const struct case_group *group, const struct timed_case *timed,
                              double seconds)
{
    const struct bench_case *of = &timed->of;
    const struct timing_options *asked = &group->run->timing;
    if (asked->repetitions && !timed->hidden)
        return asked->repetitions;
    /* The verifying solve will do, unless the flags ask for a longer or a warmer repetition. */
    if (seconds > VERY_SLOW_SECONDS ||
        (strcmp(of->kernel, "reference") == 0 && !workload_suits_reference(&of->workload)))
        return !timed->hidden &&
               (asked->iterations > 1 || asked->seconds > seconds || asked->warm_up_seconds > 0);
    size_t wanted = timed->hidden ? (seconds > SLOW_SECONDS / 3 ? 1 : 3)
                                  : (seconds > SLOW_SECONDS ? 3 : DEFAULT_REPETITIONS);
    return min_size(wanted, round_count(asked));
}

/*
 * An automatic thread count starts at one and settles over some short solves, apart from a few that
 * try the other way. So this takes the majority of several.
 */
static bool settle_threads(struct timed_case *timed)
{
    enum { VOTES = 9 };
    struct sample unused;
    bool solved = timed_case_time(timed, 0, SETTLING_SECONDS, &unused);
    int team = 1, team_votes = 0;
    for (int i = 0; solved && i < VOTES; i++) {
        solved = timed_case_time(timed, 1, 0, &unused);
        if (lode_last_threads(timed->call.solver) > 1)
            team = lode_last_threads(timed->call.solver), team_votes++;
    }
    timed->row.threads = team_votes > VOTES / 2 ? (size_t)team : 1;
    return solved;
}

static bool open_case(const struct case_group *group, struct timed_case *timed)
{
    const struct pinning *pinning = group->run->pinning;
    bool automatic = timed->of.threads == THREADS_AUTO;
    return timed_case_open(timed, automatic ? 0 : asked_threads(group, timed), pinning->plan.cpus,
                           automatic && pinning->pins ? (size_t)pinning->all : 0);
}

bool rounds_verify(struct case_group *group, struct timed_case *timed)
{
    bool automatic = timed->of.threads == THREADS_AUTO;
    int threads = asked_threads(group, timed);
    timed->tried = true;
    console_progress(&group->run->console, "verifying", case_name(&timed->of).text);
    if (!open_case(group, timed))
        return survive(group, timed);
    if (!enter(group, timed, threads))
        return false;

    struct sample first;
    lode_set_progress(timed->call.solver, stop_if_interrupted, NULL);
    bool solved = timed_case_time(timed, 1, 0, &first);
    lode_set_progress(timed->call.solver, NULL, NULL);
    timed->row.kernel_used = lode_last_kernel(timed->call.solver);
    timed->row.threads = (size_t)lode_last_threads(timed->call.solver);
    if (solved && automatic && first.seconds < SETTLING_SECONDS)
        solved = settle_threads(timed);
    if (solved && !automatic)
        timed->row.cpus = pinning_read_back((int)timed->row.threads);
    leave(group);
    if (!solved)
        return survive(group, timed);
    if (!verify_answer(group, timed))
        return true;

    timed->wanted_repetitions = repetitions_for(group, timed, first.seconds);
    if (timed->wanted_repetitions == 0) {
        timed_case_keep(timed, first);
        timed_case_close(timed);
    }
    return true;
}

/*
 * A new solver has yet to touch its scratch memory, wake its threads or settle their count, and its
 * input has yet to settle in the caches.
 */
static bool warm_up_again(struct timed_case *timed)
{
    struct sample unused;
    if (timed->of.threads == THREADS_AUTO && timed->iterations > 1)
        return timed_case_time(timed, 0, SETTLING_SECONDS, &unused);
    return timed_case_time(timed, divide_up(timed->iterations, 4), 0, &unused);
}

static bool repeat(struct case_group *group, struct timed_case *timed)
{
    const struct timing_options *timing = &group->run->timing;
    bool first = timed->row.repetitions == 0, reopened = !timed->call.solver;
    if (reopened && !open_case(group, timed))
        return survive(group, timed);
    if (!enter(group, timed, asked_threads(group, timed)))
        return false;
    struct sample sample = {0};
    bool solved = !reopened || warm_up_again(timed);
    if (solved && (first || reopened) && timing->warm_up_seconds > 0)
        solved = timed_case_time(timed, 0, timing->warm_up_seconds, &sample);
    uint64_t iterations = first ? timing->iterations : timed->iterations;
    solved = solved && timed_case_time(timed, iterations, timing->seconds, &sample);
    timed->iterations = sample.iterations;
    leave(group);
    if (!solved)
        return survive(group, timed);
    if (verify_answer(group, timed))
        timed_case_keep(timed, sample);
    return true;
}

/* ---- Roofs ---- */

static bool find_roofs(struct case_group *group, struct timed_case *timed,
                       struct timed_case **cases, size_t count)
{
    struct run *run = group->run;
    int threads = (int)timed->row.threads;
    for (size_t i = 0; i < count; i++) {
        if (cases[i]->reading && cases[i]->row.threads == timed->row.threads)
            timed->reading = cases[i]->reading;
    }
    if (!pinning_enter(run->pinning, threads, group->error))
        return false;
    if (!timed->reading) {
        console_progress(&run->console, "reading", workload_name(group->workload).text);
        timed->reading = &timed->own_reading;
        read_survey_start(timed->reading, group->input, threads, run->timing.seconds / 20);
    }
    const struct kernel *kernel = kernel_find(group->workload->problem->id, timed->row.kernel_used);
    timed->row.compute_roof = roofs_compute(
        run, kernel->isa, __builtin_ctzll(cell_bytes(group->workload->type)), threads);
    pinning_leave(run->pinning);
    return true;
}

static bool sample_roof(struct case_group *group, struct read_survey *roof)
{
    if (!pinning_enter(group->run->pinning, roof->threads, group->error))
        return false;
    read_survey_sample(roof, group->run->timing.seconds / 4);
    pinning_leave(group->run->pinning);
    return true;
}

/* ---- Cases that take turns ---- */

static void shuffle(struct timed_case **cases, size_t count)
{
    struct random random = {.stream = (uint64_t)(clock_seconds() * 1e9)};
    for (; count > 1; count--) {
        size_t chosen = random_below(&random, count);
        struct timed_case *last = cases[count - 1];
        cases[count - 1] = cases[chosen];
        cases[chosen] = last;
    }
}

static bool run_round(struct case_group *group, struct timed_case **cases, size_t count,
                      size_t round)
{
    if (group->run->timing.order == ORDER_RANDOM)
        shuffle(cases, count);
    for (size_t i = 0; i < count && !interrupt_seen(); i++) {
        struct timed_case *timed = cases[i];
        size_t due = due_after(group, timed, round + 1);
        while (timed->verified && timed->row.repetitions < due && !interrupt_seen()) {
            console_progress(&group->run->console, "timing", case_name(&timed->of).text);
            if (!repeat(group, timed))
                return false;
        }
        if (timed->reading == &timed->own_reading && !sample_roof(group, timed->reading))
            return false;
    }
    return true;
}

static bool outruns_roof(const struct timed_case *timed)
{
    double seconds = timed_case_seconds(timed);
    double roof = timed->reading ? read_survey_best(timed->reading).bytes_per_second : 0;
    return seconds > 0 && roof > 0 && (double)input_bytes(timed->input) > roof * seconds;
}

bool rounds_run(struct case_group *group, struct timed_case **cases, size_t count, size_t pass)
{
    const struct timing_options *timing = &group->run->timing;
    for (size_t i = 0; i < count && !interrupt_seen(); i++) {
        if (!cases[i]->tried && !rounds_verify(group, cases[i]))
            return false;
    }
    for (size_t i = 0; pass == 0 && i < count && !interrupt_seen(); i++) {
        if (cases[i]->verified && !cases[i]->hidden && !find_roofs(group, cases[i], cases, count))
            return false;
    }
    for (size_t round = rounds_before(timing, pass); round < rounds_before(timing, pass + 1);
         round++) {
        if (!run_round(group, cases, count, round))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        timed_case_close(cases[i]);
        /* No solve beats reading: the roof's timings all fell in slow periods, so it gets more. */
        for (int extra = 0; extra < 4 * READ_FINALISTS && outruns_roof(cases[i]); extra++) {
            if (!sample_roof(group, cases[i]->reading))
                return false;
        }
    }
    return true;
}
