/* Pictures of a grid or board with a path on it. */
#ifndef IO_DRAW_H
#define IO_DRAW_H

#include "input.h"

#include <stdio.h>

struct drawing {
    const struct problem *problem; /* one without colours */
    const lode_grid *grid;
    int decimals;
    bool down; /* whether `path` holds a column for each row, or a row for each column */
    const size_t *path;
    int64_t score;
};

/* Writes a heat map as SVG, whole or not at all. A large grid is reduced to means of blocks. */
bool draw_svg(const char *path, const struct drawing *drawing, struct error *error);

/* Prints the cells with the path's in brackets, or nothing if they would not fit a terminal. */
void draw_text(FILE *stream, const struct drawing *drawing, size_t terminal_width, bool colour);

#endif
