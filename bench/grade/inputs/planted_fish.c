/*
 * Rows of fish whose score depends on something far away, or rare. A kernel that cuts the row into
 * chunks must carry across each cut both the last colour and what it would cost to change it.
 */
#include "planted.h"

#include "cells.h"

/*
 * The textbook's cost for a fish is the highest colour so far. Keeping high colours to the end of
 * a row keeps it as quick as on the timed inputs.
 */
enum { HIGH_COLOURED_FISH = 1 << 14, LOW_COLOURS = 5 };

static void set_fish(struct draft *draft, size_t index, int32_t colour, int32_t value)
{
    bool may_be_high = draft->steps - index <= HIGH_COLOURED_FISH;
    ((uint8_t *)draft->input->colours[0])[index] =
        (uint8_t)(may_be_high ? colour : colour % LOW_COLOURS);
    ((int32_t *)draft->input->grids->cells)[index] = value;
}

/* Just past what each narrower lane holds. */
static int32_t choose_largest(struct draft *draft)
{
    static const int32_t largest[] = {9, INT32_MAX, 300, 70000};
    return largest[draft_choose(draft, 4)];
}

/*
 * The first fish and the last are the best, and have one colour. Between them nothing is worth a
 * catch, unless there is one cheap fish of another colour, which lets both be caught.
 */
static void echo(struct draft *draft)
{
    size_t kind = draft_choose(draft, 3), count = draft->steps;
    int32_t largest = choose_largest(draft), colour = draft_number(draft, 0, 2);
    for (size_t i = 0; i < count; i++) {
        bool is_other = kind == 2 || draft_number(draft, 0, 1);
        if (is_other)
            set_fish(draft, i, (colour + draft_number(draft, 1, 2)) % 3,
                     -largest - draft_number(draft, 0, 1));
        else
            set_fish(draft, i, colour, draft_number(draft, 1, largest / 2));
    }
    if (kind > 0 && count > 2)
        set_fish(draft, random_below(&draft->random, count), (colour + 1) % 3, -largest / 3);
    set_fish(draft, 0, colour, largest);
    set_fish(draft, count - 1, colour, largest - 1);
}

/* Rewards of one colour, and penalties that are only just worth taking, or only just not. */
static void bridges(struct draft *draft)
{
    int32_t largest = choose_largest(draft), colour = draft_number(draft, 0, 2);
    size_t longest = draft_choose(draft, 2) ? 1 + draft->steps / 16 : 4;
    bool rewards = true;
    for (size_t i = 0; i < draft->steps; rewards = !rewards) {
        int32_t size = draft_number(draft, 1, largest);
        for (size_t end = min_size(i + draft_length(draft, longest), draft->steps); i < end; i++) {
            if (rewards)
                set_fish(draft, i, colour, draft_number(draft, -size / 4, size));
            else
                set_fish(draft, i, (colour + draft_number(draft, 1, 2)) % 3,
                         -draft_number(draft, size, largest));
        }
    }
}

/* A classic game, but for three fish that a sample would miss. */
static void surprise(struct draft *draft)
{
    for (size_t i = 0; i < draft->steps; i++)
        set_fish(draft, i, draft_number(draft, 0, 2), draft_number(draft, 1, 9));
    if (draft->steps < 3)
        return;
    int32_t alias = 4 << draft_number(draft, 0, 5); /* colour 0, to a kernel that keeps few bits */
    const int32_t oddities[][6] = {
        {0, 9, 1, -1, 0, 9},     {0, INT32_MAX, 1, INT32_MAX, 0, INT32_MAX},
        {0, 9, alias, 9, 0, 9},  {0, 9, 1, INT32_MIN, 0, 9},
        {255, 9, 255, 8, 3, 9},  {0, 9, 1, 0, 0, 9},
        {0, 9, 1, -65537, 0, 9},
    };
    const int32_t *oddity = oddities[draft_choose(draft, sizeof oddities / sizeof *oddities)];
    size_t last = draft->steps - 3;
    size_t first = draft_choose(draft, 2) ? random_below(&draft->random, last + 1) : last;
    for (size_t i = 0; i < 3; i++)
        set_fish(draft, first + i, oddity[2 * i], oddity[2 * i + 1]);
}

/* Stretches of every length, each with its own colours and its own range of values. */
static void patchwork(struct draft *draft)
{
    static const int32_t colours[] = {0, 1, 2, 3, 255, 128, 64, 32, 16, 8, 4, 127, 254};
    int32_t largest = choose_largest(draft);
    int32_t last_colour = draft_choose(draft, 2) ? sizeof colours / sizeof *colours - 1 : 2;
    for (size_t i = 0; i < draft->steps;) {
        int32_t first = draft_number(draft, 0, last_colour),
                last = draft_number(draft, first, last_colour);
        const int32_t ranges[][2] = {{-largest, largest}, {1, largest},
                                     {-largest, -1},      {-1, 1},
                                     {largest, largest},  {-largest - 1, largest / 8}};
        const int32_t *range = ranges[draft_number(draft, 0, 5)];
        for (size_t end = min_size(i + draft_length(draft, 1 + draft->steps / 8), draft->steps);
             i < end; i++)
            set_fish(draft, i, colours[draft_number(draft, first, last)],
                     draft_number(draft, range[0], range[1]));
    }
}

