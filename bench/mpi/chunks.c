/*
 * Appending summaries is associative but not commutative. MPI honours that for an operation that is
 * declared so: it may bracket the ranks as it likes, but keeps their order.
 *
 * Finding the catches takes one more pass. A scan tells each rank the game's state where its chunk
 * starts, and all play their chunks at once. A rank's catches must not end in the colour of the
 * next catch after them, so that colour then goes back from rank to rank.
 */
#include "split.h"

#include "internal.h"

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

static struct fishing_summary join(struct ranks *ranks, reduction_fn *reduce,
                                   const struct fishing_summary *mine)
{
    double start = MPI_Wtime();
    MPI_Datatype type;
    MPI_Type_contiguous(sizeof *mine, MPI_BYTE, &type);
    MPI_Type_commit(&type);
    MPI_Op append;
    MPI_Op_create(append_summaries, /* commutative: */ false, &append);
    struct fishing_summary joined = fishing_summary_empty();
    reduce(mine, &joined, 1, type, append, ranks->comm);
    MPI_Op_free(&append);
    MPI_Type_free(&type);
    ranks->communicating += MPI_Wtime() - start;
    return joined;
}

bool chunks_score(struct rank_call *local, int64_t *score, struct error *error)
{
    lode_status status = LODE_OK;
    local->summary = fishing_summary_empty();
    if (local->share.cases) {
        const lode_fish fish = input_fish(&local->input, 0);
        status = fishing_summarise(local->call.solver, &fish, &local->summary);
    }
    if (!rank_call_agree(local, status, error))
        return false;
    const struct fishing_summary all = join(local->ranks, MPI_Allreduce, &local->summary);
    *score = fishing_summary_score(&all);
    return true;
}

/* Collective. Returns how many stand-ins are left on the stack: a swap at the start drops it. */
static size_t agree_on_ends(const struct ranks *ranks, const lode_fish *fish,
                            struct fishing_trace *trace)
{
    const int later = ranks->rank + 1 < ranks->size ? ranks->rank + 1 : MPI_PROC_NULL;
    const int earlier = ranks->rank > 0 ? ranks->rank - 1 : MPI_PROC_NULL;
    int next_colour = NO_COLOUR;
    MPI_Recv(&next_colour, 1, MPI_INT, later, TAG_NEXT_CATCH, ranks->comm, MPI_STATUS_IGNORE);
    if (next_colour != NO_COLOUR && next_colour == trace->colour)
        fishing_trace_swap(trace);
    const size_t stand_ins = trace->count > 0 && trace->caught[0] == FISHING_EARLIER_CATCHES;
    if (fish->count > 0 && trace->count > stand_ins)
        next_colour = fish->colours[trace->caught[stand_ins]];
    MPI_Send(&next_colour, 1, MPI_INT, earlier, TAG_NEXT_CATCH, ranks->comm);
    return stand_ins;
}

bool chunks_path(const struct rank_call *local, struct answer *answer, struct error *error)
{
    struct ranks *ranks = local->ranks;
    const lode_fish fish = local->share.cases ? input_fish(&local->input, 0) : (lode_fish){0};
    size_t *stack =
        ranks_allocate(ranks, (fish.count + 1) * sizeof *stack, "to list the catches", error);
    if (!stack)
        return false;
    struct fishing_summary before = join(ranks, MPI_Exscan, &local->summary);
    if (ranks->rank == 0) /* for which MPI leaves it undefined */
        before = fishing_summary_empty();
    struct fishing_trace trace = fishing_trace_after(&before, stack);
    if (rank_call_agree(local, fishing_resume(local->call.solver, &fish, &trace), error)) {
        const size_t stand_ins = agree_on_ends(ranks, &fish, &trace);
        for (size_t i = stand_ins; i < trace.count; i++)
            stack[i] += local->share.top;
        size_t bytes = (trace.count - stand_ins) * sizeof *stack;
        answer->path = ranks_gather(ranks, stack + stand_ins, bytes, &bytes, error);
        answer->steps = bytes / sizeof *stack;
    }
    free(stack);
    return answer->path != NULL;
}
