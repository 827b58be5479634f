#include "call.h"

#include "float_scores.h"
#include "text.h"

#include <inttypes.h>
#include <stdlib.h>

lode_status call_open(struct call *call)
{
    const struct allocator *own = &call->allocator;
    call->solver = own->allocate
                       ? lode_solver_new_with_allocator(own->allocate, own->release, own->context)
                       : lode_solver_new();
    lode_solver *solver = call->solver;
    lode_status status = solver ? lode_set_kernel(solver, call->kernel) : LODE_ERROR_MEMORY;
    status = status ? status : lode_set_threads(solver, call->threads);
    status = status ? status : lode_set_cpus(solver, call->cpus, call->cpu_count);
    status = status ? status : lode_set_sweep(solver, call->workload.sweep);
    status = status ? status : lode_set_goal(solver, call->workload.goal);
    if (status != LODE_OK)
        call_close(call);
    return status;
}

void call_close(struct call *call)
{
    lode_solver_free(call->solver);
    call->solver = NULL;
}

lode_status call_once(const struct workload *workload, const char *kernel,
                      const struct input *input, int64_t *scores)
{
    struct call call = {*workload, LODE_TASK_SCORE, kernel, .threads = 1};
    lode_status status = call_open(&call);
    if (status == LODE_OK)
        status = call_run(&call, input, &(struct answer){.scores = scores});
    call_close(&call);
    return status;
}

/* ---- Verifying ---- */

/* `what` names one number, or if `is_list` all of them. */
static bool agree(const char *what, bool is_list, const int64_t *found, const int64_t *expected,
                  size_t count, lode_type type, const char *judge, struct error *how)
{
    for (size_t i = 0; i < count; i++) {
        if (found[i] == expected[i])
            continue;
        char entry[48] = "";
        if (is_list)
            APPEND_TEXT(entry, "entry %zu of ", i);
        if (cell_is_float(type))
            return FAIL(how, "%s%s is %.17g, but %s gives %.17g", entry, what,
                        float_of_score(type, found[i]), judge, float_of_score(type, expected[i]));
        return FAIL(how, "%s%s is %" PRId64 ", but %s gives %" PRId64, entry, what, found[i], judge,
                    expected[i]);
    }
    return true;
}

bool call_verify(const struct call *call, const struct input *input, const struct answer *answer,
                 const struct answer *expected, const char *judge, struct error *how)
{
    const struct workload *workload = &call->workload;
    const lode_type type = input->grids->type;
    if (call->task == LODE_TASK_FINAL)
        return agree("the final line", true, answer->line, expected->line,
                     workload_width(workload, input->grids), type, judge, how);
    bool batch = input->count > 1;
    if (!agree(batch ? "the batch" : "the score", batch, answer->scores, expected->scores,
               input->count, type, judge, how))
        return false;
    if (call->task != LODE_TASK_PATH)
        return true;
    int64_t worth = 0;
    if (!workload->problem->rescore(input, workload->sweep, answer, &worth))
        return FAIL(how, "the path breaks the rules");
    return agree("the worth of the path", false, &worth, expected->scores, 1, type, judge, how);
}

/* ---- Room for answers ---- */

size_t answer_bytes(const struct call *call, const struct input *input)
{
    size_t bytes = 0;
    for (const lode_grid *grid = input->grids; grid < input->grids + input->count; grid++) {
        if (call->task == LODE_TASK_PATH)
            bytes = max_size(bytes, workload_steps(&call->workload, grid) * sizeof(size_t));
        if (call->task == LODE_TASK_FINAL)
            bytes = max_size(bytes, workload_width(&call->workload, grid) * sizeof(int64_t));
    }
    return bytes;
}

bool answer_allocate(struct answer *answer, const struct call *call, const struct input *input)
{
    if (!answer->scores)
        answer->scores = calloc(max_size(input->count, 1), sizeof *answer->scores);
    if (!answer->scores || call->task == LODE_TASK_SCORE)
        return answer->scores != NULL;
    void *room = calloc(max_size(answer_bytes(call, input), 1), 1);
    if (call->task == LODE_TASK_PATH)
        answer->path = room;
    else
        answer->line = room;
    return room != NULL;
}

void answer_free(struct answer *answer)
{
    free(answer->scores);
    free(answer->line);
    free(answer->path);
    *answer = (struct answer){0};
}
