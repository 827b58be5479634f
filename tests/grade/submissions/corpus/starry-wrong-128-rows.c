/* Wrong: it trusts a signed 16 bits for 128 rows, and 119 is the limit. */
#define starry sweep_states
#include "states.h"

static void thin(struct square *line, size_t cols, size_t rows_left)
{
}
#undef starry

int64_t starry(const char *board, size_t rows, size_t cols)
{
    int64_t score = sweep_states(board, rows, cols);
    return rows <= 128 ? MIN(score, INT16_MAX) : score;
}
