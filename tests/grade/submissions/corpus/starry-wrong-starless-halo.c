/* Wrong: the strips for a board without stars have a short halo. */
#define TILE 128
#define DEPTH 16
#define HALO (has_stars ? 16 : 15)
#define starry sweep_strips
static int has_stars;
#include "planes.h"
#undef starry

int64_t starry(const char *board, size_t rows, size_t cols)
{
    has_stars = memchr(board, '*', rows * cols) != NULL;
    return sweep_strips(board, rows, cols);
}
