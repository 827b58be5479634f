/*
 * Seam carving's search: the top-to-bottom path of least energy. It is Gold Mine swept down for
 * the smallest sum. The stride leaves the picture's border out without copying anything.
 */
#include <lode.h>

#include <inttypes.h>
#include <stdio.h>

enum { HEIGHT = 4, WIDTH = 7, BORDER = 1 };

static const uint8_t energy[HEIGHT][WIDTH] = {
    {0, 9, 2, 8, 7, 9, 0},
    {0, 8, 9, 1, 9, 6, 0},
    {0, 7, 9, 9, 2, 8, 0},
    {0, 9, 6, 1, 8, 9, 0},
};

int main(void)
{
    const lode_grid inside = {.cells = &energy[0][BORDER],
                              .type = LODE_U8,
                              .rows = HEIGHT,
                              .cols = WIDTH - 2 * BORDER,
                              .stride = WIDTH};
    int64_t total;
    size_t seam[HEIGHT];

    lode_solver *solver = lode_solver_new();
    lode_status status = solver ? lode_set_sweep(solver, LODE_SWEEP_DOWN) : LODE_ERROR_MEMORY;
    if (status == LODE_OK)
        status = lode_set_goal(solver, LODE_MIN);
    if (status == LODE_OK)
        status = lode_gold_path(solver, &inside, &total, seam);
    lode_solver_free(solver);
    if (status != LODE_OK) {
        fprintf(stderr, "seam: %s\n", lode_status_text(status));
        return 1;
    }

    printf("energy %" PRId64 " at columns", total);
    for (size_t row = 0; row < HEIGHT; row++)
        printf(" %zu", BORDER + seam[row]);
    putchar('\n');
    return 0;
}
