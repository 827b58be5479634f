/* Planted paths, for Gold Mine and for Starry Field. */
#include "planted.h"

#include "cells.h"

static bool has_stars(const struct draft *draft)
{
    return draft->input->problem->has_stars;
}

/* Digits keep a kernel on its narrowest lanes, and bytes drive it off them. */
static int32_t choose_brightest(struct draft *draft)
{
    return has_stars(draft) || draft_choose(draft, 3) == 2 ? 9 : UINT8_MAX;
}

/* On a board a path also holds stars, but none so late that it would be no loss to miss one. */
static void set_path_cell(struct draft *draft, size_t step, size_t place, int32_t least,
                          int32_t most)
{
    bool is_star = has_stars(draft) && step < draft->steps / 2 && draft_number(draft, 0, 7) == 0;
    draft_set(draft, step, place, is_star ? LODE_STAR : draft_number(draft, least, most));
}

/* Keeps a board from any shortcut for boards without stars, and favours no path. */
static void light_first_row(struct draft *draft)
{
    for (size_t place = 0; has_stars(draft) && place < draft->width; place++)
        draft_set(draft, 0, place, LODE_STAR);
}

/* Where a path is after `distance` places, if it bounces between the sides. */
static size_t bounce(const struct draft *draft, uint64_t distance)
{
    size_t last = draft->width - 1, place = last ? distance % (2 * last) : 0;
    return place <= last ? place : 2 * last - place;
}

/* The only gold lies on one diagonal. The seed is how far that has already gone. */
static void slope(struct draft *draft)
{
    for (size_t step = 0; step < draft->steps; step++)
        set_path_cell(draft, step, bounce(draft, draft->choices + draft->speed * step), 1, 9);
}

/* As `slope`, for a kernel that has other code for large cells, or for a board without stars. */
static void ridge(struct draft *draft)
{
    int32_t most = has_stars(draft) ? 9 : UINT8_MAX;
    for (size_t step = 0; step < draft->steps; step++)
        draft_set(draft, step, bounce(draft, draft->choices + draft->speed * step),
                  draft_number(draft, most - 8, most));
}

/* Long legs at full slope, between shorter ones straight on. */
static void wander(struct draft *draft)
{
    int32_t brightest = choose_brightest(draft);
    if (draft_choose(draft, 2))
        draft_noise(draft, 0, brightest / 4);
    /* Far enough along never to go below 0. */
    uint64_t distance =
        draft->speed * draft->steps + random_below(&draft->random, 2 * draft->width);
    for (size_t step = 0; step < draft->steps;) {
        int32_t move = draft_number(draft, -1, 1);
        size_t end = min_size(step + draft_length(draft, move ? 1024 : 16), draft->steps);
        for (; step < end; step++, distance += (uint64_t)move * draft->speed)
            set_path_cell(draft, step, bounce(draft, distance), brightest - brightest / 3,
                          brightest);
    }
}

/* At full slope or steeper, and round behind the grid, which a teacher's rule may allow. */
static void leap(struct draft *draft)
{
    size_t speed = draft->speed + draft_choose(draft, 3), leftward = draft_choose(draft, 2);
    size_t meeting = draft_choose(draft, 2) * (draft->width / 2);
    size_t start = meeting + speed * (draft->width - draft->steps / 2 % draft->width);
    int32_t brightest = choose_brightest(draft);
    for (size_t step = 0; step < draft->steps; step++) {
        size_t place = (start + speed * step) % draft->width;
        set_path_cell(draft, step, leftward ? draft->width - 1 - place : place, 1, brightest);
    }
}

/* Gold along one side, or on each in turn, where only a kernel that wraps round could take it. */
static void sides(struct draft *draft)
{
    size_t kind = draft_choose(draft, 4),
           stay = kind == 2 ? 1 : draft_length(draft, draft->steps / 2);
    int32_t brightest = choose_brightest(draft);
    draft_noise(draft, 0, brightest / 4);
    for (size_t step = 0; step < draft->steps; step++) {
        size_t side = kind < 2 ? kind : step / stay % 2;
        set_path_cell(draft, step, side * (draft->width - 1), brightest - 2, brightest);
    }
}

