#include "team.h"

#include "affinity.h"
#include "float_mode.h"
#include "variant.h"
#include "waiting.h"

#include <math.h>
#include <omp.h>
#include <stdalign.h>

/* With fewer units than this for each member, a round is shared equally. */
enum { UNITS_TO_WEIGH = 8 };

/* A member's part of the round in hand. */
struct member_state {
    alignas(CACHE_LINE) _Atomic uint64_t range; /* the units not yet taken: first << 32 | end */
    double speed;                               /* against the other members, over recent rounds */
    double seconds;
    size_t units;
};

/* A member reads the round only after it has taken a part, when the round cannot end without it. */
struct round {
    team_task_fn *task;
    void *context;
    _Atomic size_t grain;
    _Atomic size_t unfinished;
    _Atomic size_t progress, total; /* as given to team_go_on() */
};

struct team {
    lode_solver *solver;
    struct demand demand;
    size_t size;
    struct member_state *members;
    struct round round;
    size_t rounds;
    struct signal opened, finished, left;
    _Atomic bool dismissed, cancelled, unpinned;
};

size_t team_size(const struct team *team)
{
    return team->size;
}

size_t team_bytes(int threads)
{
    return threads > 1 ? (size_t)threads * sizeof(struct member_state) : 0;
}

bool team_cancelled(const struct team *team)
{
    return team->cancelled;
}

bool team_go_on(struct team *team, size_t member, size_t done, size_t total)
{
    team->round.total = total;
    const size_t progress = atomic_fetch_add(&team->round.progress, done) + done;
    if (member == 0 && !team->cancelled && !solver_go_on(team->solver, progress, total))
        team->cancelled = true;
    return !team->cancelled;
}

/* ---- Rounds ---- */

/* The size of the next of the equal takes that empty a range. */
static size_t next_take(size_t left, size_t grain)
{
    return left <= grain ? left : divide_up(left, divide_up(left, grain));
}

static void work_through(const struct team *team, size_t first, size_t end, size_t grain,
                         team_task_fn *task, void *context, size_t member)
{
    while (first < end && !team->cancelled) {
        const size_t take = next_take(end - first, grain);
        task(context, first, first + take, member);
        first += take;
    }
}

/* A slow member may have sized its take by an earlier round's grain, so it looks again. */
static void work(struct team *team, size_t member)
{
    struct round *round = &team->round;
    for (size_t i = 0; i < team->size; i++) {
        _Atomic uint64_t *range = &team->members[(member + i) % team->size].range;
        for (uint64_t seen = *range; seen >> 32 < (uint32_t)seen;) {
            const size_t first = seen >> 32, take = next_take((uint32_t)seen - first, round->grain);
            if (!atomic_compare_exchange_weak(range, &seen, seen + ((uint64_t)take << 32)))
                continue;
            const double start = seconds_now();
            work_through(team, first, first + take, round->grain, round->task, round->context,
                         member);
            team->members[member].seconds += seconds_now() - start;
            team->members[member].units += take;
            if (atomic_fetch_sub(&round->unfinished, take) == take)
                signal_raise(&team->finished);
            seen = *range;
        }
    }
}

static void open_round(struct team *team, size_t units)
{
    const bool weighed = units >= UNITS_TO_WEIGH * team->size;
    double total = 0, before = 0;
    for (size_t i = 0; i < team->size; i++) {
        total += weighed ? team->members[i].speed : 1;
        team->members[i].seconds = 0;
        team->members[i].units = 0;
    }
    team->round.unfinished = units;
    for (size_t i = 0, first = 0; i < team->size; i++) {
        before += weighed ? team->members[i].speed : 1;
        const size_t end = (size_t)(before / total * (double)units + 0.5);
        team->members[i].range = (uint64_t)first << 32 | end;
        first = end;
    }
    signal_raise(&team->opened);
}

/* A speed follows each round only in part and within limits, since one round may be bad luck. */
static void weigh_members(struct team *team, size_t units)
{
    double seconds = 0;
    for (size_t i = 0; i < team->size; i++)
        seconds += team->members[i].seconds;
    for (struct member_state *state = team->members; state < team->members + team->size; state++) {
        if (state->seconds <= 0)
            continue;
        const double speed = (double)state->units / state->seconds * seconds / (double)units;
        state->speed += (fmin(fmax(speed, 0.5), 2) - state->speed) / 3;
    }
}

