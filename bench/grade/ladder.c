#include "ladder.h"

#include "call.h"
#include "cpu.h"
#include "harness.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct default_rung {
    const char *name;
    double points; /* when the rubric gives none */
};

static const struct default_rung teaching_ladder[] = {{"rung-table", 0},    {"rung-rolling", 0},
                                                      {"rung-autovec", 10}, {"rung-intrinsics", 10},
                                                      {"rung-narrow", 10},  {"rung-tiles", 10},
                                                      {"rung-threads", 0},  {"avx2", 0},
                                                      {"avx512", 0},        {NULL, 0}};

static const struct default_rung plain_ladder[] = {{"reference", 0}, {"scalar", 0}, {"autovec", 25},
                                                   {"avx2", 15},     {"avx512", 0}, {NULL, 0}};

static bool settle_isa(struct rubric *rubric, struct error *error)
{
    if (rubric->isa == ISA_AUTO)
        rubric->isa = isa_widest();
    return isa_runs_here(rubric->isa) ||
           FAIL(error, "the assignment is for %s, which this CPU lacks", isa_name(rubric->isa));
}

/* NULL if no kernel of that name takes the assignment's inputs within its instruction set. */
static const struct kernel *find_rung(const struct rubric *rubric, const char *name)
{
    /* The table runs from slowest to fastest, so the last rival that is allowed is the best. */
    const struct kernel *found = NULL;
    lode_type type = rubric->problem->has_colours ? LODE_I32 : LODE_U8;
    for (const struct kernel *kernel = kernel_table; kernel < kernel_table + kernel_count;
         kernel++) {
        bool named = strcmp(kernel->name, name) == 0 ||
                     (kernel->role == KERNEL_RIVAL && strcmp(name, "autovec") == 0);
        bool usable = named && kernel->problem == rubric->problem->id && kernel->isa <= rubric->isa;
        for (int i = 0; usable && i < rubric->size_count; i++)
            usable = kernel_takes(kernel, LODE_TASK_SCORE, type, rubric->sizes[i].rows,
                                  rubric->sweep, LODE_MAX);
        found = usable ? kernel : found;
    }
    return found;
}

static bool add_rung(struct ladder *ladder, const struct rubric *rubric, const char *name)
{
    for (int i = 0; i < ladder->count; i++) {
        if (strcmp(ladder->rungs[i].name, name) == 0)
            return true;
    }
    struct ladder_rung *rung = &ladder->rungs[ladder->count];
    snprintf(rung->name, sizeof rung->name, "%s", name);
    rung->kernel = find_rung(rubric, name);
    ladder->count += rung->kernel != NULL;
    return rung->kernel != NULL;
}

static bool refuse_goal(const struct ladder *ladder, const struct rubric *rubric, const char *name,
                        struct error *error)
{
    error_set(error, "the rubric's speed.%s names no rung of this assignment on %s; its rungs are",
              name, isa_name(rubric->isa));
    for (int i = 0; i < ladder->count; i++)
        error_set(error, "%s%s %s", error->text, i ? "," : "", ladder->rungs[i].name);
    return false;
}

bool ladder_plan(struct rubric *rubric, struct ladder *ladder, struct error *error)
{
    if (!settle_isa(rubric, error))
        return false;
    ladder->count = 0;
    bool teaching = rubric->problem->has_sweeps && find_rung(rubric, teaching_ladder[0].name);
    for (const struct default_rung *rung = teaching ? teaching_ladder : plain_ladder; rung->name;
         rung++) {
        if (!add_rung(ladder, rubric, rung->name) || rubric->sets_points || rung->points == 0)
            continue;
        struct speed_goal *goal = &rubric->goals[rubric->goal_count++];
        *goal = (struct speed_goal){.points = rung->points, .ratio = DEFAULT_GOAL_RATIO};
        snprintf(goal->rung, sizeof goal->rung, "%s", rung->name);
    }
    for (int i = 0; i < rubric->goal_count; i++) {
        if (!add_rung(ladder, rubric, rubric->goals[i].rung))
            return refuse_goal(ladder, rubric, rubric->goals[i].rung, error);
    }
    return true;
}

/* A harness kernel has no context argument, as a submission has none. */
static struct call served;

static int64_t call_rung(const void *cells, const int32_t *values, size_t rows, size_t cols)
{
    const struct problem *problem = served.workload.problem;
    const uint8_t *colours = cells;
    lode_grid grid = problem->has_colours ? (lode_grid){values, LODE_I32, rows, 1, 1}
                                          : (lode_grid){cells, LODE_U8, rows, cols, cols};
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

bool ladder_serve(const struct problem *problem, lode_sweep sweep, const char *kernel,
                  struct error *error)
{
    served = (struct call){{problem, .sweep = sweep}, .kernel = kernel};
    bool done = call_open(&served) == LODE_OK && lode_harness_serve(call_rung) == 0;
    call_close(&served);
    return done || FAIL(error, "cannot serve the rung %s", kernel);
}