/*
 * One lane is bright and then another, so the best path falls as far behind as the grid allows.
 * Where the second comes too late to win, it wins if its scores were raised to fit a narrow lane.
 */
static void overtake(struct draft *draft)
{
    static const size_t percent_led[] = {48, 62, 30, 80};
    size_t turn = draft->steps * percent_led[draft_choose(draft, 4)] / 100;
    size_t spacing = draft_choose(draft, 3), apart = draft->width - 1;
    int32_t brightest = choose_brightest(draft);
    if (spacing > 0)
        apart = min_size(apart, spacing == 1 ? turn : draft_length(draft, draft->steps));
    size_t left = random_below(&draft->random, draft->width - apart);
    size_t leader = random_below(&draft->random, 2) * apart;
    if (random_below(&draft->random, 2))
        draft_noise(draft, 0, 1 + brightest / 32);
    draft_lane(draft, left + leader, 0, turn, brightest);
    draft_lane(draft, left + apart - leader, turn, draft->steps, brightest);
    light_first_row(draft);
}

/*
 * As `overtake`, but between neighbours. The leader runs at full slope, so it can never reach the
 * diagonal just ahead of it, which lags by all of its score and is bright for the rest of the way.
 */
static void outrun(struct draft *draft)
{
    bool leftward = draft_choose(draft, 2);
    size_t percent_led = draft_choose(draft, 2) ? 55 : 48;
    int32_t brightest = choose_brightest(draft);
    size_t length = min_size(draft->steps, (draft->width - 1) / draft->speed),
           turn = length * percent_led / 100;
    size_t start = random_below(&draft->random, draft->width - draft->speed * length);
    for (size_t step = 0; step < length; step++) {
        size_t place = start + draft->speed * step + (step >= turn);
        draft_set(draft, step, leftward ? draft->width - 1 - place : place, brightest);
    }
    light_first_row(draft);
}

/* The best path wins by 1 at its last step: either level until then, or from furthest behind. */
static void finish(struct draft *draft)
{
    size_t last = draft->width - 1, steps = draft->steps;
    const size_t ends[] = {last, 0, last - random_below(&draft->random, min_size(draft->width, 32)),
                           last / 2, random_below(&draft->random, draft->width)};
    bool from_behind = draft_choose(draft, 2) && steps >= 4;
    size_t winner = ends[draft_choose(draft, 5)], rival = winner > last / 2 ? 0 : last;
    int32_t brightest = choose_brightest(draft);
    if (from_behind) {
        size_t stretch = (steps - 1) / 2;
        draft_lane(draft, rival, 1, 1 + stretch, brightest);
        draft_set(draft, 1, rival, brightest - 1);
        draft_lane(draft, winner, steps - stretch, steps, brightest);
    } else {
        draft_lane(draft, rival, 0, steps, brightest - 1);
        draft_lane(draft, winner, 0, steps, brightest - 1);
        draft_set(draft, steps - 1, winner, brightest);
    }
    light_first_row(draft);
}

/* Two lanes keep pace, so the lead that one takes at the start decides what happens at the end. */
static void handicap(struct draft *draft)
{
    size_t last = draft->width - 1, leader = draft_choose(draft, 2) * last, steps = draft->steps;
    int32_t brightest = choose_brightest(draft);
    size_t lead = min_size(steps / 4, draft_length(draft, 64) + 1);
    draft_lane(draft, last - leader, 0, steps, brightest - 1);
    draft_lane(draft, leader, 0, steps, brightest - 1);
    draft_lane(draft, leader, 0, lead + 1, brightest);
    draft_lane(draft, last - leader, steps - lead / 2, steps, brightest);
    light_first_row(draft);
}

