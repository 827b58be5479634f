/*
 * A rival for baselines.py: the cheapest path down a grid of floats, as seam carvers find it. It
 * keeps the whole table of sums in plain C, which the compiler vectorises, and walks back up.
 */
#include <stddef.h>
#include <string.h>

static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

float table_path(const float *cells, size_t rows, size_t cols, float *table, size_t *path);

/* There are at least two columns. */
float table_path(const float *cells, size_t rows, size_t cols, float *table, size_t *path)
{
    memcpy(table, cells, cols * sizeof *table);
    for (size_t row = 1; row < rows; row++) {
        const float *restrict above = table + (row - 1) * cols, *restrict here = cells + row * cols;
        float *restrict line = table + row * cols;
        line[0] = here[0] + lesser(above[0], above[1]);
        for (size_t i = 1; i + 1 < cols; i++)
            line[i] = here[i] + lesser(lesser(above[i - 1], above[i + 1]), above[i]);
        line[cols - 1] = here[cols - 1] + lesser(above[cols - 1], above[cols - 2]);
    }
    const float *line = table + (rows - 1) * cols;
    size_t place = 0;
    for (size_t i = 1; i < cols; i++)
        place = line[i] < line[place] ? i : place;
    const float score = line[place];
    for (size_t row = rows - 1; path[row] = place, row > 0; row--) {
        line -= cols;
        const size_t left = place - (place > 0), right = place + (place + 1 < cols);
        place = line[left] < line[place] ? left : place;
        place = line[right] < line[place] ? right : place;
    }
    return score;
}
