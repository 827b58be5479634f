#include "heat.h"

#include "cells.h"
#include "interrupt.h"
#include "kernel_table.h"
#include "roofs.h"

#include <stdlib.h>
#include <string.h>

/* A solve that takes longer than these is repeated three times, or timed only as it is verified. */
#define SETTLING_SECONDS 0.03
#define SLOW_SECONDS 0.3
#define VERY_SLOW_SECONDS 1.5

static size_t round_count(const struct contest *contest)
{
    size_t asked = contest->session->pace.repetitions;
    return asked ? asked : DEFAULT_REPETITIONS;
}

static int asked_threads(const struct contest *contest, const struct entrant *entrant)
{
    return plan_threads(contest->session->crew, entrant->contender.of.threads);
}

/* ---- One turn ---- */

static void drop(struct contest *contest, struct entrant *entrant, const char *reason)
{
    session_leave_out(contest->session, case_name(&entrant->contender.of).text, reason);
    contender_retire(&entrant->contender);
    entrant->verified = false;
}

static void drop_as_wrong(struct contest *contest, struct entrant *entrant, const char *how)
{
    contest->session->wrong_answers++;
    drop(contest, entrant, how);
}

/* Deals with a call that failed: only a lack of memory or an interrupt lets the run go on. */
static bool survive(struct contest *contest, struct entrant *entrant)
{
    lode_status status = entrant->contender.status;
    if (status == LODE_ERROR_MEMORY)
        drop(contest, entrant, NO_MEMORY_REASON);
    return status == LODE_ERROR_MEMORY || status == LODE_CANCELLED ||
           FAIL(contest->error, "%s: %s", case_name(&entrant->contender.of).text,
                lode_status_text(status));
}

/* The library chooses an automatic thread count from the caller's affinity, so that stays wide. */
static bool enter(struct contest *contest, const struct entrant *entrant, int threads)
{
    return entrant->contender.of.threads == THREADS_AUTO ||
           crew_enter(contest->session->crew, threads, contest->error);
}

static void leave(struct contest *contest)
{
    if (contest->session->crew->entered)
        crew_leave(contest->session->crew);
}

/* Judges the latest answer. The baseline's first answer is the one that all are held to. */
static bool judge(struct contest *contest, struct entrant *entrant)
{
    struct error how;
    if (entrant == contest->baseline && !entrant->verified)
        memcpy(contest->expected, entrant->contender.scores,
               contest->input->count * sizeof *contest->expected);
    entrant->verified = contender_is_right(&entrant->contender, contest->expected, &how);
    if (!entrant->verified)
        drop_as_wrong(contest, entrant, how.text);
    return entrant->verified;
}

static int stop_if_interrupted(void *context, double fraction)
{
    (void)context;
    (void)fraction;
    return interrupt_seen();
}

/* Zero means that the verifying solve is to be its one repetition. */
static size_t repetitions_for(const struct contest *contest, const struct entrant *entrant,
                              double seconds)
{
    const struct bench_case *of = &entrant->contender.of;
    if (strcmp(of->kernel, "reference") == 0 && !reference_is_affordable(&of->workload))
        return 0;
    if (contest->session->pace.repetitions && !entrant->hidden)
        return contest->session->pace.repetitions;
    if (seconds > VERY_SLOW_SECONDS)
        return 0;
    size_t wanted = entrant->hidden ? (seconds > SLOW_SECONDS / 3 ? 1 : 3)
                                    : (seconds > SLOW_SECONDS ? 3 : DEFAULT_REPETITIONS);
    return min_size(wanted, round_count(contest));
}

/*
 * An automatic thread count starts at one and settles over some short solves, apart from a few that
 * try the other way. So this takes the majority of several.
 */
static bool settle_threads(struct entrant *entrant)
{
    enum { VOTES = 9 };
    struct contender *contender = &entrant->contender;
    struct sample unused;
    bool solved = contender_time(contender, 0, SETTLING_SECONDS, &unused);
    int team = 1, team_votes = 0;
    for (int i = 0; solved && i < VOTES; i++) {
        solved = contender_time(contender, 1, 0, &unused);
        if (lode_last_threads(contender->solver) > 1)
            team = lode_last_threads(contender->solver), team_votes++;
    }
    entrant->threads_used = team_votes > VOTES / 2 ? team : 1;
    return solved;
}

