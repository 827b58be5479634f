/* Planted paths, for Gold Mine and for Starry Field. */
#include "planted.h"

#include "cells.h"

static bool has_stars(const struct plot *plot)
{
    return plot->input->problem->has_stars;
}

/* Digits keep a kernel on its narrowest lanes, and bytes drive it off them. */
static int32_t choose_brightest(struct plot *plot)
{
    return has_stars(plot) || plot_choose(plot, 3) == 2 ? 9 : UINT8_MAX;
}

/* On a board a path also holds stars, but none so late that it would be no loss to miss one. */
static void set_path_cell(struct plot *plot, size_t step, size_t place, int32_t least, int32_t most)
{
    bool is_star = has_stars(plot) && step < plot->steps / 2 && plot_number(plot, 0, 7) == 0;
    plot_set(plot, step, place, is_star ? LODE_STAR : plot_number(plot, least, most));
}

/* Keeps a board from any shortcut for boards without stars, and favours no path. */
static void light_first_row(struct plot *plot)
{
    for (size_t place = 0; has_stars(plot) && place < plot->width; place++)
        plot_set(plot, 0, place, LODE_STAR);
}

/* Where a path is after `distance` places, if it bounces between the sides. */
static size_t bounce(const struct plot *plot, uint64_t distance)
{
    size_t last = plot->width - 1, place = last ? distance % (2 * last) : 0;
    return place <= last ? place : 2 * last - place;
}

/* The only gold lies on one diagonal. The seed is how far that has already gone. */
static void slope(struct plot *plot)
{
    for (size_t step = 0; step < plot->steps; step++)
        set_path_cell(plot, step, bounce(plot, plot->choices + step), 1, 9);
}

/* As `slope`, for a kernel that has other code for large cells, or for a board without stars. */
static void ridge(struct plot *plot)
{
    int32_t most = has_stars(plot) ? 9 : UINT8_MAX;
    for (size_t step = 0; step < plot->steps; step++)
        plot_set(plot, step, bounce(plot, plot->choices + step), plot_number(plot, most - 8, most));
}

/* Long legs at full slope, between shorter ones straight on. */
static void wander(struct plot *plot)
{
    int32_t brightest = choose_brightest(plot);
    if (plot_choose(plot, 2))
        plot_noise(plot, 0, brightest / 4);
    /* Far enough along never to go below 0. */
    uint64_t distance = plot->steps + random_below(&plot->random, 2 * plot->width);
    for (size_t step = 0; step < plot->steps;) {
        int32_t move = plot_number(plot, -1, 1);
        size_t end = min_size(step + plot_length(plot, move ? 1024 : 16), plot->steps);
        for (; step < end; step++, distance += (uint64_t)move)
            set_path_cell(plot, step, bounce(plot, distance), brightest - brightest / 3, brightest);
    }
}

/* Too steep for the usual rules, and goes round behind the grid. A teacher's may allow either. */
static void leap(struct plot *plot)
{
    size_t speed = 1 + plot_choose(plot, 3), leftward = plot_choose(plot, 2);
    size_t meeting = plot_choose(plot, 2) * (plot->width / 2);
    size_t start = meeting + speed * (plot->width - plot->steps / 2 % plot->width);
    int32_t brightest = choose_brightest(plot);
    for (size_t step = 0; step < plot->steps; step++) {
        size_t place = (start + speed * step) % plot->width;
        set_path_cell(plot, step, leftward ? plot->width - 1 - place : place, 1, brightest);
    }
}

/* Gold along one side, or on each in turn, where only a kernel that wraps round could take it. */
static void sides(struct plot *plot)
{
    size_t kind = plot_choose(plot, 4), stay = kind == 2 ? 1 : plot_length(plot, plot->steps / 2);
    int32_t brightest = choose_brightest(plot);
    plot_noise(plot, 0, brightest / 4);
    for (size_t step = 0; step < plot->steps; step++) {
        size_t side = kind < 2 ? kind : step / stay % 2;
        set_path_cell(plot, step, side * (plot->width - 1), brightest - 2, brightest);
    }
}

/*
 * One lane is bright and then another, so the best path falls as far behind as the grid allows.
 * Where the second comes too late to win, it wins if its scores were raised to fit a narrow lane.
 */
static void overtake(struct plot *plot)
{
    static const size_t percent_led[] = {48, 62, 30, 80};
    size_t turn = plot->steps * percent_led[plot_choose(plot, 4)] / 100;
    size_t spacing = plot_choose(plot, 3), apart = plot->width - 1;
    int32_t brightest = choose_brightest(plot);
    if (spacing > 0)
        apart = min_size(apart, spacing == 1 ? turn : plot_length(plot, plot->steps));
    size_t left = random_below(&plot->random, plot->width - apart);
    size_t leader = random_below(&plot->random, 2) * apart;
    if (random_below(&plot->random, 2))
        plot_noise(plot, 0, 1 + brightest / 32);
    plot_lane(plot, left + leader, 0, turn, brightest);
    plot_lane(plot, left + apart - leader, turn, plot->steps, brightest);
    light_first_row(plot);
}

/*
 * As `overtake`, but between neighbours. The leader runs at full slope, so it can never reach the
 * diagonal just ahead of it, which lags by all of its score and is bright for the rest of the way.
 */
static void outrun(struct plot *plot)
{
    bool leftward = plot_choose(plot, 2);
    size_t percent_led = plot_choose(plot, 2) ? 55 : 48;
    int32_t brightest = choose_brightest(plot);
    size_t length = min_size(plot->steps, plot->width - 1), turn = length * percent_led / 100;
    size_t start = random_below(&plot->random, plot->width - length);
    for (size_t step = 0; step < length; step++) {
        size_t place = start + step + (step >= turn);
        plot_set(plot, step, leftward ? plot->width - 1 - place : place, brightest);
    }
    light_first_row(plot);
}

