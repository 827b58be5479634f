#include "shapes.h"

#include "kernel_sets.h"
#include "random.h"

enum { SHAPES_A_FAMILY = 20 };

struct range {
    double least, most;
};

/* The width is across the sweep. Of the number of steps and of cells, a family gives one, or both
 * for a batch. */
struct family {
    const struct problem *problem;
    enum { ANY_SWEEP, ONLY_RIGHT, ONLY_DOWN } sweeps;
    lode_task task;
    struct range width, steps, cells;
    double bytes; /* if set, this fixes the number of cells */
};

/* scripts/results/figures.jq tells these apart by their shapes, so the ranges do not overlap. */
static const struct family families[] = {
    {&gold_problem, ONLY_DOWN, .width = {48, 4e5}, .cells = {6e4, 3e7}},
    {&gold_problem, ONLY_RIGHT, .width = {48, 4e5}, .cells = {6e4, 3e7}},
    {&gold_problem, .width = {5000, 5e4}, .bytes = 3e8},
    {&gold_problem, .task = LODE_TASK_PATH, .width = {48, 6000}, .steps = {48, 6000}},
    {&gold_problem, .width = {2, 47}, .cells = {4e5, 3e7}},
    {&gold_problem, .width = {4, 48}, .steps = {4, 48}, .cells = {2e5, 2e7}},
    {&fishing_problem, .width = {1, 1}, .steps = {1e3, 6e7}},
    {&fishing_problem, .task = LODE_TASK_PATH, .width = {1, 1}, .steps = {1e3, 1e7}},
    {&starry_problem, .width = {30, 3000}, .steps = {30, 3000}},
    {&starry_problem, .task = LODE_TASK_PATH, .width = {30, 3000}, .steps = {30, 3000}},
    {&starry_problem, .width = {6, 48}, .steps = {6, 48}, .cells = {2e5, 2e6}},
};

static const struct contents {
    const struct problem *problem;
    lode_type type;
    const char *pattern;
} contents[] = {
    {&gold_problem, LODE_U8, "uniform"},       {&gold_problem, LODE_U8, "bytes"},
    {&gold_problem, LODE_I16, "bytes"},        {&gold_problem, LODE_I16, "full-range"},
    {&gold_problem, LODE_I32, "bytes"},        {&gold_problem, LODE_F32, "uniform"},
    {&gold_problem, LODE_F64, "uniform"},      {&fishing_problem, LODE_U8, "uniform"},
    {&fishing_problem, LODE_U8, "colours256"}, {&fishing_problem, LODE_I32, "uniform"},
    {&starry_problem, LODE_U8, "uniform"},     {&starry_problem, LODE_U8, "sparse"},
    {&starry_problem, LODE_U8, "dense"},       {&starry_problem, LODE_U8, "bytes"},
};

static size_t draw_size(struct random *random, struct range range)
{
    return random_size(random, range.least, range.most);
}

static struct workload draw_workload(struct random *random, const struct family *family)
{
    enum { FEWEST_STEPS = 48 };
    const struct contents *held;
    do
        held = &contents[random_below(random, sizeof contents / sizeof *contents)];
    while (held->problem != family->problem);

    const size_t width = draw_size(random, family->width);
    const size_t cells = family->cells.most > 0 ? draw_size(random, family->cells)
                                                : (size_t)family->bytes / cell_bytes(held->type);
    const size_t steps = family->steps.most > 0 ? draw_size(random, family->steps)
                                                : max_size(cells / width, FEWEST_STEPS);
    struct workload workload =
        with_cells(held->type, workload_of(family->problem, held->pattern, steps, width));
    if (family->steps.most > 0 && cells > 0)
        workload.count = cells / (width * steps);
    if (family->problem->has_sweeps) {
        const bool is_down =
            family->sweeps == ANY_SWEEP ? random_below(random, 2) : family->sweeps == ONLY_DOWN;
        workload.sweep = is_down ? LODE_SWEEP_DOWN : LODE_SWEEP_RIGHT;
        workload.goal = random_below(random, 4) == 0 ? LODE_MIN : LODE_MAX;
        if (!is_down)
            workload.rows = width, workload.cols = steps;
    }
    return workload;
}

void offer_shapes(struct plan *plan)
{
    struct random random = {.stream = plan->choices->seed};
    for (size_t i = 0; i < sizeof families / sizeof *families; i++) {
        for (int shape = 0; shape < SHAPES_A_FAMILY; shape++) {
            const struct bench_case of = {draw_workload(&random, &families[i]), families[i].task,
                                          .series = SERIES_SHAPES};
            offer_kernel(plan, of, "auto", 1);
        }
    }
}