void team_share(struct team *team, size_t units, size_t grain, team_task_fn *task, void *context)
{
    team->round.progress = 0;
    if (team->size == 1 || units == 0) {
        work_through(team, 0, units, grain, task, context, 0);
        return;
    }
    const double start = seconds_now();
    if (!threads_within_budget(team->solver, team->demand)) {
        work_through(team, 0, units, grain, task, context, 0);
        threads_add_to_budget(team->solver, seconds_now() - start);
        return;
    }
    team->round.task = task, team->round.context = context, team->round.grain = grain;
    open_round(team, units);
    work(team, 0);
    signal_await(&team->finished, ++team->rounds);

    const struct member_state *own = team->members;
    if (own->units > 0) /* which tells what the leader would have taken alone */
        threads_add_to_budget(team->solver, own->seconds * (double)units / (double)own->units -
                                                (seconds_now() - start));
    if (units >= UNITS_TO_WEIGH * team->size)
        weigh_members(team, units);
    if (team->round.progress > 0) /* the others may have done it all */
        team_go_on(team, 0, 0, team->round.total);
}

/* ---- Starting and ending ---- */

static bool pin(const lode_solver *solver, struct saved_affinity *saved)
{
    saved->cpus = NULL;
    return solver->cpu_count == 0 || omp_get_num_threads() == 1 ||
           affinity_pin(solver->cpus[(size_t)omp_get_thread_num() % solver->cpu_count], saved);
}

static void count_threads(lode_solver *solver)
{
    if (omp_get_num_threads() > solver->threads_used)
        solver->threads_used = omp_get_num_threads();
}

static void help(struct team *team, size_t member)
{
    for (size_t seen = 0;;) {
        seen = signal_await(&team->opened, seen + 1);
        if (team->dismissed)
            return;
        work(team, member);
    }
}

static lode_status run_together(struct team *team, int threads, team_lead_fn *lead, void *context)
{
    lode_solver *solver = team->solver;
    lode_status status = LODE_OK;
    double since = seconds_now();
#pragma omp parallel num_threads(threads)
    {
        struct saved_affinity saved;
        if (!pin(solver, &saved))
            team->unpinned = true;
        if (omp_get_thread_num() > 0) {
            const float_mode mode = float_mode_reset();
            help(team, (size_t)omp_get_thread_num());
            float_mode_restore(mode);
            affinity_restore(&saved);
            signal_raise(&team->left);
        } else {
            count_threads(solver);
            team->size = (size_t)omp_get_num_threads();
            threads_add_to_budget(solver, since - seconds_now());
            status = lead(context, team);
            since = seconds_now();
            team->dismissed = true;
            signal_raise(&team->opened);
            affinity_restore(&saved);
            signal_await(&team->left, team->size - 1); /* OpenMP's own barrier would spin */
        }
    }
    threads_add_to_budget(solver, since - seconds_now());
    return team->unpinned ? LODE_ERROR_AFFINITY : status;
}

static lode_status run_alone(lode_solver *solver, team_lead_fn *lead, void *context)
{
    struct team team;
    team.solver = solver, team.size = 1;
    atomic_init(&team.cancelled, false);
    return lead(context, &team);
}

lode_status team_run(lode_solver *solver, struct demand demand, team_lead_fn *lead, void *context)
{
    if (demand.threads == 1)
        return run_alone(solver, lead, context);
    if (solver->team)
        return lead(context, solver->team);

    struct team team = {.solver = solver, .demand = demand, .size = 1};
    const int threads = threads_to_start(solver, demand);
    if (threads > 1 && !(team.members = solver_scratch(solver, SCRATCH_TEAM, team_bytes(threads))))
        return LODE_ERROR_MEMORY;
    lode_status status;
    solver->team = &team;
    const double start = seconds_now();
    if (threads == 1) {
        status = lead(context, &team);
    } else {
        for (int i = 0; i < threads; i++)
            team.members[i] = (struct member_state){.speed = 1};
        /* Tiny blocks are for checks, whose many short rounds have more threads than CPUs. */
        const bool spins = !solver->tiny_blocks;
        signal_open(&team.opened, spins);
        signal_open(&team.finished, spins);
        signal_open(&team.left, spins);
        status = run_together(&team, threads, lead, context);
        signal_close(&team.opened), signal_close(&team.finished), signal_close(&team.left);
    }
    solver->team = NULL;
    threads_note(solver, demand, threads, seconds_now() - start);
    return status;
}

lode_status team_run_region(lode_solver *solver, int threads, team_region_fn *region, void *context)
{
    _Atomic bool unpinned = false;
#pragma omp parallel num_threads(threads)
    {
        struct saved_affinity saved;
        if (!pin(solver, &saved))
            unpinned = true;
        if (omp_get_thread_num() == 0)
            count_threads(solver);
        region(context, (size_t)omp_get_thread_num());
        affinity_restore(&saved);
    }
    return unpinned ? LODE_ERROR_AFFINITY : LODE_OK;
}
