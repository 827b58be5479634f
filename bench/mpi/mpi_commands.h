/* The commands of lode-mpi. Every rank runs them, between MPI_Init and MPI_Finalize. */
#ifndef MPI_MPI_COMMANDS_H
#define MPI_MPI_COMMANDS_H

#include "command.h"

/* Collective: one whole command line. The root alone prints, and all get the same status. */
enum exit_status mpi_run(int argc, char **argv);

/* A function, because its options are those of `lode solve` and one more. */
struct command mpi_solve_command(void);

extern const struct command mpi_bench_command;

#define THREADS_HELP "threads of each rank (default: as many as the launcher gave it)"
#define HALO_HELP "gold: steps between exchanges (default: by the slab's width)"

#endif
