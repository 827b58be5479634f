#include "ladder.h"

#include "affinity.h"
#include "call.h"
#include "text.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SPEED_POINTS = 40 };

/* NULL if no kernel of that name takes the assignment's inputs within its instruction set. */
static const struct kernel *find_rung(const struct rubric *rubric, const char *name)
{
    /* The table runs from slowest to fastest, so the last rival that is allowed is the best. */
    const struct kernel *found = NULL;
    const struct workload *timed = &rubric->workload;
    for (const struct kernel *kernel = kernel_table; kernel < kernel_table + kernel_count;
         kernel++) {
        bool named = strcasecmp(kernel->name, name) == 0 ||
                     (kernel->role == KERNEL_RIVAL && strcasecmp(name, "autovec") == 0);
        bool usable = named && kernel->problem == timed->problem->id && kernel->isa <= rubric->isa;
        for (int i = 0; usable && i < rubric->size_count; i++)
            usable = kernel_takes(kernel, LODE_TASK_SCORE, timed->type, rubric->sizes[i].rows,
                                  timed->sweep, timed->goal);
        found = usable ? kernel : found;
    }
    return found;
}

static bool add_rung(struct ladder *ladder, const struct rubric *rubric, const char *name)
{
    for (int i = 0; i < ladder->count; i++) {
        if (strcasecmp(ladder->rungs[i].name, name) == 0)
            return true;
    }
    const struct kernel *kernel = find_rung(rubric, name);
    if (kernel)
        ladder->rungs[ladder->count++] = (struct ladder_rung){name, .kernel = kernel};
    return kernel != NULL;
}

static bool refuse_goal(const struct ladder *ladder, const struct rubric *rubric, const char *name,
                        struct error *error)
{
    error_set(error, "the rubric's speed.%s names no rung of this assignment on %s; its rungs are",
              name, isa_name(rubric->isa));
    for (int i = 0; i < ladder->count; i++)
        APPEND_TEXT(error->text, "%s %s", i ? "," : "", ladder->rungs[i].name);
    return false;
}

static void add_default_goal(struct rubric *rubric, const char *rung, double points)
{
    if (rubric->sets_points || points == 0)
        return;
    struct speed_goal *goal = &rubric->goals[rubric->goal_count++];
    *goal = (struct speed_goal){.points = points, .ratio = DEFAULT_GOAL_RATIO};
    snprintf(goal->rung, sizeof goal->rung, "%s", rung);
}

static bool has_rival(const struct rubric *rubric, const char *name)
{
    for (int i = 0; i < rubric->rival_count; i++) {
        if (strcasecmp(rubric->rivals[i].name, name) == 0)
            return true;
    }
    return false;
}

/* A teacher's rivals take the place of any rung of the same name, and take all the points. */
static void add_own_rungs(struct ladder *ladder, struct rubric *rubric)
{
    const struct default_rung *rung = rubric_course(rubric)->ladder;
    for (rung = find_rung(rubric, rung->name) ? rung : plain_ladder; rung->name; rung++) {
        if (!has_rival(rubric, rung->name) && add_rung(ladder, rubric, rung->name) &&
            !rubric->rival_count)
            add_default_goal(rubric, rung->name, rung->points);
    }
}

/* Spells out the defaults of version 1, where they differ. It follows the options, as they did. */
static void migrate_version_1(struct rubric *rubric)
{
    const struct default_rung *first = rubric_course(rubric)->ladder;
    const bool same_goals =
        rubric->workload.sweep == LODE_SWEEP_DOWN && find_rung(rubric, first->name);
    rubric->sets_sizes = true;
    if (same_goals || *rubric->reference || rubric->rival_count)
        return;
    add_default_goal(rubric, "autovec", 25);
    add_default_goal(rubric, "avx2", find_rung(rubric, "avx2") ? 15 : 0);
    rubric->sets_points = true;
}

/* Threads earn half of the speed points, where the machine has CPUs for them. */
static bool plan_scaling(struct rubric *rubric, struct error *error)
{
    const int threads = rubric_most_threads(rubric);
    struct speed_goal *scaling = &rubric->scaling;
    if (!rubric->sets_points && rubric->version >= 3 && threads > 1 &&
        threads <= usable_threads()) {
        scaling->points = SPEED_POINTS / 2.0;
        for (int i = 0; i < rubric->goal_count; i++)
            rubric->goals[i].points /= 2;
    }
    if (scaling->ratio == 0)
        scaling->ratio = 1 + (threads - 1) / 2.0;
    if (scaling->points > 0 && threads < 2)
        return FAIL(error,
                    "the rubric's scaling needs more threads than one, as in 'threads = 1,2'");
    return true;
}

bool ladder_plan(struct rubric *rubric, const struct teacher *teacher, struct ladder *ladder,
                 struct error *error)
{
    if (rubric->isa == ISA_AUTO)
        rubric->isa = isa_widest();
    if (!isa_runs_here(rubric->isa))
        return FAIL(error, "the assignment is for %s, which this CPU lacks", isa_name(rubric->isa));
    if (rubric->version == 1)
        migrate_version_1(rubric);
    if (!rubric->sets_sizes && rubric_most_threads(rubric) > 1)
        rubric->sizes[0] = rubric_course(rubric)->threaded_size;

    /* Under the teacher's rules lode's kernels solve another problem, so only a goal adds one. */
    ladder->count = 0;
    if (!teacher->reference)
        add_own_rungs(ladder, rubric);
    for (const struct solution *solution = teacher->solutions;
         solution < teacher->solutions + teacher->count; solution++) {
        ladder->rungs[ladder->count++] = (struct ladder_rung){solution->name, NULL, solution};
        if (solution != teacher->reference)
            add_default_goal(rubric, solution->name, (double)SPEED_POINTS / rubric->rival_count);
    }
    for (int i = 0; i < rubric->goal_count; i++) {
        if (!add_rung(ladder, rubric, rubric->goals[i].rung))
            return refuse_goal(ladder, rubric, rubric->goals[i].rung, error);
    }
    return plan_scaling(rubric, error);
}

void ladder_shorten(struct ladder *ladder)
{
    int kept = 1;
    for (int i = 1; i < ladder->count; i++) {
        if (ladder->rungs[i].kernel && ladder->rungs[i].kernel->role == KERNEL_RUNG)
            ladder->rungs[kept++] = ladder->rungs[i];
    }
    ladder->count = kept;
}

/* A harness kernel has no context argument, as a submission has none. */
static struct call served;

static int64_t call_rung(const void *cells, const int32_t *values, size_t rows, size_t cols)
{
    const struct problem *problem = served.workload.problem;
    const uint8_t *colours = cells;
    lode_grid grid = {problem->has_colours ? values : cells, served.workload.type, rows, cols,
                      cols};
    struct input input = input_borrow(problem, &grid, &colours);
    int64_t score = 0;
    lode_set_threads(served.solver, omp_get_max_threads());
    lode_status status = call_run(&served, &input, &(struct answer){.scores = &score});
    if (status != LODE_OK) {
        fprintf(stderr, "%s\n", lode_status_text(status));
        _Exit(EXIT_FAILURE);
    }
    return score;
}

bool ladder_serve(const struct workload *workload, const char *kernel, struct error *error)
{
    served = (struct call){*workload, .kernel = kernel};
    bool done = call_open(&served) == LODE_OK && lode_harness_serve(call_rung) == 0;
    call_close(&served);
    return done || FAIL(error, "cannot serve the rung %s", kernel);
}
