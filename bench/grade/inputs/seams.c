/*
 * A tile that is T steps deep needs a halo of T places. With one too few it loses just one path:
 * that which comes at full slope, and enters the tile at the tile's last step.
 *
 *          halo | own places
 *        x . . .|. . . .
 *          x . .|. . . .
 *          . x .|. . . .
 *          . . x|. . . .
 *          . . .|x . . .
 *
 * A score depends on one path alone, so that takes an input for each step at which a cut may be
 * crossed. A diagonal that is aimed at a place meets every cut within 128 places of it, after at
 * least 64 steps. So 64 neighbouring diagonals in each direction, aimed at every 256th place, try
 * each cut at every step of any tile up to 64 deep.
 *
 * Depths that divide 128 need only the four diagonals in the middle, which therefore go first.
 *
 * Where a step reaches further, so does the halo, and the diagonals are that much steeper. They
 * then skip places, so all of them come again, one place further on, until each place has been met.
 */
#include "seams.h"

#include "cells.h"
#include "planted.h"

enum { STEPS = 400, SPACING = 256, SHIFTS = 64, LIKELY_SHIFTS = 4, FURTHEST_CUT = 4096 };

/* Round cuts are tried further out, on grids that are just long enough. */
enum { FURTHEST_ROUND_CUT = 16384, FEWEST_STEPS = SPACING + 16 };

/* Diagonals that are aimed at one cut alone need only the steps that the deepest tile takes. */
enum { NEAREST_REACH = SHIFTS + SHIFTS / 2 + 1, STEPS_TO_ONE_CUT = 2 * SHIFTS + 8 };

/* A diagonal meets place `cut` at step `reach`, give or take its shift. */
struct aim {
    struct extent shape;
    size_t cut, reach;
};

/* A walk along the list of crossings, to that at `index`. */
struct cursor {
    struct rule rule;
    size_t index;
    size_t offset; /* of every cut that is aimed at */
    struct crossing *crossing;
};

static size_t steepest(const struct cursor *cursor)
{
    return max_size(rule_reach(cursor->rule, false), rule_reach(cursor->rule, true));
}

/* Counts off the index against the aim's shifts from `first` to `end`, in both directions. */
static bool take(struct aim aim, size_t first, size_t end, struct cursor *cursor)
{
    if (cursor->index >= 2 * (end - first)) {
        cursor->index -= 2 * (end - first);
        return false;
    }
    const bool leftward = cursor->index % 2;
    const size_t shift = first + cursor->index / 2, speed = rule_reach(cursor->rule, leftward);
    const int64_t step = (int64_t)aim.reach + (shift % 2 ? -1 : 1) * (int64_t)((shift + 1) / 2);
    const int64_t cut = (int64_t)(aim.cut + cursor->offset), distance = step * (int64_t)speed;
    *cursor->crossing = (struct crossing){
        aim.shape,
        slope_seed(leftward ? cut - 1 + distance : cut - distance, leftward, aim.shape.cols), speed,
        end == LIKELY_SHIFTS};
    return true;
}

/* No wider than its diagonals need, since the cost is the area. */
static struct aim aim_at_tiles(size_t cut, size_t steps, const struct cursor *cursor)
{
    return (struct aim){{steps, cut + (SPACING + SHIFTS) * steepest(cursor) + 3}, cut, SPACING};
}

/* Where the first thread's share ends. */
static struct aim aim_at_threads(const struct rubric *rubric, struct extent shape,
                                 const struct cursor *cursor)
{
    size_t cut = shape.cols / (size_t)max_i64(rubric_most_threads(rubric), 2);
    size_t room = min_size(cut / steepest(cursor), shape.rows), reach = SPACING;
    while (reach > 1 && reach + SHIFTS / 2 > room)
        reach /= 2;
    return (struct aim){shape, cut, reach};
}

