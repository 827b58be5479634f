/*
 * Patterns take turns, and dice choose the rest. The patterns alone hold either digits or the ends
 * of a type's range, but kernels switch lane widths at sizes in between, so most cases get a twist.
 */
#include "cases.h"

#include "cells.h"
#include "gen.h"
#include "single_case.h"

static size_t count_patterns(lode_problem problem)
{
    size_t count = 1; /* every problem has `uniform` */
    while (gen_patterns(problem)[count])
        count++;
    return count;
}

/* The smallest grids whose scores can spread past a 16-bit lane: they meet every pattern. */
static bool just_overflows(lode_problem problem, struct shape shape)
{
    return problem == LODE_GOLD && shape.steps > 257 && shape.width > 257 &&
           shape_work(problem, shape) < 80000;
}

static size_t cases_for(lode_problem problem, struct shape shape, bool quick)
{
    if (just_overflows(problem, shape))
        return count_patterns(problem) * (quick ? 2 : 5);
    size_t most = quick ? 1 : problem == LODE_FISHING ? 5 : problem == LODE_GOLD ? 3 : 2;
    size_t budget = problem == LODE_STARRY ? 100000 : 400000;
    return min_size(most, 1 + budget / shape_work(problem, shape));
}

void cases_list(lode_problem problem, uint64_t seed, bool quick, struct case_list *list)
{
    list->problem = problem;
    list->seed = seed;
    list->count = 0;
    shapes_list(problem, quick, &list->shapes);
    for (size_t i = 0; i < list->shapes.count; i++) {
        list->count += cases_for(problem, list->shapes.shapes[i], quick);
        list->ends[i] = list->count;
    }
}

/* Scales the type's range down to about a random power of two. */
static void dim(struct input *input, struct dice *dice)
{
    lode_grid values = case_values(input);
    int64_t highest = gen_highest(values.type);
    int64_t target = (highest >> roll(dice, 8 * cell_bytes(values.type) - 1)) + 1;
    target = min_i64(target - (int64_t)roll(dice, 2), highest);
    for (size_t i = 0; i < values.rows * values.cols; i++) {
        int64_t value = cell_at(values.cells, values.type, i);
        bool is_star = input->problem == LODE_STARRY && value == LODE_STAR;
        if (!is_star && (value > 9 || value < -9))
            case_set(input, i, (int32_t)(value * target / highest));
    }
}

/* Mirrors the type's range, so that what is hard for one goal becomes hard for the other. */
static void invert(struct input *input)
{
    lode_grid values = case_values(input);
    int32_t mirror = gen_lowest(values.type) + gen_highest(values.type);
    for (size_t i = 0; i < values.rows * values.cols; i++)
        case_set(input, i, mirror - cell_at(values.cells, values.type, i));
}

/* One extreme cell, often the very last, which a scan for bounds must not miss. */
static void spike(struct input *input, struct dice *dice)
{
    lode_grid values = case_values(input);
    size_t count = values.rows * values.cols;
    size_t place = roll(dice, 4) ? roll(dice, count) : count - 1;
    int32_t highest = input->problem == LODE_STARRY ? LODE_STAR - 1 : gen_highest(values.type);
    case_set(input, place, values.type != LODE_U8 && roll(dice, 2) ? -highest - 1 : highest);
}

/* Runs of every length up to a few chunks. */
static void lengthen_runs(struct input *input, struct dice *dice)
{
    size_t mean = (size_t)2 << roll(dice, 10);
    uint8_t *colours = case_colours(input);
    for (size_t i = 1; i < input->fish->count; i++) {
        if (roll(dice, mean))
            colours[i] = colours[i - 1];
    }
}

/*
 * Stars in the top half and equal numbers below them give the most that a board can score. The
 * number is the least that takes such a path past a signed 16-bit lane, or one less.
 */
static void front_load_stars(struct input *input, struct dice *dice)
{
    lode_grid board = case_values(input);
    size_t stars = board.rows / 2;
    size_t number = INT16_MAX / ((stars + 1) * (board.rows - stars)) + (roll(dice, 4) > 0);
    int32_t largest = (int32_t)min_size(max_size(number, 1), LODE_STAR - 1);
    for (size_t i = 0; i < board.rows * board.cols; i++) {
        int32_t square = i < stars * board.cols ? LODE_STAR : largest;
        case_set(input, i, roll(dice, 8) ? square : (int32_t)roll(dice, (size_t)largest));
    }
}

