/* Starry Field boards on which the state that wins looks like a loser for most of the way. */
#include "planted.h"

#include "cells.h"

static void fill_rows(struct plot *plot, size_t first, int32_t least, int32_t most)
{
    for (size_t step = first; step < plot->steps; step++) {
        for (size_t place = 0; place < plot->width; place++)
            plot_set(plot, step, place, plot_number(plot, least, most));
    }
}

/*
 * Stars beside nines, so that a square has a state for every multiplier and none beats another.
 * The rows below decide which wins: with nothing there, one that took half the stars; with nines,
 * the one that has all the stars and no score; otherwise one that leads in neither.
 */
static void trade(struct plot *plot)
{
    static const int32_t richest[] = {0, 4, 9, 1};
    static const size_t percent_trading[] = {80, 50, 97};
    int32_t rich = richest[plot_choose(plot, 4)];
    size_t end = plot->steps * percent_trading[plot_choose(plot, 3)] / 100;
    size_t stars = random_below(&plot->random, plot->width);
    plot_lane(plot, stars ? stars - 1 : min_size(1, plot->width - 1), 0, end, 9);
    plot_lane(plot, stars, 0, end, LODE_STAR);
    fill_rows(plot, end, rich / 2, rich);
}

/* Stars and then large digits: the highest multipliers and scores that the size allows. */
static void hoard(struct plot *plot)
{
    static const size_t percent_stars[] = {50, 95, 70};
    size_t end = plot->steps * percent_stars[plot_choose(plot, 3)] / 100;
    fill_rows(plot, 0, 8, 9);
    for (size_t step = 0; step < end; step++) {
        for (size_t place = 0; place < plot->width; place++) {
            if (plot_number(plot, 0, 15) > 0)
                plot_set(plot, step, place, LODE_STAR);
        }
    }
}

/* The highest score of any board of its height, which passes 2^15 at 120 rows and 2^16 at 170. */
static void ceiling(struct plot *plot)
{
    fill_rows(plot, 0, LODE_STAR, LODE_STAR);
    fill_rows(plot, plot->steps / 2, 9, 9);
}

/* One star, on the best path, and where a hasty search for stars would miss it. */
static void lone(struct plot *plot)
{
    size_t squares = plot->steps * plot->width;
    const size_t spots[] = {squares - 1, 0, random_below(&plot->random, squares),
                            squares - 1 - random_below(&plot->random, min_size(squares, 32))};
    size_t spot = spots[plot_choose(plot, 4)];
    plot_noise(plot, 0, 2);
    plot_lane(plot, spot % plot->width, 0, plot->steps, 9);
    plot_set(plot, spot / plot->width, spot % plot->width, LODE_STAR);
}

/* Two lanes at the two sides. The winner trails in both score and stars, or in one of them. */
static void rivals(struct plot *plot)
{
    size_t kind = plot_choose(plot, 3), steps = plot->steps;
    size_t winner = plot_choose(plot, 2) * (plot->width - 1), loser = plot->width - 1 - winner;
    if (kind == 0) {
        plot_lane(plot, loser, 0, steps * 45 / 100, LODE_STAR);
        plot_lane(plot, loser, steps * 45 / 100, steps * 55 / 100, 9);
        plot_lane(plot, winner, steps * 40 / 100, steps * 75 / 100, LODE_STAR);
        plot_lane(plot, winner, steps * 75 / 100, steps, 9);
    } else if (kind == 1) {
        plot_lane(plot, loser, 0, steps, LODE_STAR);
        plot_lane(plot, winner, 0, steps, 9);
    } else {
        plot_lane(plot, loser, 0, steps, 9);
        plot_lane(plot, winner, 0, steps, LODE_STAR);
        plot_lane(plot, winner, steps - min_size(steps, 2), steps, 9);
    }
}

const struct planter board_planters[] = {
    {"trade", trade,
     "a square has many states and any of them may win: drop one only if it provably cannot"},
    {"hoard", hoard,
     "multipliers and scores are as large as they can be: check their types and limits"},
    {"ceiling", ceiling,
     "the score is the highest that the height allows: check the test that picks a type"},
    {"lone", lone, "there is just one star: check the search for stars, to the very last square"},
    {"rivals", rivals,
     "the best path trails one elsewhere: compare only states of the same square"},
    {0},
};
