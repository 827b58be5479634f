#include "answers.h"

#include "chunks.h"
#include "solve_result.h"
#include "trace.h"

#include <stdlib.h>

struct task {
    struct job *job;
    const struct shape *shape;
    const struct solve_request *request;
    int decimals;
};

/* Collective: a result without its answer, for a solve that began at `start`. */
static struct solve_result describe(const struct task *task, double start)
{
    struct job *job = task->job;
    return (struct solve_result){
        .decimals = task->decimals,
        .seconds = crew_largest(job->crew, MPI_Wtime() - start),
        .kernel = lode_last_kernel(job->solver), /* the root always has a share */
        .threads = (int)crew_largest(job->crew, lode_last_threads(job->solver)),
        .ranks = job->crew->size,
    };
}

/* Collective: the ranks finish reading at different times, and that is no part of the solve. */
static double start_together(const struct crew *crew)
{
    MPI_Barrier(crew->comm);
    return MPI_Wtime();
}

/* ---- One case shared by all the ranks ---- */

static bool collect_final(struct job *job, void **final, struct error *error)
{
    const struct slab *slab = &job->share.slab;
    const int64_t *owned = slab->owned ? job->sweep.line + slab->before : NULL;
    size_t bytes = 0;
    return crew_gather(job->crew, owned, slab->owned * sizeof *owned, final, &bytes, error);
}

static bool collect_gold_path(struct job *job, int64_t score, void **path, size_t *count,
                              struct error *error)
{
    *count = job->share.slab.steps;
    *path = calloc(*count, sizeof(size_t));
    return crew_agree(job->crew, *path || FAIL(error, "not enough memory for the path"), error) &&
           trace_path(&job->sweep, job->goal, score, *path, error);
}

static bool collect_catches(struct job *job, void **path, size_t *count, struct error *error)
{
    lode_fish fish = job_fish(job);
    size_t *mine = NULL;
    size_t my_count = 0;
    size_t bytes = 0;
    bool fine = chunks_catches(job->crew, job->solver, &fish, job->share.top, &job->summary, &mine,
                               &my_count, error) &&
                crew_gather(job->crew, mine, my_count * sizeof *mine, path, &bytes, error);
    *count = bytes / sizeof *mine;
    free(mine);
    return fine;
}

static bool answer_together(const struct task *task, size_t index, struct error *error)
{
    struct job *job = task->job;
    const struct solve_request *request = task->request;
    int64_t score = 0;
    void *final = NULL;
    void *path = NULL;
    size_t steps = 0;
    double start = start_together(job->crew);
    bool fine = job_score_together(job, index, &score, error) &&
                (!request->final || collect_final(job, &final, error));
    if (fine && request->path)
        fine = job->share.split == SPLIT_SLABS ? collect_gold_path(job, score, &path, &steps, error)
                                               : collect_catches(job, &path, &steps, error);
    struct solve_result result = describe(task, start);
    if (fine && job->crew->rank == ROOT) {
        result.score = score;
        result.final = final;
        result.final_count = job->share.slab.width;
        result.path = path;
        result.path_count = steps;
        solve_result_print(request, &result);
    }
    free(final);
    free(path);
    return fine;
}

/* ---- Whole cases on each rank ---- */

/* The answers to some cases. Each case has `line` entries of `finals` and `steps` of `paths`. */
struct answers {
    size_t line;
    size_t steps;
    int64_t *scores;
    int64_t *finals;
    size_t *paths;
    size_t caught; /* Fishing has one case, whose path may be shorter than `steps` */
};

static struct answers answers_to(const struct task *task)
{
    const struct shape *shape = task->shape;
    bool right =
        shape->problem->has_sweeps && task->request->call.workload.sweep == LODE_SWEEP_RIGHT;
    size_t line = right ? shape->rows : shape->cols;
    size_t steps = right ? shape->cols : shape->rows;
    return (struct answers){.line = task->request->final ? line : 0,
                            .steps = task->request->path ? steps : 0};
}

