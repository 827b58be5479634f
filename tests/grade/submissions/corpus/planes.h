/* Starry Field in strips of TILE columns, each taken DEPTH rows. Exact if HALO is DEPTH. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

static void advance(const char *board, long cols, long top, long bottom, long first, long end,
                    const int32_t *from, int32_t *to)
{
    long left = MAX(first - HALO, 0), width = MIN(end + HALO, cols) - left, stride = width + 2;
    size_t bytes = (bottom + 3) * stride * sizeof *to;
    int32_t *planes = memset(malloc(bytes), -1, bytes), *reach = planes + (bottom + 1) * stride;
    for (long stars = 0; stars <= top; stars++)
        memcpy(planes + stars * stride + 1, from + stars * cols + left, width * sizeof *to);
    for (long row = top; row < bottom; row++) {
        memset(reach + stride, -1, stride * sizeof *to);
        for (long stars = 0; stars <= row + 1; stars++) {
            int32_t *plane = planes + stars * stride + 1, *same = reach + stars % 2 * stride;
            const int32_t *fewer = reach + (stars + 1) % 2 * stride;
            const char *marks = board + row * cols + left;
            for (long at = 0; at < width; at++)
                same[at] = MAX(MAX(plane[at - 1], plane[at]), plane[at + 1]);
            for (long at = 0; at < width; at++) {
                int32_t stay =
                    same[at] < 0 ? -1 : same[at] + (marks[at] - '0') * (int32_t)(stars + 1);
                plane[at] = marks[at] == '*' ? fewer[at] : stay;
            }
        }
    }
    for (long stars = 0; stars <= bottom; stars++)
        memcpy(to + stars * cols + first, planes + stars * stride + 1 + first - left,
               (end - first) * sizeof *to);
    free(planes);
}

int64_t starry(const char *board, size_t rows, size_t cols)
{
    size_t states = (rows + 1) * cols, band = 0;
    int32_t *memory = calloc(2 * states, sizeof *memory), best = 0;
    for (long top = 0; top < (long)rows; top += DEPTH, band++) {
#pragma omp parallel for schedule(dynamic)
        for (long first = 0; first < (long)cols; first += TILE)
            advance(board, cols, top, MIN(top + DEPTH, (long)rows), first,
                    MIN(first + TILE, (long)cols), memory + band % 2 * states,
                    memory + (band + 1) % 2 * states);
    }
    for (size_t i = 0; i < states; i++)
        best = MAX(best, memory[band % 2 * states + i]);
    free(memory);
    return best;
}
