/*
 * Starry Field by the textbook: the best score for every column and every number of stars.
 * Every other kernel is judged by this one, so it uses none of their code.
 */
#include "starry.h"

enum { UNREACHED = -1 };

struct table {
    const lode_grid *board;
    int64_t *scores;
    size_t multipliers;
    size_t rows_kept;
};

static int square_at(const lode_grid *board, size_t row, size_t col)
{
    return ((const uint8_t *)board->cells)[row * board->stride + col];
}

/* The scores of one square, indexed by the stars collected. */
static int64_t *scores_at(const struct table *table, size_t row, size_t col)
{
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a board has at least one row
    return table->scores + (row % table->rows_kept * table->board->cols + col) * table->multipliers;
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

size_t starry_reference_multipliers(const lode_grid *board, int64_t *two_lines)
{
    const size_t cols = board->cols;
    int64_t most = 0;
    for (size_t row = 0; row < board->rows; row++) {
        const int64_t *above = two_lines + (row + 1) % 2 * cols;
        int64_t *stars = two_lines + row % 2 * cols;
        for (size_t col = 0; col < cols; col++) {
            stars[col] = square_at(board, row, col) == LODE_STAR;
            if (row > 0)
                stars[col] += larger(above[col],
                                     larger(above[col - (col > 0)], above[col + (col + 1 < cols)]));
            most = larger(most, stars[col]);
        }
    }
    return (size_t)most + 1;
}

static void fill_square(const struct table *table, size_t row, size_t col)
{
    const int square = square_at(table->board, row, col);
    const size_t gained = square == LODE_STAR, multipliers = table->multipliers;
    const int64_t number = gained ? 0 : square;
    int64_t *scores = scores_at(table, row, col);
    for (size_t stars = 0; stars < multipliers; stars++)
        scores[stars] = UNREACHED;
    if (row == 0) {
        scores[gained] = number;
        return;
    }
    const int64_t *left = scores_at(table, row - 1, col - (col > 0));
    const int64_t *middle = scores_at(table, row - 1, col);
    const int64_t *right = scores_at(table, row - 1, col + (col + 1 < table->board->cols));
    for (size_t stars = 0; stars + gained < multipliers; stars++) {
        const int64_t before = larger(middle[stars], larger(left[stars], right[stars]));
        if (before != UNREACHED)
            scores[stars + gained] = before + number * (int64_t)(stars + 1);
    }
}

static void walk_back(const struct table *table, size_t col, size_t stars, size_t *path)
{
    for (size_t row = table->board->rows - 1; row > 0; row--) {
        path[row] = col;
        stars -= square_at(table->board, row, col) == LODE_STAR;
        const size_t last = col + (col + 1 < table->board->cols);
        for (size_t other = col - (col > 0); other <= last; other++)
            if (scores_at(table, row - 1, other)[stars] > scores_at(table, row - 1, col)[stars])
                col = other;
    }
    path[0] = col;
}

int64_t starry_reference(const lode_grid *board, size_t multipliers, int64_t *scores, size_t *path)
{
    const struct table table = {board, scores, multipliers, path ? board->rows : 2};
    for (size_t row = 0; row < board->rows; row++)
        for (size_t col = 0; col < board->cols; col++)
            fill_square(&table, row, col);

    int64_t best = UNREACHED;
    size_t best_col = 0, best_stars = 0;
    for (size_t col = 0; col < board->cols; col++) {
        const int64_t *last = scores_at(&table, board->rows - 1, col);
        for (size_t stars = 0; stars < multipliers; stars++) {
            if (last[stars] > best) {
                best = last[stars];
                best_col = col;
                best_stars = stars;
            }
        }
    }
    if (path)
        walk_back(&table, best_col, best_stars, path);
    return best;
}
