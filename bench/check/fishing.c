#include "problem_checks.h"

#include "internal.h"

static void add_shapes(struct shape_list *list, bool quick)
{
    for (size_t count = 1; count <= (quick ? 70 : 260); count++)
        shapes_add(list, count, 1);
    for (size_t boundary = 128; boundary <= 1 << 18; boundary *= 2) {
        for (size_t count = boundary - 1; count <= boundary + 1; count++)
            shapes_add(list, count, 1);
        shapes_add(list, boundary * 3 / 2 + 37, 1);
    }
    shapes_add(list, 1200001, 1);
}

/* Runs of every length up to a few chunks. */
static void lengthen_runs(struct input *input, struct random *random)
{
    if (random_below(random, 4) > 0)
        return;
    size_t mean = (size_t)2 << random_below(random, 10);
    uint8_t *colours = (uint8_t *)input->colours[0];
    for (size_t i = 1; i < input->grids->rows; i++) {
        if (random_below(random, mean))
            colours[i] = colours[i - 1];
    }
}

static lode_status solve_in_halves(const struct call *call, const struct input *input,
                                   struct answer *answer)
{
    const lode_fish fish = input_fish(input, 0);
    struct fishing_summary whole = fishing_summary_empty(), summary;
    for (size_t half = 0; half < 2; half++) {
        size_t first = share_start(fish.count, 2, half);
        lode_fish part = fish_part(&fish, first, share_start(fish.count, 2, half + 1) - first);
        lode_status status = fishing_summarise(call->solver, &part, &summary);
        if (status != LODE_OK)
            return status;
        fishing_summary_append(&whole, &summary);
    }
    answer->scores[0] = fishing_summary_score(&whole);
    return LODE_OK;
}

const struct problem_checks fishing_checks = {
    .add_shapes = add_shapes,
    .work = shape_cells,
    .most_work = 3000000,
    .work_budget = 400000,
    .most_cases = 5,
    .twist = lengthen_runs,
    .solve_in_halves = solve_in_halves,
};