/* The best path wins by 1 at its last step: either level until then, or from furthest behind. */
static void finish(struct plot *plot)
{
    size_t last = plot->width - 1, steps = plot->steps;
    const size_t ends[] = {last, 0, last - random_below(&plot->random, min_size(plot->width, 32)),
                           last / 2, random_below(&plot->random, plot->width)};
    bool from_behind = plot_choose(plot, 2) && steps >= 4;
    size_t winner = ends[plot_choose(plot, 5)], rival = winner > last / 2 ? 0 : last;
    int32_t brightest = choose_brightest(plot);
    if (from_behind) {
        size_t stretch = (steps - 1) / 2;
        plot_lane(plot, rival, 1, 1 + stretch, brightest);
        plot_set(plot, 1, rival, brightest - 1);
        plot_lane(plot, winner, steps - stretch, steps, brightest);
    } else {
        plot_lane(plot, rival, 0, steps, brightest - 1);
        plot_lane(plot, winner, 0, steps, brightest - 1);
        plot_set(plot, steps - 1, winner, brightest);
    }
    light_first_row(plot);
}

/* Two lanes keep pace, so the lead that one takes at the start decides what happens at the end. */
static void handicap(struct plot *plot)
{
    size_t last = plot->width - 1, leader = plot_choose(plot, 2) * last, steps = plot->steps;
    int32_t brightest = choose_brightest(plot);
    size_t lead = min_size(steps / 4, plot_length(plot, 64) + 1);
    plot_lane(plot, last - leader, 0, steps, brightest - 1);
    plot_lane(plot, leader, 0, steps, brightest - 1);
    plot_lane(plot, leader, 0, lead + 1, brightest);
    plot_lane(plot, last - leader, steps - lead / 2, steps, brightest);
    light_first_row(plot);
}

/* Digits, but for one bright lane that a sample of the cells would miss. */
static void vein(struct plot *plot)
{
    const size_t firsts[] = {plot->steps / 8, plot->steps - 1, 1};
    size_t first = firsts[plot_choose(plot, 3)];
    size_t place =
        plot_choose(plot, 2) ? plot->width - 1 : random_below(&plot->random, plot->width);
    plot_noise(plot, 0, 9);
    plot_lane(plot, place, first, plot->steps, has_stars(plot) ? LODE_STAR : UINT8_MAX);
}

/* Scores grow about as fast as they can, yet every bit of them counts. */
static void bright(struct plot *plot)
{
    plot_noise(plot, has_stars(plot) ? 7 : UINT8_MAX - 2, has_stars(plot) ? 9 : UINT8_MAX);
}

/* Cells at a round limit, or just large enough for the score to pass one. */
static void ceiling(struct plot *plot)
{
    static const size_t limits[] = {1 << 15, 1 << 16, 1 << 8, 127, 128, 100,
                                    63,      64,      31,     32,  15,  16};
    size_t limit = limits[plot_choose(plot, sizeof limits / sizeof *limits)];
    size_t most = limit > UINT8_MAX ? min_size(divide_up(limit, plot->steps), UINT8_MAX) : limit;
    plot_noise(plot, (int32_t)most - 1, (int32_t)most);
    plot_lane(plot, random_below(&plot->random, plot->width), 0, plot->steps, (int32_t)most);
}

/* Rectangles of every size, each with its own brightness and its own share of stars. */
static void patchwork(struct plot *plot)
{
    int32_t brightest = choose_brightest(plot);
    for (int patches = plot_number(plot, 3, 24); patches > 0; patches--) {
        size_t steps = 1 + random_below(&plot->random, plot->steps);
        size_t width = plot_length(plot, min_size(plot->width, 512));
        size_t top = random_below(&plot->random, plot->steps - steps + 1);
        size_t left = random_below(&plot->random, plot->width - width + 1);
        int32_t most = plot_number(plot, 0, brightest), least = plot_number(plot, 0, most);
        int32_t star_eighths = has_stars(plot) ? plot_number(plot, -4, 8) : 0;
        for (size_t step = top; step < top + steps; step++) {
            for (size_t place = left; place < left + width; place++) {
                bool is_star = star_eighths > 0 && plot_number(plot, 1, 8) <= star_eighths;
                plot_set(plot, step, place, is_star ? LODE_STAR : plot_number(plot, least, most));
            }
        }
    }
}

const struct planter grid_planters[] = {
    {"slope", slope,
     "the best path runs at full slope: check the halos of tiles, and the cuts between threads"},
    {"ridge", ridge,
     "the best path runs at full slope: check the halos and cuts in every version of your sweep"},
    {"wander", wander, "the best path roams: check every cut between vectors, tiles and threads"},
    {"leap", leap, "the gold runs steeply, and round the sides: check which moves are allowed"},
    {"sides", sides, "the gold lies along the sides: check the first and last places of a line"},
    {"overtake", overtake,
     "one path catches up from far behind: no score may be clamped, wrapped or dropped"},
    {"outrun", outrun,
     "neighbours' scores lie far apart: a base for each tile or vector does not bound them"},
    {"finish", finish,
     "the best path wins at its last step: check early exits and the last maximum"},
    {"handicap", handicap,
     "a lead from the first steps lasts to the end: no part can guess how it starts"},
    {"vein", vein, "a few cells are unlike the rest: a sample does not bound them"},
    {"bright", bright, "scores grow as fast as they can: check the type that holds them"},
    {"ceiling", ceiling,
     "the cells or the score are near a round limit: check the test that picks a type"},
    {"patchwork", patchwork, "regions differ: what holds for one part need not hold for the next"},
    {0},
};
