/*
 * Each trial has a new solver, so that it can be repeated by itself. Input, output and scratch
 * memory all lie against guard pages, and the input is read-only.
 */
#include "trial.h"

#include "internal.h"
#include "problem_checks.h"
#include "random.h"

#include <string.h>

/*
 * A batch has enough grids of one shape to fill a vector and part of another, and then a mixture of
 * shapes and types. Its first four kinds of member overlap and share a shape, and the last is
 * whole.
 */
enum { BATCH_ALIKE = 43, ALIKE_KINDS = 4, BATCH_KINDS = 8, OUTPUT_JUNK = 0x5a };

/* In no regular order, so that a score from the wrong lane shows. */
static size_t batch_kind(size_t index)
{
    return random_word(0, index) % (index < BATCH_ALIKE ? ALIKE_KINDS : BATCH_KINDS);
}

static lode_grid batch_member(const lode_grid *grid, size_t kind)
{
    const size_t spare_rows = grid->rows > 1, spare_cols = grid->cols > 1;
    if (kind < ALIKE_KINDS)
        return grid_part(grid, kind / 2 * spare_rows, kind % 2 * spare_cols,
                         grid->rows - spare_rows, grid->cols - spare_cols);
    if (kind == BATCH_KINDS - 1)
        return *grid;
    /* The lower half, with its bytes read as cells of its own type or a narrower whole number. */
    lode_grid half = grid_part(grid, grid->rows / 2, 0, divide_up(grid->rows, 2), grid->cols);
    if (!cell_is_float(grid->type))
        half.type = (lode_type)min_size(kind - ALIKE_KINDS, grid->type);
    const size_t ratio = cell_bytes(grid->type) / cell_bytes(half.type);
    half.cols *= ratio, half.stride *= ratio;
    return half;
}

/* ---- The reference's answers, worked out once for all the kernels ---- */

static bool reference_answered(lode_status status, struct trial_result *result)
{
    return status == LODE_OK ||
           TRIAL_FAIL(result, TRIAL_UNKNOWN, "the reference failed: %s", lode_status_text(status));
}

bool fixture_pose(struct fixture *fixture, const struct check_case *checked,
                  struct trial_result *result)
{
    const struct workload *workload = &checked->workload;
    const struct input *input = &checked->input;
    struct answer *expected = &fixture->expected;
    fixture->checked = checked;
    fixture->knows_batch = false;
    answer_free(expected);
    lode_task task = input->problem->solve[LODE_TASK_FINAL] ? LODE_TASK_FINAL : LODE_TASK_SCORE;
    struct call call = {*workload, task, "reference", .threads = 1};
    lode_status status =
        answer_allocate(expected, &call, input) ? call_open(&call) : LODE_ERROR_MEMORY;
    if (status == LODE_OK)
        status = call_run(&call, input, expected);
    if (status == LODE_OK && expected->line)
        expected->scores[0] =
            line_best(expected->line, workload_width(workload, input->grids), workload->goal);
    call_close(&call);
    return reference_answered(status, result);
}

static bool learn_batch(struct fixture *fixture, struct trial_result *result)
{
    const struct check_case *checked = fixture->checked;
    int64_t scores[BATCH_KINDS] = {[BATCH_KINDS - 1] = fixture->expected.scores[0]};
    lode_status status = LODE_OK;
    for (size_t kind = 0; kind < BATCH_KINDS - 1 && status == LODE_OK; kind++) {
        lode_grid member = batch_member(checked->input.grids, kind);
        struct input one = input_borrow(checked->input.problem, &member, NULL);
        status = call_once(&checked->workload, "reference", &one, &scores[kind]);
    }
    for (size_t i = 0; i < BATCH_SIZE; i++)
        fixture->expected_batch[i] = scores[batch_kind(i)];
    fixture->knows_batch = status == LODE_OK;
    return reference_answered(status, result);
}

/* ---- The kernel's answer ---- */

/* The longest part of the answer, which a kernel could overrun, goes against a guard page. */
static bool place_answer(struct fixture *fixture, const struct call *call,
                         const struct input *input, enum guard_side side, struct answer *answer)
{
    bool scores = call->task == LODE_TASK_SCORE;
    size_t bytes = scores ? input->count * sizeof *answer->scores : answer_bytes(call, input);
    void *output = guarded_place(&fixture->output, bytes, side);
    if (!output)
        return false;
    memset(output, OUTPUT_JUNK, bytes);
    answer->scores = scores ? output : answer->scores;
    answer->line = output;
    answer->path = output;
    return true;
}

static lode_status solve(struct call *call, const struct setting *setting,
                         const struct input *input, struct answer *answer)
{
    lode_status status = call_open(call);
    if (status != LODE_OK)
        return status;
    solver_use_tiny_blocks(call->solver, setting->tiny_blocks);
    status = setting->call == CALL_HALVES
                 ? checks_of(input->problem)->solve_in_halves(call, input, answer)
                 : call_run(call, input, answer);
    call_close(call);
    return status;
}

bool trial_run(struct fixture *fixture, const struct kernel *kernel, const struct setting *setting,
               struct trial_result *result)
{
    const struct check_case *checked = fixture->checked;
    if (!guarded_input_set(&fixture->input, &checked->input, setting->side, setting->padding))
        return TRIAL_FAIL(result, TRIAL_UNKNOWN, "out of memory");
    struct input input = fixture->input.input;
    struct answer expected = fixture->expected;
    lode_grid batch[BATCH_SIZE];
    if (setting->call == CALL_BATCH) {
        if (!fixture->knows_batch && !learn_batch(fixture, result))
            return false;
        for (size_t i = 0; i < BATCH_SIZE; i++)
            batch[i] = batch_member(input.grids, batch_kind(i));
        input = (struct input){input.problem, BATCH_SIZE, .grids = batch};
        expected.scores = fixture->expected_batch;
    }

    /* In signed lanes of any width, the junk beats real scores. */
    fixture->scratch.junk = checked->workload.goal == LODE_MAX ? 0x70 : 0x90;
    fixture->scratch.side = setting->side;
    struct call call = {checked->workload, setting_task(setting, input.problem), kernel->name,
                        setting->threads, .allocator = scratch_allocator(&fixture->scratch)};
    struct answer answer = {.scores = &(int64_t){INT64_MIN}};
    lode_status status = place_answer(fixture, &call, &input, setting->side, &answer)
                             ? solve(&call, setting, &input, &answer)
                             : LODE_ERROR_MEMORY;
    if (status == LODE_ERROR_MEMORY)
        return TRIAL_FAIL(result, TRIAL_UNKNOWN, "out of memory");
    if (status != LODE_OK)
        return TRIAL_FAIL(result, TRIAL_WRONG, "it failed: %s", lode_status_text(status));
    if (call_verify(&call, &input, &answer, &expected, "the reference", &result->reason))
        return true;
    result->end = TRIAL_WRONG;
    return false;
}

void fixture_free(struct fixture *fixture)
{
    answer_free(&fixture->expected);
    guarded_input_free(&fixture->input);
    guarded_free(&fixture->output);
    scratch_free_rooms(&fixture->scratch);
}
