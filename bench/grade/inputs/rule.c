/*
 * The reach is probed with grids whose good cells lie on one side for the first half of the steps,
 * and on the other side, beyond a gap, for the rest:
 *
 *     # # # # . . . . . .       If a step can cross the gap, the best path has a good cell in both
 *     # # # # . . . . . .       of the rows beside it, and spoiling either row changes the score.
 *     . . . . . # # # # #       If not, the path already misses one of the two, and may as well
 * miss . . . . . # # # # #       the spoilt one.
 *
 * That holds whatever a move costs, and whether cells are added up or the worst one counts.
 */
#include "rule.h"

#include <math.h>

enum { STEPS = 64, WIDTH = 160, FISH = 64, NO_STEP = STEPS };

struct probe {
    struct workload workload;
    struct input input;
    rule_score_fn *score;
    void *context;
    int32_t good, bad;
    bool failed;
};

static double score_of(struct probe *probe)
{
    int64_t score = 0;
    probe->failed = probe->failed || !probe->score(probe->context, &probe->input, &score);
    return (double)score;
}

/* The good cells are those up to the middle, and later those from `gap` places beyond it. */
static double score_with_gap(struct probe *probe, size_t gap, bool leftward, size_t spoilt)
{
    const bool down = workload_goes_down(&probe->workload);
    for (size_t step = 0; step < STEPS; step++) {
        for (size_t place = 0; place < WIDTH; place++) {
            const size_t at = leftward ? WIDTH - 1 - place : place;
            /* The sides stay bad, since a rule may join them. */
            const bool is_good = step < STEPS / 2
                                     ? at >= 2 * (size_t)MOST_REACH && at <= WIDTH / 2
                                     : at >= WIDTH / 2 + gap && at < WIDTH - 2 * MOST_REACH;
            input_set(&probe->input, down ? step * WIDTH + place : place * STEPS + step,
                      is_good && step != spoilt ? probe->good : probe->bad);
        }
    }
    return score_of(probe);
}

static size_t find_extra_reach(struct probe *probe, bool leftward)
{
    for (size_t gap = MOST_REACH; gap > 1; gap--) {
        const double whole = score_with_gap(probe, gap, leftward, NO_STEP);
        if (score_with_gap(probe, gap, leftward, STEPS / 2 - 1) != whole &&
            score_with_gap(probe, gap, leftward, STEPS / 2) != whole)
            return gap - 1;
    }
    return 0;
}

/* The first half of the places, or of the fish, have one value, and the others another. */
static double score_of_halves(struct probe *probe, int32_t first, int32_t second)
{
    const struct input *input = &probe->input;
    const bool by_rows = input->colours || !workload_goes_down(&probe->workload);
    const size_t count = input_items(input);
    for (size_t i = 0; i < count; i++) {
        input_set(&probe->input, i,
                  (by_rows ? i < count / 2 : i % WIDTH < WIDTH / 2) ? first : second);
        if (input->colours)
            ((uint8_t *)input->colours[0])[i] = (uint8_t)(i % 3);
    }
    return score_of(probe);
}

/* Given the choice, a path scores as it would on the cells that it prefers. A catch passes over
 * fish that it does not want. */
static bool prefers_small(struct probe *probe)
{
    if (probe->input.colours) {
        const double nothing = score_of_halves(probe, 0, 0);
        return fabs(score_of_halves(probe, -9, -9) - nothing) >
               fabs(score_of_halves(probe, 9, 9) - nothing);
    }
    const double mixed = score_of_halves(probe, 1, 9);
    return fabs(score_of_halves(probe, 1, 1) - mixed) < fabs(score_of_halves(probe, 9, 9) - mixed);
}

bool rule_find(const struct workload *like, rule_score_fn *score, void *context, struct rule *rule,
               struct error *error)
{
    struct probe probe = {*like, .score = score, .context = context};
    const bool is_fish = like->problem->has_colours, down = workload_goes_down(like);
    if (!input_allocate(&probe.input, like->problem, like->type,
                        is_fish ? FISH
                        : down  ? STEPS
                                : WIDTH,
                        is_fish ? 1
                        : down  ? WIDTH
                                : STEPS,
                        1, error))
        return false;
    *rule = (struct rule){.seeks_smallest = prefers_small(&probe)};
    /* So far apart, a good cell is worth any likely price of a move. */
    const int32_t largest = like->problem->has_stars ? 9 : UINT8_MAX;
    probe.good = rule->seeks_smallest ? 0 : largest, probe.bad = largest - probe.good;
    for (int leftward = 0; leftward < 2 && !is_fish; leftward++)
        rule->extra_reach[leftward] = find_extra_reach(&probe, leftward);
    input_free(&probe.input);
    return !probe.failed;
}
