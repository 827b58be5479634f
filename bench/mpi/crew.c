#include "crew.h"

#include "cells.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { PIECE = 1 << 20 };

struct crew crew_of(MPI_Comm comm)
{
    struct crew crew = {.comm = comm};
    MPI_Comm_rank(comm, &crew.rank);
    MPI_Comm_size(comm, &crew.size);
    return crew;
}

bool crew_agree(struct crew *crew, bool fine, struct error *error)
{
    double start = MPI_Wtime();
    int first_failed = fine ? crew->size : crew->rank;
    MPI_Allreduce(MPI_IN_PLACE, &first_failed, 1, MPI_INT, MPI_MIN, crew->comm);
    crew->communicating += MPI_Wtime() - start;
    if (first_failed == crew->size)
        return true;
    if (crew->rank == first_failed && first_failed != ROOT)
        error_set(error, "rank %d: %s", crew->rank, error->text);
    MPI_Bcast(error->text, sizeof error->text, MPI_CHAR, first_failed, crew->comm);
    return false;
}

void crew_wait(struct crew *crew, MPI_Request *requests, int count)
{
    double start = MPI_Wtime();
    for (int i = 0; i < count; i++)
        MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
    crew->communicating += MPI_Wtime() - start;
}

bool crew_shares(const struct crew *crew, uint64_t value)
{
    /* A bit on which two ranks differ is cleared both in the value and in its complement. */
    uint64_t bits[2] = {value, ~value};
    MPI_Allreduce(MPI_IN_PLACE, bits, 2, MPI_UINT64_T, MPI_BAND, crew->comm);
    return bits[0] == ~bits[1];
}

double crew_largest(const struct crew *crew, double value)
{
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_MAX, crew->comm);
    return value;
}

/* MPI counts in `int`, so bytes travel in pieces, ended by a short one. */
static void send_to_root(const struct crew *crew, const char *bytes, size_t count)
{
    for (size_t sent = 0; sent <= count; sent += PIECE)
        MPI_Send(bytes + sent, (int)min_size(count - sent, PIECE), MPI_BYTE, ROOT, TAG_GATHER,
                 crew->comm);
}

static char *receive_from(const struct crew *crew, int rank, char *next, const char *end)
{
    for (int count = PIECE; count == PIECE; next += count) {
        MPI_Status status;
        MPI_Recv(next, (int)min_size((size_t)(end - next), PIECE), MPI_BYTE, rank, TAG_GATHER,
                 crew->comm, &status);
        MPI_Get_count(&status, MPI_BYTE, &count);
    }
    return next;
}

bool crew_gather(struct crew *crew, const void *mine, size_t bytes, void **all, size_t *all_bytes,
                 struct error *error)
{
    uint64_t total = bytes;
    MPI_Allreduce(MPI_IN_PLACE, &total, 1, MPI_UINT64_T, MPI_SUM, crew->comm);
    char *joined = crew->rank == ROOT ? malloc(total + 1) : NULL;
    bool fine = joined || crew->rank != ROOT ||
                FAIL(error, "not enough memory to collect %.0f MiB of results", total / 0x1p20);
    if (!crew_agree(crew, fine, error)) {
        free(joined);
        return false;
    }
    const char *own = bytes ? mine : "";
    if (joined) {
        memcpy(joined, own, bytes);
        char *next = joined + bytes;
        for (int rank = 1; rank < crew->size; rank++)
            next = receive_from(crew, rank, next, joined + total);
    } else {
        send_to_root(crew, own, bytes);
    }
    *all = joined;
    *all_bytes = total;
    return true;
}

void crew_rest(const struct crew *crew)
{
    MPI_Request barrier;
    MPI_Ibarrier(crew->comm, &barrier);
    int everyone_came = 0;
    for (;;) {
        MPI_Test(&barrier, &everyone_came, MPI_STATUS_IGNORE);
        if (everyone_came)
            return;
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
}

/* The ranks that share memory with this one. The caller frees the communicator. */
static struct crew node_of(const struct crew *crew)
{
    MPI_Comm node;
    MPI_Comm_split_type(crew->comm, MPI_COMM_TYPE_SHARED, crew->rank, MPI_INFO_NULL, &node);
    return crew_of(node);
}

int crew_ranks_on_my_cpus(const struct crew *crew)
{
    cpu_set_t mine;
    if (sched_getaffinity(0, sizeof mine, &mine) != 0)
        CPU_ZERO(&mine);
    int ranks_on[CPU_SETSIZE];
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++)
        ranks_on[cpu] = CPU_ISSET(cpu, &mine) ? 1 : 0;
    struct crew node = node_of(crew);
    MPI_Allreduce(MPI_IN_PLACE, ranks_on, CPU_SETSIZE, MPI_INT, MPI_SUM, node.comm);
    MPI_Comm_free(&node.comm);

    int most = 0;
    for (int cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (CPU_ISSET(cpu, &mine) && ranks_on[cpu] > most)
            most = ranks_on[cpu];
    }
    return most ? most : node.size; /* a mask too large to read may be shared by all */
}

double crew_sum_on_node(const struct crew *crew, double value)
{
    struct crew node = node_of(crew);
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, node.comm);
    MPI_Comm_free(&node.comm);
    return value;
}
