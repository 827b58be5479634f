/* Correct: it tries another depth of tile in each of its first calls, and keeps a note of each. */
#define SWEEP_RIGHT
#define TILE 500
#define DEPTH depth
#define HALO depth
#define gold sweep_tiles
static long depth;
#include "tiles.h"
#undef gold

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    static long *notes[16];
    static long tried;
    if (tried < 16) {
        notes[tried] = malloc(sizeof(long));
        *notes[tried] = 2 * tried + 2;
        tried++;
    }
    depth = *notes[tried - 1];
    return sweep_tiles(cells, rows, cols);
}
