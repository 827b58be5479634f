#include "contest.h"

#include "cells.h"
#include "fill.h"
#include "heat.h"
#include "interrupt.h"
#include "io.h"
#include "roofs.h"

#include <stdlib.h>
#include <string.h>

/* The reference, and scalar if that fails, may each need a place beside the cases asked for. */
enum { SPARE_ENTRANTS = 2, SAMPLE_SIDE = 200, SAMPLE_FISH = 50000 };

static struct entrant *add_entrant(struct contest *contest, struct bench_case of)
{
    struct entrant *entrant = &contest->entrants[contest->count++];
    entrant->contender =
        (struct contender){.of = of, .input = contest->input, .memory_left = &contest->memory_left};
    return entrant;
}

/* ---- The baseline ---- */

static struct entrant *find_entrant(const struct contest *contest, const char *kernel)
{
    for (size_t i = 0; i < contest->count; i++) {
        const struct bench_case *of = &contest->entrants[i].contender.of;
        if (strcmp(of->kernel, kernel) == 0 && of->threads == 1 && !of->path)
            return &contest->entrants[i];
    }
    return NULL;
}

static bool try_baseline(struct contest *contest, const char *kernel)
{
    contest->baseline = find_entrant(contest, kernel);
    if (!contest->baseline) {
        contest->baseline = add_entrant(
            contest, (struct bench_case){*contest->workload, .kernel = kernel, .threads = 1});
        contest->baseline->hidden = true;
    }
    return heat_verify(contest, contest->baseline);
}

/* Before scalar stands in for the reference, the two must agree on a corner of this very input. */
static bool scalar_disagrees(const struct contest *contest)
{
    struct input corner = {.problem = contest->input->problem, .count = 1};
    lode_grid grid;
    lode_fish fish;
    if (contest->input->grids) {
        const lode_grid *whole = contest->input->grids;
        grid = grid_part(whole, 0, 0, min_size(whole->rows, SAMPLE_SIDE),
                         min_size(whole->cols, SAMPLE_SIDE));
        corner.grids = &grid;
    } else {
        fish = contest->input->fish[0];
        fish.count = min_size(fish.count, SAMPLE_FISH);
        corner.fish = &fish;
    }
    int64_t expected = 0, found = 0;
    lode_solver *solver = lode_solver_new();
    bool solved = solver && !lode_set_threads(solver, 1) &&
                  !lode_set_sweep(solver, contest->workload->sweep) &&
                  !lode_set_goal(solver, contest->workload->goal) &&
                  !lode_set_kernel(solver, "reference") &&
                  !input_solve(solver, &corner, &expected) && !lode_set_kernel(solver, "scalar") &&
                  !input_solve(solver, &corner, &found);
    lode_solver_free(solver);
    return solved && found != expected;
}

static bool choose_baseline(struct contest *contest)
{
    if (reference_is_affordable(contest->workload) || find_entrant(contest, "reference")) {
        if (!try_baseline(contest, "reference"))
            return false;
        if (contest->baseline->verified || interrupt_seen())
            return true;
    }
    if (!scalar_disagrees(contest))
        return try_baseline(contest, "scalar");
    contest->session->wrong_answers++;
    session_leave_out(contest->session, workload_name(contest->workload).text,
                      "wrong answer: scalar and the reference disagree on a corner of it");
    contest->baseline = NULL;
    return true;
}

/* ---- Heats ---- */

static int entrant_threads(const struct contest *contest, const struct entrant *entrant)
{
    return plan_threads(contest->session->crew, entrant->contender.of.threads);
}

static bool fill(struct contest *contest, struct input *input, int threads)
{
    struct session *session = contest->session;
    table_progress(&session->table, "generating %s", workload_name(contest->workload).text);
    if (!crew_enter(session->crew, threads, contest->error))
        return false;
    workload_fill(contest->workload, input, threads);
    crew_leave(session->crew);
    return true;
}

/*
 * On one NUMA node all the entrants form one heat. On several, each thread count has its own, on
 * an input whose pages were placed for it. The first is that of one thread, with the baseline.
 */
