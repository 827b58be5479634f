/*
 * Appending summaries is associative but not commutative. MPI honours that for an operation that is
 * declared so: it may bracket the ranks as it likes, but keeps their order.
 *
 * Finding the catches takes two more passes. A scan tells each rank the game's state where its
 * chunk starts, and all replay their chunks at once, noting when each fish is worth catching. Then
 * they read those notes backwards, one rank after another, handing on the colour of the next catch.
 */
#include "chunks.h"

#include "cells.h"

#include <stdlib.h>
#include <string.h>

enum { NO_COLOUR = -1 };

/* MPI's form of later = earlier, then later. Its buffers need not be aligned. */
static void append_summaries(void *earlier, void *later, int *count, MPI_Datatype *type)
{
    (void)type;
    size_t bytes = sizeof(struct fishing_summary);
    for (size_t i = 0; i < (size_t)*count; i++) {
        struct fishing_summary joined;
        struct fishing_summary next;
        memcpy(&joined, (char *)earlier + i * bytes, bytes);
        memcpy(&next, (char *)later + i * bytes, bytes);
        fishing_summary_append(&joined, &next);
        memcpy((char *)later + i * bytes, &joined, bytes);
    }
}

/* MPI_Allreduce or MPI_Exscan. */
typedef int reduction_fn(const void *, void *, int, MPI_Datatype, MPI_Op, MPI_Comm);

static struct fishing_summary join(struct crew *crew, reduction_fn *reduce,
                                   const struct fishing_summary *mine)
{
    double start = MPI_Wtime();
    MPI_Datatype type;
    MPI_Type_contiguous(sizeof *mine, MPI_BYTE, &type);
    MPI_Type_commit(&type);
    MPI_Op append;
    MPI_Op_create(append_summaries, /* commutative: */ false, &append);
    struct fishing_summary joined = fishing_summary_empty();
    reduce(mine, &joined, 1, type, append, crew->comm);
    MPI_Op_free(&append);
    MPI_Type_free(&type);
    crew->communicating += MPI_Wtime() - start;
    return joined;
}

int64_t chunks_score(struct crew *crew, const struct fishing_summary *mine)
{
    struct fishing_summary all = join(crew, MPI_Allreduce, mine);
    return fishing_summary_score(&all);
}

/* The colour of the best total's last catch, and its lead: see fishing/summary.h. */
struct game {
    uint8_t colour;
    int64_t gap;
};

/* Collective. */
static struct game game_before(struct crew *crew, const struct fishing_summary *mine)
{
    struct fishing_summary before = join(crew, MPI_Exscan, mine);
    if (crew->rank == 0 || before.first_value == 0)
        return (struct game){0};
    int64_t gap = min_i64(max_i64(before.first_value, before.rest.low), before.rest.high);
    return (struct game){(uint8_t)before.last_colour, gap};
}

/*
 * Whether to catch a fish depends on the colour of the next catch, but only on whether that is the
 * `leader`, the colour in which the best total before the fish ends.
 */
struct note {
    uint8_t leader;
    bool before_leader : 1;
    bool before_other : 1;
};

static void replay(const lode_fish *fish, struct game game, struct note *notes)
{
    for (size_t i = 0; i < fish->count; i++) {
        int64_t value = cell_at(fish->values, fish->type, i);
        bool same = fish->colours[i] == game.colour;
        notes[i] = (struct note){game.colour, value > -game.gap, value > (same ? game.gap : 0)};
        if (same)
            game.gap = max_i64(game.gap, value);
        else if (value > 0)
            game = (struct game){fish->colours[i], value};
        else
            game.gap = min_i64(game.gap, -value);
    }
}

/* Fills `caught` from its end down, and returns where the catches start. */
static size_t read_back(const lode_fish *fish, const struct note *notes, size_t first,
                        int *next_colour, size_t *caught)
{
    size_t start = fish->count;
    for (size_t i = fish->count; i-- > 0;) {
        bool worth =
            *next_colour == notes[i].leader ? notes[i].before_leader : notes[i].before_other;
        if (worth && fish->colours[i] != *next_colour) {
            caught[--start] = first + i;
            *next_colour = fish->colours[i];
        }
    }
    return start;
}

bool chunks_catches(struct crew *crew, const lode_fish *fish, size_t first,
                    const struct fishing_summary *mine, size_t **caught, size_t *count,
                    struct error *error)
{
    struct note *notes = calloc(fish->count + 1, sizeof *notes);
    *caught = calloc(fish->count + 1, sizeof **caught);
    bool fine = (notes && *caught) || FAIL(error, "not enough memory to list the catches");
    if (!crew_agree(crew, fine, error) || !fine) {
        free(notes);
        return false;
    }
    replay(fish, game_before(crew, mine), notes);

    int later = crew->rank + 1 < crew->size ? crew->rank + 1 : MPI_PROC_NULL;
    int earlier = crew->rank > 0 ? crew->rank - 1 : MPI_PROC_NULL;
    int next_colour = NO_COLOUR;
    MPI_Recv(&next_colour, 1, MPI_INT, later, TAG_NEXT_CATCH, crew->comm, MPI_STATUS_IGNORE);
    size_t start = read_back(fish, notes, first, &next_colour, *caught);
    MPI_Send(&next_colour, 1, MPI_INT, earlier, TAG_NEXT_CATCH, crew->comm);

    *count = fish->count - start;
    memmove(*caught, *caught + start, *count * sizeof **caught);
    free(notes);
    return true;
}
