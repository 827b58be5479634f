#include "mpi_commands.h"

#include "printable.h"
#include "ranks.h"
#include "text.h"

#include <stdio.h>
#include <string.h>

static enum exit_status run(struct ranks *world, int argc, char **argv, struct error *error)
{
    /* Ranks with different options would wait for different messages. */
    uint64_t hash = HASH_START;
    for (int i = 1; i < argc; i++)
        hash = hash_bytes(hash, argv[i], strlen(argv[i]) + 1);
    if (!ranks_have_same(world, hash)) {
        error_set(error, "the ranks were started with different arguments");
        return EXIT_CANNOT;
    }
    bool quiet = world->rank == ROOT || freopen("/dev/null", "w", stdout) ||
                 FAIL(error, "cannot open /dev/null");
    if (!ranks_agree(world, quiet, error))
        return EXIT_CANNOT;

    const struct command solve = mpi_solve_command();
    const struct program lode_mpi = {
        .name = "lode-mpi",
        .summary = "Solves and benchmarks lode's problems across MPI ranks. Start it with mpirun.",
        .examples = "  mpirun -n 4 lode-mpi solve gold mine.npy --sweep down\n"
                    "  mpirun -n 4 lode-mpi bench gold --out scaling.json\n",
        .commands = (const struct command *const[]){&solve, &mpi_bench_command, NULL},
    };
    enum exit_status status = program_run(&lode_mpi, argc, argv, error);
    return ranks_agree(world, status != EXIT_CANNOT, error) ? status : EXIT_CANNOT;
}

enum exit_status mpi_run(int argc, char **argv)
{
    struct ranks world = ranks_of(MPI_COMM_WORLD);
    struct error error = {""};
    enum exit_status status = run(&world, argc, argv, &error);
    if (status == EXIT_CANNOT && world.rank == ROOT)
        print_diagnostic("lode-mpi: %s", error.text);
    /* A launcher kills the job when one rank exits with a failure, so the root speaks first. */
    ranks_rest(&world);
    return status;
}