bool heat_verify(struct contest *contest, struct entrant *entrant)
{
    struct contender *contender = &entrant->contender;
    const struct crew *crew = contest->session->crew;
    bool automatic = contender->of.threads == THREADS_AUTO;
    int threads = asked_threads(contest, entrant);
    entrant->tried = true;
    table_progress(&contest->session->table, "verifying %s", case_name(&contender->of).text);
    if (!contender_start(contender, automatic ? 0 : threads, crew->plan.cpus,
                         automatic && crew->pins ? (size_t)crew->all : 0, round_count(contest)))
        return survive(contest, entrant);
    if (!enter(contest, entrant, threads))
        return false;

    struct sample first;
    lode_set_progress(contender->solver, stop_if_interrupted, NULL);
    bool solved = contender_time(contender, 1, 0, &first);
    lode_set_progress(contender->solver, NULL, NULL);
    entrant->kernel_used = lode_last_kernel(contender->solver);
    entrant->threads_used = lode_last_threads(contender->solver);
    if (solved && automatic && first.seconds < SETTLING_SECONDS)
        solved = settle_threads(entrant);
    if (solved && !automatic)
        entrant->cpus = crew_read_back(entrant->threads_used);
    leave(contest);
    if (!solved)
        return survive(contest, entrant);
    if (!judge(contest, entrant))
        return true;

    entrant->repetitions = repetitions_for(contest, entrant, first.seconds);
    if (entrant->repetitions == 0) {
        contender->samples[contender->sample_count++] = first;
        contender_retire(contender);
    }
    return true;
}

static bool repeat(struct contest *contest, struct entrant *entrant)
{
    struct contender *contender = &entrant->contender;
    const struct pace *pace = &contest->session->pace;
    bool first = contender->sample_count == 0;
    if (!enter(contest, entrant, asked_threads(contest, entrant)))
        return false;
    struct sample sample;
    bool solved = !first || pace->warm_up_seconds == 0 ||
                  contender_time(contender, 0, pace->warm_up_seconds, &sample);
    uint64_t iterations = first ? pace->iterations : contender->samples[0].iterations;
    solved = solved && contender_time(contender, iterations, pace->seconds, &sample);
    leave(contest);
    if (!solved)
        return survive(contest, entrant);
    if (judge(contest, entrant))
        contender->samples[contender->sample_count++] = sample;
    return true;
}

/* ---- Roofs ---- */

static bool find_roofs(struct contest *contest, struct entrant *entrant, struct entrant **heat,
                       size_t heat_count)
{
    struct session *session = contest->session;
    int threads = entrant->threads_used;
    for (size_t i = 0; i < heat_count; i++) {
        if (heat[i]->roof && heat[i]->threads_used == threads)
            entrant->roof = heat[i]->roof;
    }
    if (!crew_enter(session->crew, threads, contest->error))
        return false;
    if (!entrant->roof) {
        table_progress(&session->table, "reading %s", workload_name(contest->workload).text);
        entrant->roof = &entrant->own_roof;
        read_roof_survey(entrant->roof, contest->input, threads, session->pace.seconds / 20);
    }
    const struct kernel *kernel = kernel_find(contest->workload->problem, entrant->kernel_used);
    entrant->compute_roof =
        roofs_compute(session, kernel->isa, contest->workload->type, threads);
    crew_leave(session->crew);
    return true;
}

static bool sample_roof(struct contest *contest, struct read_roof *roof)
{
    if (!crew_enter(contest->session->crew, roof->threads, contest->error))
        return false;
    read_roof_sample(roof, contest->session->pace.seconds / 4);
    crew_leave(contest->session->crew);
    return true;
}

/* ---- A heat: entrants that take turns ---- */

static bool run_round(struct contest *contest, struct entrant **heat, size_t count, size_t round)
{
    for (size_t i = 0; i < count && !interrupt_seen(); i++) {
        struct entrant *entrant = heat[i];
        size_t due = divide_up((round + 1) * entrant->repetitions, round_count(contest));
        if (entrant->verified && entrant->contender.sample_count < due) {
            table_progress(&contest->session->table, "timing %s",
                           case_name(&entrant->contender.of).text);
            if (!repeat(contest, entrant))
                return false;
        }
        if (entrant->roof == &entrant->own_roof && !sample_roof(contest, entrant->roof))
            return false;
    }
    return true;
}

static bool outruns_roof(const struct entrant *entrant)
{
    const struct contender *contender = &entrant->contender;
    if (!entrant->roof || contender->sample_count == 0)
        return false;
    struct row row = {.samples = contender->samples,
                      .sample_count = contender->sample_count,
                      .bytes = input_bytes(contender->input),
                      .read_roof = read_roof_best(entrant->roof).bytes_per_second};
    return row_figures(&row).read_share > 1;
}

bool heat_run(struct contest *contest, struct entrant **heat, size_t count)
{
    for (size_t i = 0; i < count && !interrupt_seen(); i++) {
        if (!heat[i]->tried && !heat_verify(contest, heat[i]))
            return false;
    }
    for (size_t i = 0; i < count && !interrupt_seen(); i++) {
        if (heat[i]->verified && !heat[i]->hidden && !find_roofs(contest, heat[i], heat, count))
            return false;
    }
    for (size_t round = 0; round < round_count(contest); round++) {
        if (!run_round(contest, heat, count, round))
            return false;
    }
    for (size_t i = 0; i < count; i++) {
        contender_retire(&heat[i]->contender);
        /* No solve beats reading: the roof's timings all fell in slow spells, so it gets more. */
        for (int extra = 0; extra < 4 * READ_FINALISTS && outruns_roof(heat[i]); extra++) {
            if (!sample_roof(contest, heat[i]->roof))
                return false;
        }
    }
    return true;
}
