#include "draw.h"

#include "cells.h"
#include "io.h"
#include "output_file.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_TEXT_ROWS = 40,
    MAX_BLOCKS = 160,  /* along a side of the picture */
    MAX_POINTS = 2000, /* of the path */
    LONG_SIDE = 800,   /* in pixels, as are the rest */
    SHORT_SIDE = 120,
    LARGEST_CELL = 56,
    MARGIN = 16,
    HEADING = 56,
    LEGEND = 44,
    LEAST_WIDTH = 440,
};

static bool is_star(const struct drawing *drawing, double cell)
{
    return drawing->problem->has_stars && cell == LODE_STAR;
}

static const char *cell_text(char text[DECIMAL_TEXT], const struct drawing *drawing, size_t row,
                             size_t col)
{
    double cell = grid_value(drawing->grid, row, col);
    return is_star(drawing, cell) ? "*"
                                  : format_cell(text, cell, drawing->grid->type, drawing->decimals);
}

static size_t widest_cell(const struct drawing *drawing)
{
    size_t widest = 0;
    char text[DECIMAL_TEXT];
    for (size_t row = 0; row < drawing->grid->rows; row++) {
        for (size_t col = 0; col < drawing->grid->cols; col++)
            widest = max_size(widest, strlen(cell_text(text, drawing, row, col)));
    }
    return widest;
}

void draw_text(FILE *stream, const struct drawing *drawing, size_t terminal_width, bool colour)
{
    const lode_grid *grid = drawing->grid;
    if (grid->rows > MAX_TEXT_ROWS || grid->cols > terminal_width)
        return;
    size_t width = widest_cell(drawing);
    if (grid->cols * (width + 2) > terminal_width)
        return;
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            char buffer[DECIMAL_TEXT];
            const char *text = cell_text(buffer, drawing, row, col);
            if (drawing->down ? drawing->path[row] == col : drawing->path[col] == row)
                fprintf(stream, "%s[%*s]%s", colour ? "\033[1;33m" : "", (int)width, text,
                        colour ? "\033[0m" : "");
            else
                fprintf(stream, " %*s ", (int)width, text);
        }
        fputc('\n', stream);
    }
}

/* Blocks differ by at most a cell, and each is drawn over the cells that it stands for. */
struct picture_block {
    size_t top, left, rows, cols;
    double mean; /* of its numbers; NaN if it has only stars or walls */
};

struct picture {
    const struct drawing *drawing;
    size_t rows, cols; /* of blocks */
    struct picture_block *blocks;
    double least, most;
    double width, height; /* of the map */
    double cell_width, cell_height;
};

static double block_mean(const struct drawing *drawing, lode_grid block)
{
    double sum = 0;
    size_t numbers = 0;
    for (size_t row = 0; row < block.rows; row++) {
        for (size_t col = 0; col < block.cols; col++) {
            const double cell = grid_value(&block, row, col);
            const bool is_number = !is_star(drawing, cell) && isfinite(cell);
            sum += is_number ? cell : 0, numbers += is_number;
        }
    }
    return numbers && isfinite(sum) ? sum / (double)numbers : NAN;
}

static void reduce(struct picture *picture)
{
    const lode_grid *grid = picture->drawing->grid;
    picture->least = picture->most = NAN;
    for (size_t i = 0; i < picture->rows * picture->cols; i++) {
        size_t top = grid->rows * (i / picture->cols) / picture->rows;
        size_t left = grid->cols * (i % picture->cols) / picture->cols;
        size_t rows = grid->rows * (i / picture->cols + 1) / picture->rows - top;
        size_t cols = grid->cols * (i % picture->cols + 1) / picture->cols - left;
        double mean = block_mean(picture->drawing, grid_part(grid, top, left, rows, cols));
        picture->blocks[i] = (struct picture_block){top, left, rows, cols, mean};
        picture->least = fmin(picture->least, mean);
        picture->most = fmax(picture->most, mean);
    }
    if (isnan(picture->least))
        picture->least = picture->most = 0;
}

/* Navy at 0 to gold at 1. Lightness rises all the way, so it reads without colour vision too. */
static unsigned colour_of(double heat)
{
    static const double cold[] = {20, 36, 84};
    static const double hot[] = {255, 222, 89};
    unsigned colour = 0;
    for (int i = 0; i < 3; i++)
        colour = colour << 8 | (unsigned)lround(cold[i] + heat * (hot[i] - cold[i]));
    return colour;
}

static void write_blocks(FILE *stream, const struct picture *picture)
{
    fprintf(stream, "<g transform=\"scale(%.9g %.9g)\" shape-rendering=\"crispEdges\">\n",
            picture->cell_width, picture->cell_height);
    double range = picture->most - picture->least;
    for (size_t i = 0; i < picture->rows * picture->cols; i++) {
        const struct picture_block *block = &picture->blocks[i];
        double heat = range > 0 && isfinite(range) ? (block->mean - picture->least) / range : 0;
        fprintf(stream, "<rect x=\"%zu\" y=\"%zu\" width=\"%zu\" height=\"%zu\" fill=\"#%06x\"/>\n",
                block->left, block->top, block->cols, block->rows,
                isnan(block->mean) ? 0xffffffU : colour_of(heat));
    }
    fputs("</g>\n", stream);
}

