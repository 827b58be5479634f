/* Solves one small case of each problem. */
#include <lode.h>

#include <inttypes.h>
#include <stdio.h>

static lode_status solve_all(lode_solver *solver)
{
    const uint8_t mine[3][3] = {{1, 3, 3}, {2, 1, 4}, {0, 6, 4}};
    const lode_grid grid = {.cells = mine, .type = LODE_U8, .rows = 3, .cols = 3, .stride = 3};
    int64_t score;
    lode_status status = lode_gold(solver, &grid, &score);
    if (status != LODE_OK)
        return status;
    printf("gold %" PRId64 "\n", score);

    /* The penalty is worth taking: it lets the second red fish follow the first. */
    enum { RED, BLUE };
    const uint8_t colours[] = {RED, BLUE, RED};
    const int32_t values[] = {9, -1, 9};
    const lode_fish fish = {.colours = colours, .values = values, .type = LODE_I32, .count = 3};
    status = lode_fishing(solver, &fish, &score);
    if (status != LODE_OK)
        return status;
    printf("fishing %" PRId64 "\n", score);

    /* The star beats the 4 beside it, because it doubles the 5 and the 3. */
    const uint8_t sky[3][2] = {{4, LODE_STAR}, {5, 1}, {2, 3}};
    const lode_grid board = {.cells = sky, .type = LODE_U8, .rows = 3, .cols = 2, .stride = 2};
    status = lode_starry(solver, &board, &score);
    if (status == LODE_OK)
        printf("starry %" PRId64 "\n", score);
    return status;
}

int main(void)
{
    lode_solver *solver = lode_solver_new();
    lode_status status = solver ? solve_all(solver) : LODE_ERROR_MEMORY;
    lode_solver_free(solver);
    if (status != LODE_OK)
        fprintf(stderr, "three_problems: %s\n", lode_status_text(status));
    return status != LODE_OK;
}
