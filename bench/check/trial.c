/*
 * Each trial has a new solver, so that it can be repeated by itself. Input, output and scratch
 * memory all lie against guard pages, and the input is read-only.
 */
#include "trial.h"

#include "cells.h"
#include "internal.h"
#include "rescore.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Enough grids of one shape to fill a vector, then a mixture. */
enum { BATCH_ALIKE = 17, BATCH_SIZE = 23, OUTPUT_JUNK = 0x5a };

struct trial {
    struct rig *rig;
    const struct question *question;
    const struct setting *setting;
    lode_solver *solver;
    struct verdict *verdict;
};

bool verdict_set(struct verdict *verdict, enum outcome outcome, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(verdict->reason, sizeof verdict->reason, format, arguments);
    va_end(arguments);
    verdict->outcome = outcome;
    return false;
}

static bool out_of_memory(struct verdict *verdict)
{
    return verdict_set(verdict, OUTCOME_UNKNOWN, "out of memory");
}

static bool oracle_answered(lode_status status, struct verdict *verdict)
{
    return status == LODE_OK || verdict_set(verdict, OUTCOME_UNKNOWN, "the reference failed: %s",
                                            lode_status_text(status));
}

static bool succeeded(struct trial *trial, lode_status status)
{
    if (status == LODE_ERROR_MEMORY)
        return out_of_memory(trial->verdict);
    return status == LODE_OK ||
           verdict_set(trial->verdict, OUTCOME_WRONG, "it failed: %s", lode_status_text(status));
}

static bool agrees(struct trial *trial, const char *what, int64_t found, int64_t expected)
{
    return found == expected || verdict_set(trial->verdict, OUTCOME_WRONG,
                                            "%s is %" PRId64 ", but the reference gives %" PRId64,
                                            what, found, expected);
}

static bool entry_agrees(struct trial *trial, const char *list, size_t index, int64_t found,
                         int64_t expected)
{
    if (found == expected)
        return true;
    char what[64];
    snprintf(what, sizeof what, "entry %zu of the %s", index, list);
    return agrees(trial, what, found, expected);
}

static bool line_agrees(struct trial *trial, const int64_t *line)
{
    const struct oracle *oracle = &trial->rig->oracle;
    for (size_t i = 0; i < oracle->width; i++) {
        if (!entry_agrees(trial, "final line", i, line[i], oracle->line[i]))
            return false;
    }
    return true;
}

/* Room for the solver's answer, or NULL with a verdict. */
static void *place_output(struct trial *trial, size_t bytes, int fill)
{
    void *output = guarded_place(&trial->rig->output, bytes, trial->setting->side);
    if (output)
        return memset(output, fill, bytes);
    out_of_memory(trial->verdict);
    return NULL;
}

static bool try_score(struct trial *trial)
{
    struct input input = {.problem = trial->question->input.problem,
                          .count = 1,
                          .grids = &trial->rig->input.grid,
                          .fish = &trial->rig->input.fish};
    int64_t score = INT64_MIN;
    return succeeded(trial, input_solve(trial->solver, &input, &score)) &&
           agrees(trial, "the score", score, trial->rig->oracle.score);
}

static bool try_path(struct trial *trial)
{
    lode_problem problem = trial->question->input.problem;
    const lode_grid *grid = &trial->rig->input.grid;
    const lode_fish *fish = &trial->rig->input.fish;
    lode_sweep sweep = trial->question->sweep;
    size_t length = problem == LODE_FISHING    ? fish->count
                    : sweep == LODE_SWEEP_DOWN ? grid->rows
                                               : grid->cols;
    size_t *path = place_output(trial, length * sizeof *path, OUTPUT_JUNK);
    if (!path)
        return false;

    int64_t score = INT64_MIN;
    lode_status status = LODE_OK;
    if (problem == LODE_FISHING)
        status = lode_fishing_path(trial->solver, fish, &score, path, &length);
    else if (problem == LODE_GOLD)
        status = lode_gold_path(trial->solver, grid, &score, path);
    else
        status = lode_starry_path(trial->solver, grid, &score, path);
    if (!succeeded(trial, status) || !agrees(trial, "the score", score, trial->rig->oracle.score))
        return false;

    int64_t worth = 0;
    bool legal = problem == LODE_FISHING ? rescore_fishing(fish, path, length, &worth)
                 : problem == LODE_GOLD  ? rescore_gold(grid, sweep, path, &worth)
                                         : rescore_starry(grid, path, &worth);
    if (!legal)
        return verdict_set(trial->verdict, OUTCOME_WRONG, "the path breaks the rules");
    return agrees(trial, "the worth of the path", worth, score);
}

static bool try_final(struct trial *trial)
{
    int64_t *line = place_output(trial, trial->rig->oracle.width * sizeof *line, OUTPUT_JUNK);
    return line &&
           succeeded(trial, lode_gold_final(trial->solver, &trial->rig->input.grid, line)) &&
           line_agrees(trial, line);
}

