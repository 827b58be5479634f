/* A large solve on two threads that knows its memory beforehand, and stops cleanly on Ctrl-C. */
#include <lode.h>

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 8192 };

static volatile sig_atomic_t interrupted;

static void note_interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

/* Runs on the thread that called the library. Any result but 0 cancels the solve. */
static int show_progress(void *stream, double fraction)
{
    fprintf(stream, "%3.0f%%\r", 100 * fraction);
    return interrupted;
}

static lode_status solve(lode_solver *solver, const lode_grid *grid)
{
    size_t least, most;
    int64_t score;
    lode_status status = lode_set_threads(solver, 2);
    if (status == LODE_OK)
        status = lode_set_progress(solver, show_progress, stderr);
    if (status == LODE_OK)
        status = lode_memory_needed(solver, LODE_GOLD, LODE_TASK_SCORE, grid->type, grid->rows,
                                    grid->cols, &least, &most);
    if (status != LODE_OK)
        return status;
    printf("needs at most %zu bytes of scratch\n", most);

    status = lode_gold(solver, grid, &score);
    if (status == LODE_OK)
        printf("score %" PRId64 " by %s on %d threads\n", score, lode_last_kernel(solver),
               lode_last_threads(solver));
    return status;
}

int main(void)
{
    signal(SIGINT, note_interrupt);
    lode_solver *solver = lode_solver_new();
    uint8_t *cells = malloc((size_t)SIDE * SIDE);
    lode_status status = LODE_ERROR_MEMORY;
    if (solver && cells) {
        memset(cells, 3, (size_t)SIDE * SIDE);
        status = solve(solver, &(lode_grid){cells, LODE_U8, SIDE, SIDE, SIDE});
    }
    free(cells);
    lode_solver_free(solver);
    if (status != LODE_OK)
        fprintf(stderr, "progress: %s\n", lode_status_text(status));
    return status != LODE_OK;
}