/* Colours of every kind at the end of a long row, half of them one bit from the one before. */
static void rainbow(struct draft *draft)
{
    int32_t largest = choose_largest(draft), least = draft_choose(draft, 2) ? 1 : -largest,
            colour = 0;
    for (size_t i = 0; i < draft->steps; i++) {
        int32_t bit = draft_number(draft, -8, 7);
        colour = bit < 0 ? draft_number(draft, 0, UINT8_MAX) : colour ^ 1 << bit;
        set_fish(draft, i, colour, draft_number(draft, least, largest));
    }
}

/* Alternating colours at nearly the largest value: lanes fill as fast as they can. */
static void bright(struct draft *draft)
{
    static const int32_t largest[] = {INT32_MAX, INT16_MAX, UINT8_MAX, INT8_MAX, 1 << 20};
    int32_t most = largest[draft_choose(draft, 5)];
    for (size_t i = 0; i < draft->steps; i++)
        set_fish(draft, i, (int32_t)(i % 2), draft_number(draft, most - 2, most));
}

/* As `bright`, at each limit that a kernel may test for before it trusts a narrow lane. */
static void ceiling(struct draft *draft)
{
    size_t kind = draft_choose(draft, 3), bits = 7 + draft_choose(draft, 24);
    int32_t most = kind < 2 ? (1 << bits) - (int32_t)kind : 9;
    while (kind == 2 && most < (1 << bits) / 10)
        most = 10 * most + 9;
    for (size_t i = 0; i < draft->steps; i++)
        set_fish(draft, i, (int32_t)(i % 2), draft_number(draft, most - 2, most));
}

/* Values over the whole of a narrow type or just beyond it, and often at its two ends. */
static void span(struct draft *draft)
{
    static const int bits[] = {7, 8, 15, 16};
    size_t kind = draft_choose(draft, 5);
    int32_t limit = 1 << bits[draft_choose(draft, 4)];
    const int32_t ranges[][2] = {
        {0, limit - 1}, {-limit, 9}, {-limit, limit - 1}, {0, limit}, {-limit - 1, 9}};
    for (size_t i = 0; i < draft->steps; i++) {
        const int32_t *range = ranges[kind], end = draft_number(draft, -4, 1);
        set_fish(draft, i, draft_number(draft, 0, 2),
                 end < 0 ? draft_number(draft, range[0], range[1]) : range[end]);
    }
}

/*
 * Runs of two colours that a signed byte takes for negative. They are the lowest such, and start at
 * most 2^22 fish from the end, so that they cost the textbook under a second.
 */
static void shoals(struct draft *draft)
{
    uint8_t *colours = (uint8_t *)draft->input->colours[0];
    size_t longest = draft_choose(draft, 2) ? 64 : 1 + draft->steps / 8;
    for (size_t i = 0, run = 0; i < draft->steps; run++) {
        for (size_t end = min_size(i + 1 + draft_length(draft, longest), draft->steps); i < end;
             i++) {
            set_fish(draft, i, (int32_t)(run % 2), draft_number(draft, 1, 9));
            colours[i] |= draft->steps - i <= 1 << 22 ? 128 : 0;
        }
    }
}

/* A classic game, but with just too many colours for a kernel that expects few. */
static void palette(struct draft *draft)
{
    static const int32_t last_colours[] = {3, 4, 7, 8, 15, 16, 32};
    int32_t last = last_colours[draft_choose(draft, sizeof last_colours / sizeof *last_colours)];
    for (size_t i = 0; i < draft->steps; i++)
        set_fish(draft, i, draft_number(draft, 0, last), draft_number(draft, 1, 9));
}

const struct planted_pattern planted_fish_patterns[] = {
    {"echo", echo, "the last catch depends on the very first: a chunk cannot guess how it starts"},
    {"bridges", bridges, "some penalties are worth taking: check what is carried across each cut"},
    {"surprise", surprise, "three fish are outliers, so sampling cannot find the range"},
    {"patchwork", patchwork,
     "stretches differ: what holds for one part need not hold for the next"},
    {"rainbow", rainbow, "colours take every value of a byte: no bit and no value is spare"},
    {"bright", bright, "totals grow as fast as they can: check the type that holds them"},
    {"ceiling", ceiling, "every value is near a round limit: check the test that picks a type"},
    {"span", span,
     "values fill a narrow type: check signed against unsigned, and the lowest value"},
    {"shoals", shoals, "long runs have colours past 127: a colour is an unsigned byte"},
    {"palette", palette,
     "there are a few colours more than three: check the test that counts them"},
    {0},
};
