/* Wrong: the tiles for digits are sound, but those for larger cells have a short halo. */
#define TILE 2048
#define DEPTH 32
#define HALO (has_bytes ? 31 : 32)
#define gold sweep_tiles
static int has_bytes;
#include "tiles.h"
#undef gold

int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    uint8_t bits = 0;
    for (size_t i = 0; i < rows * cols; i++)
        bits |= cells[i];
    has_bytes = bits > 15;
    return sweep_tiles(cells, rows, cols);
}