/* Digits, but for one bright lane that a sample of the cells would miss. */
static void vein(struct draft *draft)
{
    const size_t firsts[] = {draft->steps / 8, draft->steps - 1, 1};
    size_t first = firsts[draft_choose(draft, 3)];
    size_t place =
        draft_choose(draft, 2) ? draft->width - 1 : random_below(&draft->random, draft->width);
    draft_noise(draft, 0, 9);
    draft_lane(draft, place, first, draft->steps, has_stars(draft) ? LODE_STAR : UINT8_MAX);
}

/* Scores grow about as fast as they can, yet every bit of them counts. */
static void bright(struct draft *draft)
{
    draft_noise(draft, has_stars(draft) ? 7 : UINT8_MAX - 2, has_stars(draft) ? 9 : UINT8_MAX);
}

/* Cells at a round limit, or just large enough for the score to pass one. */
static void ceiling(struct draft *draft)
{
    static const size_t limits[] = {1 << 15, 1 << 16, 1 << 8, 127, 128, 100,
                                    63,      64,      31,     32,  15,  16};
    size_t limit = limits[draft_choose(draft, sizeof limits / sizeof *limits)];
    size_t most = limit > UINT8_MAX ? min_size(divide_up(limit, draft->steps), UINT8_MAX) : limit;
    draft_noise(draft, (int32_t)most - 1, (int32_t)most);
    draft_lane(draft, random_below(&draft->random, draft->width), 0, draft->steps, (int32_t)most);
}

/* Rectangles of every size, each with its own brightness and its own share of stars. */
static void patchwork(struct draft *draft)
{
    int32_t brightest = choose_brightest(draft);
    for (int patches = draft_number(draft, 3, 24); patches > 0; patches--) {
        size_t steps = 1 + random_below(&draft->random, draft->steps);
        size_t width = draft_length(draft, min_size(draft->width, 512));
        size_t top = random_below(&draft->random, draft->steps - steps + 1);
        size_t left = random_below(&draft->random, draft->width - width + 1);
        int32_t most = draft_number(draft, 0, brightest), least = draft_number(draft, 0, most);
        int32_t star_eighths = has_stars(draft) ? draft_number(draft, -4, 8) : 0;
        for (size_t step = top; step < top + steps; step++) {
            for (size_t place = left; place < left + width; place++) {
                bool is_star = star_eighths > 0 && draft_number(draft, 1, 8) <= star_eighths;
                draft_set(draft, step, place,
                          is_star ? LODE_STAR : draft_number(draft, least, most));
            }
        }
    }
}

const struct planted_pattern planted_grid_patterns[] = {
    {"slope", slope,
     "the best path is a diagonal: check the halos of tiles, and the boundaries between threads"},
    {"ridge", ridge,
     "the best path is a diagonal: check the halos and boundaries in every version of your sweep"},
    {"wander", wander, "the best path roams: check every cut between vectors, tiles and threads"},
    {"leap", leap, "the gold runs steeply, and round the sides: check which moves are allowed"},
    {"sides", sides, "the gold lies along the sides: check the first and last places of a line"},
    {"overtake", overtake,
     "one path catches up from far behind: no score may be clamped, wrapped or dropped"},
    {"outrun", outrun,
     "neighbouring scores differ widely, so offsets from a shared base can overflow"},
    {"finish", finish,
     "the best path wins at its last step: check early exits and the last maximum"},
    {"handicap", handicap,
     "an early lead decides the result, so no chunk can start from guessed scores"},
    {"vein", vein, "a few cells are outliers, so sampling cannot find their range"},
    {"bright", bright, "scores grow as fast as they can: check the type that holds them"},
    {"ceiling", ceiling,
     "the cells or the score are near a round limit: check the test that picks a type"},
    {"patchwork", patchwork, "regions differ: what holds for one part need not hold for the next"},
    {0},
};