/* Tiles deeper than SHIFTS are tried where both sides divide one of these round numbers. */
static bool take_deep_tile(size_t side, struct cursor *cursor)
{
    static const size_t cuts[] = {3000, 3072, 3600, 3840, 4000, 4096, 5000, 6000};
    static const size_t depths[] = {256, 200, 192, 250, 240, 150};
    for (size_t i = 0; i < sizeof cuts / sizeof *cuts && cuts[i] < side; i++) {
        for (size_t j = 0; j < sizeof depths / sizeof *depths; j++) {
            /* The first band has no scores to lose, so the crossing ends the second. */
            size_t reach = 2 * depths[j], steps = reach + LIKELY_SHIFTS;
            struct aim aim = {{steps, cuts[i] + steps * steepest(cursor)}, cuts[i], reach};
            if (take(aim, 0, LIKELY_SHIFTS, cursor)) {
                cursor->crossing->is_likely = false;
                return true;
            }
        }
    }
    return false;
}

/* Past FURTHEST_CUT, every step of a tile is tried only at the multiples of 1000 and of 1024. */
static bool take_far_cut(size_t side, struct cursor *cursor)
{
    for (size_t cut = FURTHEST_CUT + 1; cut < min_size(side, FURTHEST_ROUND_CUT); cut++) {
        struct aim aim = {
            {STEPS_TO_ONE_CUT, cut + STEPS_TO_ONE_CUT * steepest(cursor)}, cut, NEAREST_REACH};
        if ((cut % 1000 == 0 || cut % 1024 == 0) && take(aim, 0, SHIFTS, cursor))
            return true;
    }
    return false;
}

static bool take_any(const struct rubric *rubric, struct cursor *cursor)
{
    struct extent timed = rubric_shape(rubric, 0);
    struct aim threads = aim_at_threads(rubric, timed, cursor);
    /* A board's cost grows with the square of its rows, which keeps tiles near the timed size. */
    bool is_costly = rubric->workload.problem->has_stars;
    size_t steps = is_costly ? min_size(timed.rows, STEPS) : STEPS;
    size_t longest = max_size(timed.rows, timed.cols), side = min_size(longest, FURTHEST_CUT);

    if (take(threads, 0, LIKELY_SHIFTS, cursor))
        return true;
    for (size_t cut = SPACING; cut <= (is_costly ? side : FURTHEST_ROUND_CUT); cut *= 2) {
        struct aim aim = aim_at_tiles(cut, cut > FURTHEST_CUT ? FEWEST_STEPS : steps, cursor);
        /* A kernel may not tile until it has two tiles or more. */
        aim.shape.cols = max_size(aim.shape.cols, min_size(timed.cols, 2 * FURTHEST_CUT));
        if (take(aim, 0, LIKELY_SHIFTS, cursor))
            return true;
    }
    for (size_t cut = SPACING; cut <= side; cut += SPACING) {
        if (take(aim_at_tiles(cut, steps, cursor), 0, SHIFTS, cursor) ||
            (cut == min_size(side / SPACING, 4) * SPACING &&
             take(threads, LIKELY_SHIFTS, SHIFTS, cursor)))
            return true;
    }
    if (side < SPACING)
        return take(threads, LIKELY_SHIFTS, SHIFTS, cursor);
    return take_deep_tile(longest, cursor) || take_far_cut(longest, cursor);
}

bool seam_crossing(const struct rubric *rubric, struct rule rule, size_t index,
                   struct crossing *crossing)
{
    for (struct cursor cursor = {rule, index, .crossing = crossing};
         cursor.offset < steepest(&cursor); cursor.offset++) {
        if (take_any(rubric, &cursor))
            return true;
    }
    return false;
}

bool seam_crossing_halfway(const struct rubric *rubric, struct rule rule, size_t index,
                           struct crossing *crossing)
{
    struct cursor *cursor = &(struct cursor){rule, index, .crossing = crossing};
    struct extent timed = rubric_shape(rubric, 0);
    struct aim aim = {timed, aim_at_threads(rubric, timed, cursor).cut, timed.rows / 2};
    for (size_t cut = SPACING; aim.cut < timed.cols; aim.cut = cut, cut *= 2) {
        if (take(aim, 0, LIKELY_SHIFTS, cursor))
            return true;
    }
    return false;
}
