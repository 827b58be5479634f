/*
 * A path that ends a round of n steps at place p began it within n places of p. That cone lies in
 * what p's owner holds, because it borrows a halo of at least n. So the owner solves the cone again
 * from its checkpoint, this time noting the moves, and tells everyone where the path went.
 *
 *     checkpoint    p-n . . . . . . . . p+n
 *                       . . . . . . .
 *                           . . .
 *                             p
 *
 * The cones add up to steps x halo cells, whatever the width.
 */
#include "trace.h"

#include "cells.h"

#include <stdlib.h>

_Static_assert(sizeof(size_t) == sizeof(uint64_t), "paths travel as MPI_UINT64_T");

/* Room for the widest cone: two lines, and a move of -1, 0 or 1 for each of its h x h cells. */
struct cone {
    int64_t *even_scores;
    int64_t *odd_scores;
    int8_t *moves;
};

/* Level 0 is the tip, and level k has the 2k + 1 places around it. */
static int8_t *move_at(const struct cone *cone, size_t level, size_t tip, size_t place)
{
    return &cone->moves[level * level + (place + level - tip)];
}

/* Which of the neighbours of `place` in a line of `held` scores is best to come from. */
static int8_t best_move(const int64_t *scores, size_t held, size_t place, int sign)
{
    const int64_t *here = scores + place;
    int8_t move = 0;
    if (place > 0 && sign * here[-1] > sign * here[move])
        move = -1;
    if (place + 1 < held && sign * here[1] > sign * here[move])
        move = 1;
    return move;
}

static void solve_cone(const struct sweep *sweep, lode_goal goal, struct cone cone, size_t round,
                       size_t steps, size_t tip)
{
    const struct slab *slab = sweep->slab;
    size_t held = slab_held(slab);
    bool down = slab->sweep == LODE_SWEEP_DOWN;
    const int64_t *scores = sweep->checkpoints + round * held;
    for (size_t level = steps; level-- > 0;) {
        size_t step = round * slab->halo + steps - 1 - level;
        int64_t *next = level % 2 ? cone.odd_scores : cone.even_scores;
        size_t end = min_size(tip + level + 1, held);
        for (size_t place = tip - min_size(level, tip); place < end; place++) {
            int8_t move = best_move(scores, held, place, goal == LODE_MAX ? 1 : -1);
            *move_at(&cone, level, tip, place) = move;
            next[place] = (scores + place)[move] + (down ? grid_at(&sweep->cells, step, place)
                                                         : grid_at(&sweep->cells, place, step));
        }
        scores = next;
    }
}

/* Fills in the steps of one round before its last, and the last step of the round before. */
static void follow_cone(const struct sweep *sweep, lode_goal goal, const struct cone *cone,
                        size_t round, size_t last, size_t *path)
{
    const struct slab *slab = sweep->slab;
    size_t origin = slab->first - slab->before;
    size_t steps = last + 1 - round * slab->halo;
    size_t tip = path[last] - origin;
    solve_cone(sweep, goal, *cone, round, steps, tip);
    for (size_t level = 0; level < min_size(steps, last); level++) {
        size_t place = path[last - level];
        path[last - level - 1] = place + (size_t)*move_at(cone, level, tip, place - origin);
    }
}

/* Collective: the first place of the last step that has this score. */
static size_t place_of(const struct sweep *sweep, int64_t score)
{
    const struct slab *slab = sweep->slab;
    int64_t place = INT64_MAX;
    for (size_t i = slab->owned; i-- > 0;) {
        if (sweep->line[slab->before + i] == score)
            place = (int64_t)(slab->first + i);
    }
    MPI_Allreduce(MPI_IN_PLACE, &place, 1, MPI_INT64_T, MPI_MIN, sweep->crew->comm);
    return (size_t)place;
}

bool trace_path(const struct sweep *sweep, lode_goal goal, int64_t score, size_t *path,
                struct error *error)
{
    const struct slab *slab = sweep->slab;
    struct cone cone = {calloc(slab_held(slab) + 1, sizeof(int64_t)),
                        calloc(slab_held(slab) + 1, sizeof(int64_t)),
                        calloc(slab->halo, slab->halo)};
    bool fine = (cone.even_scores && cone.odd_scores && cone.moves) ||
                FAIL(error, "not enough memory to trace the path");
    fine = crew_agree(sweep->crew, fine, error) && fine;
    if (fine)
        path[slab->steps - 1] = place_of(sweep, score);
    for (size_t round = divide_up(slab->steps, slab->halo); fine && round-- > 0;) {
        size_t last = min_size((round + 1) * slab->halo, slab->steps) - 1;
        int owner = slab_owner(slab, path[last]);
        if (owner == sweep->crew->rank)
            follow_cone(sweep, goal, &cone, round, last, path);
        size_t first = round ? round * slab->halo - 1 : 0;
        MPI_Bcast(path + first, (int)(last - first), MPI_UINT64_T, owner, sweep->crew->comm);
    }
    free(cone.even_scores);
    free(cone.odd_scores);
    free(cone.moves);
    return fine;
}
