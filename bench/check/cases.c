/*
 * Patterns take turns, and chance chooses the rest. The patterns alone hold either digits or the
 * ends of a type's range, but kernels switch lane widths at sizes in between, so most cases get a
 * twist.
 */
#include "cases.h"

#include "pattern.h"
#include "problem_checks.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_QUICK_WORK = 80000 };

static size_t count_patterns(const struct problem *problem)
{
    size_t count = 1; /* every problem has `uniform` */
    while (problem->patterns[count].name)
        count++;
    return count;
}

static bool is_critical(const struct problem *problem, struct shape shape)
{
    return checks_of(problem)->is_critical && checks_of(problem)->is_critical(shape);
}

static size_t cases_for(const struct problem *problem, struct shape shape, bool quick)
{
    const struct problem_checks *checks = checks_of(problem);
    if (is_critical(problem, shape))
        return count_patterns(problem) * (quick ? 2 : 5);
    return quick ? 1 : min_size(checks->most_cases, 1 + checks->work_budget / checks->work(shape));
}

static int by_work(const void *left, const void *right, void *context)
{
    const struct problem_checks *checks = context;
    const struct shape *a = left, *b = right;
    if (checks->work(*a) != checks->work(*b))
        return checks->work(*a) < checks->work(*b) ? -1 : 1;
    return (a->steps > b->steps) - (a->steps < b->steps);
}

void cases_list(const struct problem *problem, uint64_t seed, bool quick, struct case_list *list)
{
    *list = (struct case_list){problem, .seed = seed};
    const struct problem_checks *checks = checks_of(problem);
    struct shape *shapes = list->shapes.shapes;
    checks->add_shapes(&list->shapes, quick);
    qsort_r(shapes, list->shapes.count, sizeof *shapes, by_work, (void *)checks);
    size_t most_work = quick ? MOST_QUICK_WORK : checks->most_work;
    while (checks->work(shapes[list->shapes.count - 1]) > most_work)
        list->shapes.count--;
    for (size_t i = 0; i < list->shapes.count; i++) {
        list->count += cases_for(problem, shapes[i], quick);
        list->ends[i] = list->count;
    }
}

/* Scales the type's range down to about a random power of two. */
static void dim(struct input *input, struct random *random)
{
    lode_grid values = *input->grids;
    int64_t highest = cell_highest(values.type);
    int64_t target = (highest >> random_below(random, 8 * cell_bytes(values.type) - 1)) + 1;
    target = min_i64(target - (int64_t)random_below(random, 2), highest);
    for (size_t i = 0; i < values.rows * values.cols; i++) {
        int64_t value = cell_at(values.cells, values.type, i);
        bool is_star = input->problem->has_stars && value == LODE_STAR;
        if (!is_star && (value > 9 || value < -9))
            input_set(input, i, (int32_t)(value * target / highest));
    }
}

/* Mirrors the type's range, so that what is hard for one goal becomes hard for the other. */
static void invert(struct input *input)
{
    lode_grid values = *input->grids;
    int32_t mirror = cell_lowest(values.type) + cell_highest(values.type);
    for (size_t i = 0; i < values.rows * values.cols; i++)
        input_set(input, i, mirror - cell_at(values.cells, values.type, i));
}

/* One extreme cell, often the very last, which a scan for bounds must not miss. */
static void spike(struct input *input, struct random *random)
{
    lode_grid values = *input->grids;
    size_t count = values.rows * values.cols;
    size_t place = random_below(random, 4) ? random_below(random, count) : count - 1;
    int32_t highest = input->problem->has_stars ? LODE_STAR - 1 : cell_highest(values.type);
    input_set(input, place,
              values.type != LODE_U8 && random_below(random, 2) ? -highest - 1 : highest);
}

/*
 * Floats get any of: both signs; a scale at which they are subnormal, or their sums overflow; and
 * walls, from a few to so many that no path is left.
 */
static void twist_floats(struct input *input, lode_goal goal, struct random *random)
{
    const lode_grid values = *input->grids;
    const bool narrow = values.type == LODE_F32;
    const double largest = narrow ? FLT_MAX : DBL_MAX;
    const double scales[] = {
        1, 1, 1, 1, 1, 0.1, -1e-3, narrow ? 1e-41 : 1e-310, largest / 64, -largest / 64};
    const double scale = scales[random_below(random, sizeof scales / sizeof *scales)];
    const double offset = random_below(random, 2) ? 4.7 : 0;
    const size_t one_wall_in = random_below(random, 2) ? 0 : (size_t)2 << random_below(random, 8);
    for (size_t i = 0; i < values.rows * values.cols; i++) {
        const double value = (cell_value(values.cells, values.type, i) - offset) * scale;
        const bool is_wall = one_wall_in && random_below(random, one_wall_in) == 0;
        input_set(input, i,
                  !is_wall           ? fmax(-largest, fmin(value, largest))
                  : goal == LODE_MIN ? INFINITY
                                     : -INFINITY);
    }
}

static void twist(struct input *input, struct random *random)
{
    if (checks_of(input->problem)->twist)
        checks_of(input->problem)->twist(input, random);
    if (random_below(random, 3) == 0)
        dim(input, random);
    if (!input->problem->has_stars && random_below(random, 4) == 0)
        invert(input);
    if (random_below(random, 6) == 0)
        spike(input, random);
}

/* Any of the problem's types, but none narrower than the workload's. */
static lode_type choose_type(const struct workload *workload, size_t turn)
{
    lode_type types[TYPE_COUNT] = {LODE_U8};
    size_t count = 1;
    for (lode_type type = LODE_I16; (int)type < TYPE_COUNT; type++) {
        if (problem_takes(workload->problem, type))
            types[count++] = type;
    }
    lode_type chosen = types[turn % count];
    return chosen > workload->type ? chosen : workload->type;
}

bool case_make(const struct case_list *list, size_t index, struct check_case *made,
               struct random *random)
{
    const struct problem *problem = list->problem;
    size_t place = 0, patterns = count_patterns(problem);
    while (list->ends[place] <= index)
        place++;
    struct shape shape = list->shapes.shapes[place];
    *random = (struct random){random_word(random_word(list->seed, problem->id), index), 0};
    const char *pattern = problem->patterns[(list->seed % patterns + index) % patterns].name;
    struct workload workload = workload_of(problem, pattern, shape.steps, shape.width);
    workload.seed = random->stream;
    workload.sweep = LODE_SWEEP_DOWN;
    bool untwisted = is_critical(problem, shape) && list->ends[place] - index <= patterns;

    /* A share of the grids are of the one kind that the teaching rungs take. */
    bool for_rungs = untwisted || (problem->has_sweeps && random_below(random, 5) == 0);
    /* Taking them in turn lets even a quick check meet every type in every sweep and goal. */
    const size_t turn = list->seed % 1000 + index;
    if (!for_rungs)
        workload.type = choose_type(&workload, turn);
    if (!for_rungs && problem->has_sweeps) {
        workload.sweep = (lode_sweep)(turn / TYPE_COUNT % 2);
        workload.goal = (lode_goal)(turn / TYPE_COUNT / 2 % 2);
    }
    if (!workload_goes_down(&workload)) {
        workload.rows = shape.width;
        workload.cols = shape.steps;
    }

    struct error unused;
    made->workload = workload;
    if (!workload_generate(&workload, &made->input, &unused))
        return false;
    if (cell_is_float(workload.type))
        twist_floats(&made->input, workload.goal, random);
    else if (!untwisted)
        twist(&made->input, random);
    return true;
}