static void answers_free(struct answers *answers)
{
    free(answers->scores);
    free(answers->finals);
    free(answers->paths);
}

static lode_status solve_case(const struct task *task, size_t i, struct answers *mine)
{
    lode_solver *solver = task->job->solver;
    const struct input *input = &task->job->input;
    int64_t *score = &mine->scores[i];
    size_t *path = mine->paths + i * mine->steps;
    if (task->request->final) {
        int64_t *final = mine->finals + i * mine->line;
        lode_status status = lode_gold_final(solver, &input->grids[i], final);
        *score = line_best(final, mine->line, task->request->call.workload.goal);
        if (status != LODE_OK || !task->request->path)
            return status;
    }
    const struct input one = input_case(input, i);
    struct answer answer = {score, .path = path};
    lode_status status = input->problem->solve[LODE_TASK_PATH](solver, &one, &answer);
    mine->caught = answer.steps;
    return status;
}

static lode_status solve_own_cases(const struct task *task, struct answers *mine)
{
    const struct job *job = task->job;
    size_t cases = job->share.cases;
    mine->scores = calloc(cases + 1, sizeof *mine->scores);
    mine->finals = calloc(cases * mine->line + 1, sizeof *mine->finals);
    mine->paths = calloc(cases * mine->steps + 1, sizeof *mine->paths);
    if (!mine->scores || !mine->finals || !mine->paths)
        return LODE_ERROR_MEMORY;
    if (cases && !task->request->final && !task->request->path)
        return call_run(&task->request->call, &job->input,
                        &(struct answer){.scores = mine->scores});
    lode_status status = LODE_OK;
    for (size_t i = 0; i < cases && status == LODE_OK; i++)
        status = solve_case(task, i, mine);
    return status;
}

static bool collect(struct job *job, const struct answers *mine, struct answers *all,
                    struct error *error)
{
    struct crew *crew = job->crew;
    size_t entry = job->share.cases * sizeof(int64_t); /* the bytes of one entry of every case */
    void *scores = NULL, *finals = NULL, *paths = NULL;
    size_t bytes = 0;
    bool fine = crew_gather(crew, mine->scores, entry, &scores, &bytes, error) &&
                crew_gather(crew, mine->finals, entry * mine->line, &finals, &bytes, error) &&
                crew_gather(crew, mine->paths, entry * mine->steps, &paths, &bytes, error);
    *all = (struct answers){mine->line, mine->steps, scores, finals, paths, mine->caught};
    return fine;
}

static bool answer_apart(const struct task *task, struct error *error)
{
    struct job *job = task->job;
    const struct solve_request *request = task->request;
    struct answers mine = answers_to(task);
    struct answers all = {0};
    double start = start_together(job->crew);
    bool fine = solve_request_status(request, solve_own_cases(task, &mine), error);
    fine = crew_agree(job->crew, fine, error) && collect(job, &mine, &all, error);

    struct solve_result result = describe(task, start);
    result.seconds /= (double)task->shape->count;
    result.final_count = all.line;
    result.path_count = request->call.workload.problem->has_colours ? all.caught : all.steps;
    for (size_t i = 0; fine && job->crew->rank == ROOT && i < task->shape->count; i++) {
        result.score = all.scores[i];
        result.final = all.finals + i * all.line;
        result.path = all.paths + i * all.steps;
        solve_result_print(request, &result);
    }
    answers_free(&mine);
    answers_free(&all);
    return fine;
}

bool answers_print(struct job *job, const struct shape *shape, const struct solve_request *request,
                   int decimals, struct error *error)
{
    struct task task = {job, shape, request, decimals};
    if (job->share.split == SPLIT_CASES)
        return answer_apart(&task, error);
    bool fine = job_prepare(job, request->path, error);
    for (size_t i = 0; fine && i < shape->count; i++)
        fine = answer_together(&task, i, error);
    return fine;
}