static size_t batch_kind(size_t index)
{
    return index % (index < BATCH_ALIKE ? BATCH_KINDS - 1 : BATCH_KINDS);
}

static bool try_batch(struct trial *trial)
{
    struct oracle *oracle = &trial->rig->oracle;
    lode_grid grids[BATCH_SIZE];
    for (size_t i = 0; i < BATCH_SIZE; i++)
        grids[i] = batch_member(&trial->rig->input.grid, batch_kind(i));
    struct input batch = {
        .problem = trial->question->input.problem, .count = BATCH_SIZE, .grids = grids};
    int64_t *scores = place_output(trial, BATCH_SIZE * sizeof *scores, OUTPUT_JUNK);
    bool right = scores && oracle_answered(oracle_ask_batch(oracle), trial->verdict) &&
                 succeeded(trial, input_solve(trial->solver, &batch, scores));
    for (size_t i = 0; right && i < BATCH_SIZE; i++)
        right = entry_agrees(trial, "batch", i, scores[i], oracle->batch[batch_kind(i)]);
    return right;
}

static bool try_gold_halves(struct trial *trial)
{
    const lode_grid *grid = &trial->rig->input.grid;
    bool down = trial->question->sweep == LODE_SWEEP_DOWN;
    size_t steps = down ? grid->rows : grid->cols;
    int64_t *line = place_output(trial, trial->rig->oracle.width * sizeof *line, 0);
    bool right = line != NULL;
    for (size_t half = 0; right && half < min_size(2, steps); half++) {
        size_t first = share_start(steps, 2, half);
        size_t count = share_start(steps, 2, half + 1) - first;
        lode_grid part = down ? grid_part(grid, first, 0, count, grid->cols)
                              : grid_part(grid, 0, first, grid->rows, count);
        right = succeeded(trial, gold_resume(trial->solver, &part, line));
    }
    return right && line_agrees(trial, line);
}

static bool try_fishing_halves(struct trial *trial)
{
    const lode_fish *fish = &trial->rig->input.fish;
    struct fishing_summary whole = fishing_summary_empty();
    for (size_t half = 0; half < 2; half++) {
        size_t first = share_start(fish->count, 2, half);
        lode_fish part = {fish->colours + first,
                          (const char *)fish->values + first * cell_bytes(fish->type), fish->type,
                          share_start(fish->count, 2, half + 1) - first};
        struct fishing_summary summary;
        if (!succeeded(trial, fishing_summarise(trial->solver, &part, &summary)))
            return false;
        fishing_summary_append(&whole, &summary);
    }
    return agrees(trial, "the score", fishing_summary_score(&whole), trial->rig->oracle.score);
}

static bool try_halves(struct trial *trial)
{
    return trial->question->input.problem == LODE_GOLD ? try_gold_halves(trial)
                                                       : try_fishing_halves(trial);
}

static bool configure(struct trial *trial, const struct kernel *kernel)
{
    solver_use_tiny_blocks(trial->solver, trial->setting->tiny_blocks);
    return succeeded(trial, lode_set_kernel(trial->solver, kernel->name)) &&
           succeeded(trial, lode_set_threads(trial->solver, trial->setting->threads)) &&
           succeeded(trial, lode_set_sweep(trial->solver, trial->question->sweep)) &&
           succeeded(trial, lode_set_goal(trial->solver, trial->question->goal));
}

bool rig_pose(struct rig *rig, const struct question *question, struct verdict *verdict)
{
    return oracle_answered(oracle_ask(&rig->oracle, question), verdict);
}

bool trial_run(struct rig *rig, const struct kernel *kernel, const struct setting *setting,
               struct verdict *verdict)
{
    static bool (*const calls[CALLS])(struct trial *) = {try_score, try_path, try_final, try_batch,
                                                         try_halves};
    const struct question *question = rig->oracle.question;
    if (!guarded_input_set(&rig->input, &question->input, setting->side, setting->padding))
        return out_of_memory(verdict);

    /* In signed lanes of any width, the junk beats real scores. */
    rig->scratch.junk = question->goal == LODE_MAX ? 0x70 : 0x90;
    rig->scratch.side = setting->side;
    struct trial trial = {rig, question, setting, scratch_new_solver(&rig->scratch), verdict};
    if (!trial.solver)
        return out_of_memory(verdict);
    bool right = configure(&trial, kernel) && calls[setting->call](&trial);
    lode_solver_free(trial.solver);
    return right;
}

void rig_free(struct rig *rig)
{
    oracle_free(&rig->oracle);
    guarded_input_free(&rig->input);
    guarded_free(&rig->output);
    scratch_free_rooms(&rig->scratch);
}
