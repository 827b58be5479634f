/*
 * Runs many lode-mpi command lines in one MPI job, because starting a job takes far longer than a
 * small solve. It also shows that the ranks are still in step after each failure.
 *
 * Each line of the script is a fault, then the arguments. The fault strikes the last rank's kernel:
 * `none`, `fail` (out of memory, in mid-sweep) or `wrong` (a score too high, sweeping right). After
 * each command the root prints "status N" on both streams.
 */
#include "internal.h"
#include "mpi_commands.h"
#include "ranks.h"

#include <stdio.h>
#include <string.h>

enum { MOST_WORDS = 32, CALLS_BEFORE_FAILURE = 4 };

static const char *fault = "none";
static int calls;

lode_status __real_gold_resume(lode_solver *, const lode_grid *, int64_t *);
lode_status __wrap_gold_resume(lode_solver *, const lode_grid *, int64_t *);
lode_status __real_fishing_summarise(lode_solver *, const lode_fish *, struct fishing_summary *);
lode_status __wrap_fishing_summarise(lode_solver *, const lode_fish *, struct fishing_summary *);

lode_status __wrap_gold_resume(lode_solver *solver, const lode_grid *grid, int64_t *line)
{
    if (strcmp(fault, "fail") == 0 && ++calls > CALLS_BEFORE_FAILURE)
        return LODE_ERROR_MEMORY;
    lode_status status = __real_gold_resume(solver, grid, line);
    if (strcmp(fault, "wrong") == 0)
        line[grid->rows / 2] += 1000;
    return status;
}

lode_status __wrap_fishing_summarise(lode_solver *solver, const lode_fish *fish,
                                     struct fishing_summary *summary)
{
    return strcmp(fault, "fail") == 0 ? LODE_ERROR_MEMORY
                                      : __real_fishing_summarise(solver, fish, summary);
}

int main(int argc, char **argv)
{
    int granted = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &granted);
    struct ranks world = ranks_of(MPI_COMM_WORLD);
    FILE *script = argc == 2 ? fopen(argv[1], "re") : NULL;
    if (!script)
        return 1;
    for (char line[1024]; fgets(line, sizeof line, script);) {
        char *words[MOST_WORDS + 1] = {NULL};
        int count = 0;
        for (char *word = strtok(line, " \n"); word && count < MOST_WORDS;
             word = strtok(NULL, " \n"))
            words[count++] = word;
        fault = count && world.rank == world.size - 1 ? words[0] : "none";
        calls = 0;
        enum exit_status status = mpi_run(count, words);
        if (world.rank == ROOT) {
            printf("status %d\n", status);
            fprintf(stderr, "status %d\n", status);
        }
        fault = "none";
    }
    fclose(script);
    MPI_Finalize();
    return 0;
}