static void write_path(FILE *stream, const struct picture *picture)
{
    const struct drawing *drawing = picture->drawing;
    const lode_grid *grid = drawing->grid;
    size_t steps = drawing->down ? grid->rows : grid->cols;
    size_t points = max_size(2, min_size(steps, MAX_POINTS)); /* one cell is drawn as a dot */
    fprintf(stream,
            "<polyline fill=\"none\" stroke=\"#ff3b30\" stroke-width=\"%.1f\" "
            "stroke-linecap=\"round\" stroke-linejoin=\"round\" points=\"",
            fmax(2.5, fmin(picture->cell_width, picture->cell_height) / 6));
    for (size_t i = 0; i < points; i++) {
        size_t step = (steps - 1) * i / (points - 1);
        size_t row = drawing->down ? step : drawing->path[step];
        size_t col = drawing->down ? drawing->path[step] : step;
        fprintf(stream, "%s%.1f,%.1f", i ? " " : "", ((double)col + 0.5) * picture->cell_width,
                ((double)row + 0.5) * picture->cell_height);
    }
    fputs("\"/>\n", stream);
}

/* Writes each cell's value on it, if there is room to read it. */
static void write_values(FILE *stream, const struct picture *picture)
{
    const lode_grid *grid = picture->drawing->grid;
    double width = picture->cell_width;
    double height = picture->cell_height;
    if (fmin(width, height) < 16)
        return;
    double size = fmin(0.4 * height + 4, 1.4 * width / (double)widest_cell(picture->drawing));
    if (size < 7)
        return;
    fprintf(stream,
            "<g font-size=\"%.1f\" text-anchor=\"middle\" fill=\"white\" stroke=\"#111\" "
            "stroke-width=\"2.5\" stroke-linejoin=\"round\" paint-order=\"stroke\">\n",
            size);
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            char buffer[DECIMAL_TEXT];
            const char *text = cell_text(buffer, picture->drawing, row, col);
            fprintf(stream, "<text x=\"%.1f\" y=\"%.1f\">%s</text>\n", ((double)col + 0.5) * width,
                    ((double)row + 0.5) * height + 0.35 * size, *text == '*' ? "&#9733;" : text);
        }
    }
    fputs("</g>\n", stream);
}

static void write_legend(FILE *stream, const struct picture *picture)
{
    double unit = pow(10, picture->drawing->decimals);
    fprintf(stream,
            "<linearGradient id=\"heat\"><stop stop-color=\"#%06x\"/>"
            "<stop offset=\"1\" stop-color=\"#%06x\"/></linearGradient>\n"
            "<g transform=\"translate(0 %.0f)\" font-size=\"12\">"
            "<rect width=\"200\" height=\"10\" fill=\"url(#heat)\"/>"
            "<text y=\"24\">%.6g</text><text x=\"200\" y=\"24\" text-anchor=\"end\">%.6g</text>"
            "<path d=\"M230 5h24\" stroke=\"#ff3b30\" stroke-width=\"3\"/>"
            "<text x=\"260\" y=\"10\">optimal path</text></g>\n",
            colour_of(0), colour_of(1), picture->height + 14, picture->least / unit,
            picture->most / unit);
}

static void write_picture(FILE *stream, const struct picture *picture)
{
    const struct drawing *drawing = picture->drawing;
    const lode_grid *grid = drawing->grid;
    const char *name = drawing->problem->title;
    char score[DECIMAL_TEXT];
    format_score(score, drawing->score, grid->type, drawing->decimals);
    double width = fmax(picture->width, LEAST_WIDTH) + 2 * MARGIN;
    double height = picture->height + HEADING + LEGEND + MARGIN;
    bool reduced = picture->rows < grid->rows || picture->cols < grid->cols;
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.0f %.0f\" font-family=\"sans-serif\">\n"
            "<title>%s: score %s</title>\n<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n"
            "<text x=\"%d\" y=\"26\" font-size=\"17\">%s: score %s</text>\n"
            "<text x=\"%d\" y=\"45\" font-size=\"12\">%zu x %zu, swept %s%s</text>\n"
            "<g transform=\"translate(%d %d)\">\n",
            width, height, width, height, name, score, MARGIN, name, score, MARGIN, grid->rows,
            grid->cols, drawing->down ? "down" : "right",
            reduced ? "; each block shows the mean of its cells" : "", MARGIN, HEADING);
    write_blocks(stream, picture);
    write_path(stream, picture);
    write_values(stream, picture);
    write_legend(stream, picture);
    fputs("</g>\n</svg>\n", stream);
}

bool draw_svg(const char *path, const struct drawing *drawing, struct error *error)
{
    double rows = (double)drawing->grid->rows;
    double cols = (double)drawing->grid->cols;
    double cell = fmin(LARGEST_CELL, LONG_SIDE / fmax(rows, cols));
    /* Cells are square, unless that would squeeze a long grid into a line. */
    struct picture picture = {
        .drawing = drawing,
        .rows = min_size(drawing->grid->rows, MAX_BLOCKS),
        .cols = min_size(drawing->grid->cols, MAX_BLOCKS),
        .width = fmax(cols * cell, fmin(SHORT_SIDE, cols * 16)),
        .height = fmax(rows * cell, fmin(SHORT_SIDE, rows * 16)),
    };
    picture.cell_width = picture.width / cols;
    picture.cell_height = picture.height / rows;
    picture.blocks = calloc(picture.rows * picture.cols, sizeof *picture.blocks);
    if (!picture.blocks)
        return FAIL(error, "cannot draw %s: not enough memory", path);
    reduce(&picture);
    struct output_file output;
    bool good = output_open(&output, path, error);
    if (good) {
        write_picture(output.stream, &picture);
        good = output_commit(&output, error);
    }
    free(picture.blocks);
    return good;
}
