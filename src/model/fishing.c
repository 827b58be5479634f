#include "answer.h"
#include "input.h"
#include "pattern.h"

static lode_status find_scores(lode_solver *solver, const struct input *input,
                               struct answer *answer)
{
    lode_status status = LODE_OK;
    for (size_t i = 0; i < input->count && status == LODE_OK; i++) {
        const lode_fish fish = input_fish(input, i);
        status = lode_fishing(solver, &fish, &answer->scores[i]);
    }
    return status;
}

static lode_status find_path(lode_solver *solver, const struct input *input, struct answer *answer)
{
    const lode_fish fish = input_fish(input, 0);
    return lode_fishing_path(solver, &fish, answer->scores, answer->path, &answer->steps);
}

static bool rescore(const struct input *input, lode_sweep sweep, const struct answer *answer,
                    int64_t *score)
{
    (void)sweep;
    const lode_fish fish = input_fish(input, 0);
    const size_t *caught = answer->path;
    if (answer->steps > fish.count)
        return false;
    *score = 0;
    for (size_t i = 0; i < answer->steps; i++) {
        if (caught[i] >= fish.count)
            return false;
        if (i > 0 &&
            (caught[i] <= caught[i - 1] || fish.colours[caught[i]] == fish.colours[caught[i - 1]]))
            return false;
        *score += cell_at(fish.values, fish.type, caught[i]);
    }
    return true;
}

const struct problem fishing_problem = {
    .id = LODE_FISHING,
    .name = "fishing",
    .title = "Fishing",
    .item = "fish",
    .has_colours = true,
    .most_rows = {[LODE_U8] = LODE_MAX_FISH, [LODE_I32] = LODE_MAX_I32_FISH},
    .usual_rows = 1 << 24,
    .usual_cols = 1,
    .patterns = fish_patterns,
    .operations_per_item = 2, /* a comparison of colours, and a maximum or an add */
    .solve = {[LODE_TASK_SCORE] = find_scores, [LODE_TASK_PATH] = find_path},
    .rescore = rescore,
};
