/*
 * Appending summaries is associative but not commutative. MPI honours that for an operation that is
 * declared so: it may bracket the ranks as it likes, but keeps their order.
 *
 * Finding the catches takes one more pass. A scan tells each rank the game's state where its chunk
 * starts, and all play their chunks at once. A rank's catches must not end in the colour of the
 * next catch after them, so that colour then goes back from rank to rank.
 */
#include "chunks.h"

#include "internal.h"

#include <stdlib.h>
#include <string.h>

enum { NO_COLOUR = -1 };
#define EARLIER_CATCHES SIZE_MAX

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

/* Collective. The stack starts with one stand-in for all the earlier catches. */
static struct fishing_trace trace_before(struct crew *crew, const struct fishing_summary *mine,
                                         size_t *caught)
{
    const struct fishing_summary before = join(crew, MPI_Exscan, mine);
    struct fishing_trace trace = fishing_trace_start(caught);
    caught[trace.count++] = EARLIER_CATCHES;
    if (crew->rank > 0 && before.first_value > 0) {
        trace.colour = before.last_colour;
        trace.gap = min_i64(max_i64(before.first_value, before.rest.low), before.rest.high);
    }
    return trace;
}

/* Collective. Returns how many stand-ins are left on the stack: a swap at the start drops it. */
static size_t agree_on_ends(const struct crew *crew, const lode_fish *fish,
                            struct fishing_trace *trace)
{
    const int later = crew->rank + 1 < crew->size ? crew->rank + 1 : MPI_PROC_NULL;
    const int earlier = crew->rank > 0 ? crew->rank - 1 : MPI_PROC_NULL;
    int next_colour = NO_COLOUR;
    MPI_Recv(&next_colour, 1, MPI_INT, later, TAG_NEXT_CATCH, crew->comm, MPI_STATUS_IGNORE);
    if (next_colour != NO_COLOUR && next_colour == trace->colour)
        fishing_trace_swap(trace);
    const size_t stand_ins = trace->count > 0 && trace->caught[0] == EARLIER_CATCHES;
    if (trace->count > stand_ins)
        next_colour = fish->colours[trace->caught[stand_ins]];
    MPI_Send(&next_colour, 1, MPI_INT, earlier, TAG_NEXT_CATCH, crew->comm);
    return stand_ins;
}

bool chunks_catches(struct crew *crew, lode_solver *solver, const lode_fish *fish, size_t first,
                    const struct fishing_summary *mine, size_t **caught, size_t *count,
                    struct error *error)
{
    size_t *stack = *caught = calloc(fish->count + 1, sizeof *stack);
    bool fine = stack || FAIL(error, "not enough memory to list the catches");
    if (!crew_agree(crew, fine, error) || !fine)
        return false;
    struct fishing_trace trace = trace_before(crew, mine, stack);
    const lode_status status = fishing_resume(solver, fish, &trace);
    fine = status == LODE_OK || FAIL(error, "cannot solve: %s", lode_status_text(status));
    if (!crew_agree(crew, fine, error))
        return false;

    const size_t stand_ins = agree_on_ends(crew, fish, &trace);
    *count = trace.count - stand_ins;
    for (size_t i = 0; i < *count; i++)
        stack[i] = first + stack[stand_ins + i];
    return true;
}
