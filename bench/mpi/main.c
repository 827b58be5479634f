#include "mpi_commands.h"

#include <mpi.h>
#include <signal.h>

int main(int argc, char **argv)
{
    /* The kernels use OpenMP, but only this thread calls MPI. */
    int granted = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &granted);
    /* A closed pipe or a file size limit then fails the write, which is reported. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    enum exit_status status = mpi_run(argc, argv);
    MPI_Finalize();
    return (int)status;
}