/* A square of a board that is made to defeat bounds, given the pattern's own. */
static int32_t defeating_square(size_t kind, const lode_grid *board, size_t i, size_t lane)
{
    const size_t row = i / board->cols, col = i % board->cols;
    const int32_t own = cell_at(board->cells, LODE_U8, i), number = own == LODE_STAR ? 0 : own;
    const bool late = row >= board->rows - board->rows / 4;
    switch (kind) {
    case 0: /* every path ties */
        return row % 3 == 0 ? LODE_STAR : 1;
    case 1: /* at every step a star and a number, so that paths of many multipliers tie */
        return (row + col) % 2 ? LODE_STAR : 1;
    case 2: /* a lane that is dark until it is by far the best */
        return col + 2 < lane || col > lane + 2 ? own : late && col == lane ? LODE_STAR - 1 : 0;
    case 3: /* stars only at the top */
        return row <= board->rows / 4 ? own : number;
    default: /* stars only at the bottom */
        return late ? own : number;
    }
}

static void defeat_bounds(struct input *input, struct dice *dice)
{
    const lode_grid board = case_values(input);
    const size_t kind = roll(dice, 5), lane = roll(dice, board.cols);
    for (size_t i = 0; i < board.rows * board.cols; i++)
        case_set(input, i, defeating_square(kind, &board, i, lane));
}

static void twist(struct input *input, struct dice *dice)
{
    if (input->problem == LODE_STARRY && roll(dice, 5) == 0)
        front_load_stars(input, dice);
    else if (input->problem == LODE_STARRY && roll(dice, 3) == 0)
        defeat_bounds(input, dice);
    if (input->problem == LODE_FISHING && roll(dice, 4) == 0)
        lengthen_runs(input, dice);
    if (roll(dice, 3) == 0)
        dim(input, dice);
    if (input->problem != LODE_STARRY && roll(dice, 4) == 0)
        invert(input);
    if (roll(dice, 6) == 0)
        spike(input, dice);
}

static lode_type choose_type(lode_problem problem, const char *pattern, struct dice *dice)
{
    if (problem == LODE_GOLD)
        return (lode_type)roll(dice, 3);
    return problem == LODE_FISHING && roll(dice, 2) ? LODE_I32 : gen_narrowest_type(pattern);
}

bool case_make(const struct case_list *list, size_t index, struct question *question,
               struct dice *dice)
{
    size_t place = 0;
    while (list->ends[place] <= index)
        place++;
    struct shape shape = list->shapes.shapes[place];
    *dice = (struct dice){random_word(random_word(list->seed, list->problem), index), 0};
    *question = (struct question){.sweep = LODE_SWEEP_DOWN, .goal = LODE_MAX};
    struct gen_spec spec = {.problem = list->problem, .seed = dice->stream};
    size_t patterns = count_patterns(list->problem);
    spec.pattern = gen_patterns(list->problem)[(list->seed % patterns + index) % patterns];
    bool untwisted = just_overflows(list->problem, shape) && list->ends[place] - index <= patterns;

    /* A share of the grids are of the one kind that the teaching rungs take. */
    bool for_rungs = untwisted || (list->problem == LODE_GOLD && roll(dice, 5) == 0);
    spec.type = for_rungs ? LODE_U8 : choose_type(list->problem, spec.pattern, dice);
    if (list->problem == LODE_GOLD && !for_rungs) {
        question->sweep = (lode_sweep)roll(dice, 2);
        question->goal = (lode_goal)roll(dice, 2);
    }
    spec.rows = question->sweep == LODE_SWEEP_DOWN ? shape.steps : shape.width;
    spec.cols = question->sweep == LODE_SWEEP_DOWN ? shape.width : shape.steps;

    struct error unused;
    if (!gen_input(&spec, 1, &question->input, &unused))
        return false;
    if (!untwisted)
        twist(&question->input, dice);
    return true;
}