static bool run_heats(struct contest *contest, struct input *generated, struct entrant **heat)
{
    bool placed = generated && machine_is_numa();
    if (generated && !fill(contest, generated, placed ? 1 : contest->session->crew->all))
        return false;
    if (!choose_baseline(contest))
        return false;
    if (!contest->baseline || !contest->baseline->verified)
        return true;
    for (int threads = 1; threads <= (placed ? LODE_MAX_THREADS : 1); threads++) {
        size_t count = 0;
        for (size_t i = 0; i < contest->count; i++) {
            if (!placed || entrant_threads(contest, &contest->entrants[i]) == threads)
                heat[count++] = &contest->entrants[i];
        }
        if (count == 0 || interrupt_seen())
            continue;
        if ((threads > 1 && !fill(contest, generated, threads)) || !heat_run(contest, heat, count))
            return false;
    }
    return true;
}

/* ---- Rows ---- */

static struct row row_of(const struct contest *contest, const struct entrant *entrant)
{
    const struct contender *contender = &entrant->contender;
    size_t items = input_items(contest->input);
    return (struct row){
        .of = contender->of,
        .samples = contender->samples,
        .sample_count = contender->sample_count,
        .items = items,
        .bytes = input_bytes(contest->input),
        .kernel_used = entrant->kernel_used,
        .threads_used = entrant->threads_used,
        .cpus = entrant->cpus,
        .baseline = contest->baseline->contender.of.kernel,
        .read_roof = entrant->roof ? read_roof_best(entrant->roof).bytes_per_second : 0,
        .compute_roof = entrant->compute_roof,
        .operations = (double)items * operations_per_item(contest->workload->problem),
        .scratch_bytes = contender->peak_scratch_bytes,
    };
}

static bool add_rows(const struct contest *contest)
{
    struct session *session = contest->session;
    struct row baseline = row_of(contest, contest->baseline);
    double baseline_seconds = baseline.sample_count ? row_figures(&baseline).median : 0;
    for (size_t i = 0; i < contest->count; i++) {
        const struct entrant *entrant = &contest->entrants[i];
        if (entrant->hidden || !entrant->verified || entrant->contender.sample_count == 0)
            continue;
        struct row row = row_of(contest, entrant);
        row.baseline_seconds = baseline_seconds;
        char score[DECIMAL_TEXT];
        if (session->file && contest->input->count == 1)
            row.score = format_decimal(score, contest->expected[0], contest->input->decimals);
        if (!results_add(&session->results, &row, contest->error))
            return false;
        table_print_row(&session->table, &row);
        if (row_figures(&row).roof_share > 1)
            results_warn(&session->results, "The roof of %s was measured too low: the row beat it.",
                         case_name(&row.of).text);
    }
    return true;
}

static bool run_on_input(struct contest *contest, struct input *generated,
                         const struct plan_entry *cases, size_t count)
{
    contest->entrants = calloc(count + SPARE_ENTRANTS, sizeof *contest->entrants);
    contest->expected = calloc(contest->input->count, sizeof *contest->expected);
    struct entrant **heat = calloc(count + SPARE_ENTRANTS, sizeof(struct entrant *));
    bool ran = (contest->entrants && contest->expected && heat) ||
               FAIL(contest->error, "not enough memory");
    for (size_t i = 0; ran && i < count; i++)
        add_entrant(contest, cases[i].of);
    ran = ran && run_heats(contest, generated, heat) && (!contest->baseline || add_rows(contest));

    for (size_t i = 0; i < contest->count; i++) {
        contender_free(&contest->entrants[i].contender);
        free(contest->entrants[i].cpus);
    }
    free(heat);
    free(contest->expected);
    free(contest->entrants);
    return ran;
}

bool contest_run(struct session *session, const struct plan_entry *cases, size_t count,
                 struct error *error)
{
    const struct workload *workload = &cases->of.workload;
    struct contest contest = {.session = session,
                              .workload = workload,
                              .input = session->file,
                              .memory_left = memory_budget(),
                              .error = error};
    if (session->file)
        return run_on_input(&contest, NULL, cases, count);

    struct input input;
    struct error ignored;
    if (workload_bytes(workload) > (double)contest.memory_left ||
        !input_allocate(&input, workload->problem, workload->type, workload->rows, workload->cols,
                        max_size(workload->count, 1), &ignored)) {
        session_leave_out(session, workload_name(workload).text, NO_MEMORY_REASON);
        return true;
    }
    contest.input = &input;
    contest.memory_left -= input_bytes(&input);
    bool ran = run_on_input(&contest, &input, cases, count);
    input_free(&input);
    return ran;
}
