/* Starry Field boards on which the state that wins looks like a loser for most of the way. */
#include "planted.h"

#include "cells.h"

static void fill_rows(struct draft *draft, size_t first, int32_t least, int32_t most)
{
    for (size_t step = first; step < draft->steps; step++) {
        for (size_t place = 0; place < draft->width; place++)
            draft_set(draft, step, place, draft_number(draft, least, most));
    }
}

/*
 * Stars beside nines, so that a square has a state for every multiplier and none beats another.
 * The rows below decide which wins: with nothing there, one that took half the stars; with nines,
 * the one that has all the stars and no score; otherwise one that leads in neither.
 */
static void trade(struct draft *draft)
{
    static const int32_t richest[] = {0, 4, 9, 1};
    static const size_t percent_trading[] = {80, 50, 97};
    int32_t rich = richest[draft_choose(draft, 4)];
    size_t end = draft->steps * percent_trading[draft_choose(draft, 3)] / 100;
    size_t stars = random_below(&draft->random, draft->width);
    draft_lane(draft, stars ? stars - 1 : min_size(1, draft->width - 1), 0, end, 9);
    draft_lane(draft, stars, 0, end, LODE_STAR);
    fill_rows(draft, end, rich / 2, rich);
}

/* Stars and then large digits: the highest multipliers and scores that the size allows. */
static void hoard(struct draft *draft)
{
    static const size_t percent_stars[] = {50, 95, 70};
    size_t end = draft->steps * percent_stars[draft_choose(draft, 3)] / 100;
    fill_rows(draft, 0, 8, 9);
    for (size_t step = 0; step < end; step++) {
        for (size_t place = 0; place < draft->width; place++) {
            if (draft_number(draft, 0, 15) > 0)
                draft_set(draft, step, place, LODE_STAR);
        }
    }
}

/* The highest score of any board of its height, which passes 2^15 at 120 rows and 2^16 at 170. */
static void ceiling(struct draft *draft)
{
    fill_rows(draft, 0, LODE_STAR, LODE_STAR);
    fill_rows(draft, draft->steps / 2, 9, 9);
}

/* One star, on the best path, and where a hasty search for stars would miss it. */
static void lone(struct draft *draft)
{
    size_t squares = draft->steps * draft->width;
    const size_t spots[] = {squares - 1, 0, random_below(&draft->random, squares),
                            squares - 1 - random_below(&draft->random, min_size(squares, 32))};
    size_t spot = spots[draft_choose(draft, 4)];
    draft_noise(draft, 0, 2);
    draft_lane(draft, spot % draft->width, 0, draft->steps, 9);
    draft_set(draft, spot / draft->width, spot % draft->width, LODE_STAR);
}

/* Two lanes at the two sides. The winner trails in both score and stars, or in one of them. */
static void rivals(struct draft *draft)
{
    size_t kind = draft_choose(draft, 3), steps = draft->steps;
    size_t winner = draft_choose(draft, 2) * (draft->width - 1), loser = draft->width - 1 - winner;
    if (kind == 0) {
        draft_lane(draft, loser, 0, steps * 45 / 100, LODE_STAR);
        draft_lane(draft, loser, steps * 45 / 100, steps * 55 / 100, 9);
        draft_lane(draft, winner, steps * 40 / 100, steps * 75 / 100, LODE_STAR);
        draft_lane(draft, winner, steps * 75 / 100, steps, 9);
    } else if (kind == 1) {
        draft_lane(draft, loser, 0, steps, LODE_STAR);
        draft_lane(draft, winner, 0, steps, 9);
    } else {
        draft_lane(draft, loser, 0, steps, 9);
        draft_lane(draft, winner, 0, steps, LODE_STAR);
        draft_lane(draft, winner, steps - min_size(steps, 2), steps, 9);
    }
}

const struct planted_pattern planted_board_patterns[] = {
    {"trade", trade,
     "a square has many states and any of them may win: drop one only if it provably cannot"},
    {"hoard", hoard,
     "multipliers and scores are as large as they can be: check their types and limits"},
    {"ceiling", ceiling,
     "the score is the highest that the height allows: check the test that picks a type"},
    {"lone", lone, "there is just one star: check the search for stars, to the very last square"},
    {"rivals", rivals,
     "the best path is behind a path on another square: compare only states of the same square"},
    {0},
};
