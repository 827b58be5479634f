#include "ranks.h"

#include "cells.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PIECE = 1 << 20 };

struct ranks ranks_of(MPI_Comm comm)
{
    struct ranks ranks = {.comm = comm};
    MPI_Comm_rank(comm, &ranks.rank);
    MPI_Comm_size(comm, &ranks.size);
    return ranks;
}

void ranks_reduce(struct ranks *ranks, void *values, int count, MPI_Datatype type, MPI_Op op)
{
    double start = MPI_Wtime();
    MPI_Allreduce(MPI_IN_PLACE, values, count, type, op, ranks->comm);
    ranks->communicating += MPI_Wtime() - start;
}

bool ranks_agree(struct ranks *ranks, bool fine, struct error *error)
{
    int first_failed = fine ? ranks->size : ranks->rank;
    ranks_reduce(ranks, &first_failed, 1, MPI_INT, MPI_MIN);
    if (first_failed == ranks->size)
        return true;
    if (ranks->rank == first_failed && first_failed != ROOT)
        error_set(error, "rank %d: %s", ranks->rank, error->text);
    MPI_Bcast(error->text, sizeof error->text, MPI_CHAR, first_failed, ranks->comm);
    return false;
}

void *ranks_allocate(struct ranks *ranks, size_t bytes, const char *purpose, struct error *error)
{
    void *block = calloc(max_size(bytes, 1), 1);
    if (ranks_agree(ranks, block || FAIL(error, "not enough memory %s", purpose), error))
        return block;
    free(block);
    return NULL;
}

void ranks_wait(struct ranks *ranks, MPI_Request *requests, int count)
{
    double start = MPI_Wtime();
    for (int i = 0; i < count; i++)
        MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
    ranks->communicating += MPI_Wtime() - start;
}

bool ranks_have_same(struct ranks *ranks, uint64_t value)
{
    /* A bit on which two ranks differ is cleared both in the value and in its complement. */
    uint64_t bits[2] = {value, ~value};
    ranks_reduce(ranks, bits, 2, MPI_UINT64_T, MPI_BAND);
    return bits[0] == ~bits[1];
}

double ranks_largest(struct ranks *ranks, double value)
{
    ranks_reduce(ranks, &value, 1, MPI_DOUBLE, MPI_MAX);
    return value;
}

/* MPI counts in `int`, so bytes travel in pieces, ended by a short one. */
static void send_to_root(const struct ranks *ranks, const char *bytes, size_t count)
{
    for (size_t sent = 0; sent <= count; sent += PIECE)
        MPI_Send(bytes + sent, (int)min_size(count - sent, PIECE), MPI_BYTE, ROOT, TAG_GATHER,
                 ranks->comm);
}

static char *receive_from(const struct ranks *ranks, int rank, char *next, const char *end)
{
    for (int count = PIECE; count == PIECE; next += count) {
        MPI_Status status;
        MPI_Recv(next, (int)min_size((size_t)(end - next), PIECE), MPI_BYTE, rank, TAG_GATHER,
                 ranks->comm, &status);
        MPI_Get_count(&status, MPI_BYTE, &count);
    }
    return next;
}

void *ranks_gather(struct ranks *ranks, const void *mine, size_t bytes, size_t *total,
                   struct error *error)
{
    uint64_t sum = bytes;
    ranks_reduce(ranks, &sum, 1, MPI_UINT64_T, MPI_SUM);
    if (total)
        *total = sum;
    char purpose[64];
    snprintf(purpose, sizeof purpose, "to collect %.0f MiB of results", sum / 0x1p20);
    char *joined = ranks_allocate(ranks, ranks->rank == ROOT ? sum : 0, purpose, error);
    if (joined && ranks->rank == ROOT) {
        char *next = mempcpy(joined, mine, bytes);
        for (int rank = 1; rank < ranks->size; rank++)
            next = receive_from(ranks, rank, next, joined + sum);
    } else if (joined) {
        send_to_root(ranks, mine, bytes);
    }
    return joined;
}

void ranks_rest(const struct ranks *ranks)
{
    MPI_Request barrier;
    MPI_Ibarrier(ranks->comm, &barrier);
    int everyone_came = 0;
    for (;;) {
        MPI_Test(&barrier, &everyone_came, MPI_STATUS_IGNORE);
        if (everyone_came)
            return;
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
}

/* The ranks that share memory with this one. The caller frees the communicator. */
static struct ranks node_of(const struct ranks *ranks)
{
    MPI_Comm node;
    MPI_Comm_split_type(ranks->comm, MPI_COMM_TYPE_SHARED, ranks->rank, MPI_INFO_NULL, &node);
    return ranks_of(node);
}

int ranks_on_my_cpus(const struct ranks *ranks)
{
    cpu_set_t mine;
    if (sched_getaffinity(0, sizeof mine, &mine) != 0)
        CPU_ZERO(&mine);
    int ranks_on[CPU_SETSIZE];
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
        ranks_on[cpu] = CPU_ISSET(cpu, &mine) ? 1 : 0;
    struct ranks node = node_of(ranks);
    MPI_Allreduce(MPI_IN_PLACE, ranks_on, CPU_SETSIZE, MPI_INT, MPI_SUM, node.comm);
    MPI_Comm_free(&node.comm);

    int most = 0;
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET(cpu, &mine) && ranks_on[cpu] > most)
            most = ranks_on[cpu];
    }
    return most ? most : node.size; /* a mask too large to read may be shared by all */
}

double ranks_sum_on_node(const struct ranks *ranks, double value)
{
    struct ranks node = node_of(ranks);
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, node.comm);
    MPI_Comm_free(&node.comm);
    return value;
}
