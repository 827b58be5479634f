#include "assignment.h"

#define PATTERNS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* clang-format off */
static const struct extent small_grids[] = {
    {2, 2}, {2, 3}, {3, 2}, {3, 3}, {3, 4}, {4, 3}, {4, 4}, {5, 4}, {5, 5}, {6, 7}, {8, 8},
    {10, 10}, {13, 9}, {16, 16}, {20, 30}, {32, 32}, {50, 40}, {64, 64}, {100, 100}, {0, 0}};

/* Single lines, and sides on both sides of the widths of vectors and of likely tiles. */
static const struct extent edge_grids[] = {
    {1, 1}, {1, 2}, {2, 1}, {1, 7}, {7, 1}, {3, 7}, {3, 8}, {3, 9}, {7, 15}, {8, 16}, {9, 17},
    {1, 33}, {33, 1}, {2, 34}, {34, 2}, {15, 31}, {16, 32}, {17, 33}, {31, 63}, {32, 64}, {33, 65},
    {63, 127}, {64, 128}, {65, 129}, {5, 255}, {5, 257}, {129, 3}, {1, 1025}, {9, 4099}, {0, 0}};

static const struct extent pattern_grids[] = {
    {3, 3}, {6, 5}, {17, 19}, {70, 33}, {40, 131}, {100, 100}, {0, 0}};

/* 255 a step passes 2^15 after 129 steps and 2^16 after 258. */
static const struct extent long_grids[] = {
    {129, 2}, {258, 3}, {300, 40}, {600, 70}, {1100, 35}, {530, 520}, {0, 0}};

static const struct extent pattern_boards[] = {
    {2, 1}, {2, 2}, {3, 3}, {6, 5}, {17, 19}, {70, 33}, {300, 5}, {100, 100}, {0, 0}};

static const struct extent fish_rows[] = {
    {0, 1}, {1, 1}, {2, 1}, {3, 1}, {4, 1}, {5, 1}, {7, 1}, {8, 1}, {9, 1}, {15, 1}, {16, 1},
    {17, 1}, {31, 1}, {32, 1}, {33, 1}, {63, 1}, {64, 1}, {65, 1}, {255, 1}, {257, 1}, {1000, 1},
    {4097, 1}, {33000, 1}, {0, 0}};
/* clang-format on */

static const struct input_group gold_groups[GROUP_COUNT] = {
    {"random", "small random grids", PATTERNS("uniform", "bytes"), small_grids},
    {"edges", "single lines and awkward sides", PATTERNS("uniform", "bytes"), edge_grids},
    {"patterns", "stripes, diagonals and bright edges",
     PATTERNS("extremes", "diagonal", "stripe", "edges"), pattern_grids},
    {"overflow", "scores past 16 bits",
     PATTERNS("bytes", "constant", "diagonal", "stripe", "edges"), long_grids},
    {"large", "the timed sizes", PATTERNS("uniform", "diagonal", "edges", "bytes"), NULL},
};

static const struct input_group fishing_groups[GROUP_COUNT] = {
    {"classic", "three colours, positive values", PATTERNS("positive"), fish_rows},
    {"penalties", "negative values and long runs",
     PATTERNS("uniform", "penalties", "red-blue", "one-run", "alternating", "runs"), fish_rows},
    {"colours", "up to 256 colours", PATTERNS("colours256"), fish_rows},
    {"overflow", "totals past 32 bits",
     PATTERNS("full-range", "constant", "extremes", "stripe", "diagonal"), fish_rows},
    {"large", "the timed sizes", PATTERNS("uniform", "runs", "red-blue", "full-range"), NULL},
};

static const struct input_group starry_groups[GROUP_COUNT] = {
    {"star-free", "boards without stars", PATTERNS("starless", "constant"), small_grids},
    {"random", "small random boards", PATTERNS("uniform", "sparse", "dense"), small_grids},
    {"edges", "single lines and awkward sides", PATTERNS("uniform", "dense"), edge_grids},
    {"patterns", "lines and crowds of stars", PATTERNS("dense", "diagonal", "stripe", "gradient"),
     pattern_boards},
    {"large", "the timed sizes", PATTERNS("uniform", "gradient", "dense"), NULL},
};

static const struct default_rung teaching_ladder[] = {
    {"rung-table", 0},   {"rung-rolling", 0}, {"rung-autovec", 10}, {"rung-intrinsics", 10},
    {"rung-narrow", 10}, {"rung-tiles", 10},  {"rung-threads", 0},  {"avx2", 0},
    {"avx512", 0},       {NULL, 0},
};

const struct default_rung plain_ladder[] = {
    {"reference", 0}, {"scalar", 0}, {"autovec", 25}, {"avx2", 15}, {"avx512", 0}, {NULL, 0},
};

/* clang-format off */
static const struct assignment assignments[] = {
    {&gold_problem, "int64_t gold(const uint8_t *cells, size_t rows, size_t cols)",
     LITERAL_GRID, LODE_U8, {400, 8000}, gold_groups, teaching_ladder},
    {&fishing_problem,
     "int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)",
     LITERAL_FISH, LODE_I32, {4000000, 1}, fishing_groups, plain_ladder},
    {&starry_problem, "int64_t starry(const char *board, size_t rows, size_t cols)",
     LITERAL_BOARD, LODE_U8, {300, 300}, starry_groups, plain_ladder},
};
/* clang-format on */

const struct assignment *assignment_of(const struct problem *problem)
{
    for (size_t i = 0; i < sizeof assignments / sizeof *assignments; i++) {
        if (assignments[i].problem == problem)
            return &assignments[i];
    }
    return NULL;
}
