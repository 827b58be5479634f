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

static const struct extent planted_grids[] = {
    {5, 7}, {33, 45}, {70, 131}, {140, 300}, {300, 77}, {67, 1031}, {0, 0}};

/* To lag by 2^16 and catch up takes over 514 steps, and on a diagonal as many places. */
static const struct extent lagging_grids[] = {
    {129, 70}, {258, 70}, {300, 301}, {601, 333}, {1100, 1003}, {0, 0}};

/* A float is exact up to 2^24, which 255 a step passes after 65794. An index may be narrow too. */
static const struct extent endless_grids[] = {{67001, 17}, {5, 66003}, {0, 0}};

static const struct extent planted_boards[] = {
    {4, 3}, {9, 6}, {21, 10}, {40, 37}, {90, 19}, {70, 131}, {200, 35}, {0, 0}};

/* Scores just past 2^8, 2^15 and 2^16; past 2^8 states of a square; and scores past 2^24. */
static const struct extent tall_boards[] = {
    {10, 67}, {120, 67}, {170, 67}, {700, 9}, {3001, 2}, {0, 0}};

static const struct extent planted_rows[] = {
    {3, 1}, {11, 1}, {37, 1}, {150, 1}, {1003, 1}, {9001, 1}, {70001, 1}, {0, 0}};

static const struct extent long_rows[] = {{600, 1}, {140003, 1}, {0, 0}};

static const struct extent pattern_boards[] = {
    {2, 1}, {2, 2}, {3, 3}, {6, 5}, {17, 19}, {70, 33}, {300, 5}, {100, 100}, {0, 0}};

static const struct extent fish_rows[] = {
    {0, 1}, {1, 1}, {2, 1}, {3, 1}, {4, 1}, {5, 1}, {7, 1}, {8, 1}, {9, 1}, {15, 1}, {16, 1},
    {17, 1}, {31, 1}, {32, 1}, {33, 1}, {63, 1}, {64, 1}, {65, 1}, {255, 1}, {257, 1}, {1000, 1},
    {4097, 1}, {33000, 1}, {0, 0}};
/* clang-format on */

static const struct input_group gold_groups[OWN_GROUP_COUNT] = {
    {"random", "small random grids", PATTERNS("uniform", "bytes"), .shapes = small_grids},
    {"edges",
     "single lines and awkward sides",
     PATTERNS("uniform", "bytes"),
     edge_grids,
     {PATTERNS("bright", "sides", "ceiling"), endless_grids, 2}},
    {"patterns",
     "stripes, diagonals and planted paths",
     PATTERNS("extremes", "diagonal", "stripe", "edges"),
     pattern_grids,
     {PATTERNS("wander", "leap", "sides", "overtake", "finish", "patchwork"), planted_grids, 12}},
    {"overflow",
     "scores past 16 bits",
     PATTERNS("bytes", "constant", "diagonal", "stripe", "edges"),
     long_grids,
     {PATTERNS("overtake", "finish", "vein", "wander", "patchwork", "handicap", "outrun",
               "ceiling"),
      lagging_grids, 12}},
    {"large",
     "the timed sizes",
     PATTERNS("uniform", "diagonal", "edges", "bytes"),
     NULL,
     {PATTERNS("overtake", "finish", "wander", "sides", "vein", "leap", "handicap", "outrun",
               "ceiling"),
      NULL, 10}},
};

static const struct input_group fishing_groups[OWN_GROUP_COUNT] = {
    {"classic", "three colours, positive values", PATTERNS("positive"), .shapes = fish_rows},
    {"penalties",
     "negative values and long runs",
     PATTERNS("uniform", "penalties", "red-blue", "one-run", "alternating", "runs"),
     fish_rows,
     {PATTERNS("echo", "bridges", "span"), planted_rows, 24}},
    {"colours",
     "up to 256 colours",
     PATTERNS("colours256"),
     fish_rows,
     {PATTERNS("patchwork", "surprise", "rainbow", "palette", "shoals"), planted_rows, 14}},
    {"overflow",
     "totals past 32 bits",
     PATTERNS("full-range", "constant", "extremes", "stripe", "diagonal"),
     fish_rows,
     {PATTERNS("bright", "ceiling"), long_rows, 72}},
    {"large",
     "the timed sizes",
     PATTERNS("uniform", "runs", "red-blue", "full-range"),
     NULL,
     {PATTERNS("echo", "bridges", "surprise", "rainbow", "patchwork", "bright", "palette", "span",
               "shoals"),
      NULL, 7}},
};

static const struct input_group starry_groups[OWN_GROUP_COUNT] = {
    {"star-free", "boards without stars", PATTERNS("starless", "constant"), .shapes = small_grids},
    {"random", "small random boards", PATTERNS("uniform", "sparse", "dense"),
     .shapes = small_grids},
    {"edges",
     "single lines and awkward sides",
     PATTERNS("uniform", "dense"),
     edge_grids,
     {PATTERNS("ceiling", "hoard", "trade"), tall_boards, 4}},
    {"patterns",
     "clusters of stars and planted paths",
     PATTERNS("dense", "diagonal", "stripe", "gradient"),
     pattern_boards,
     {PATTERNS("trade", "hoard", "rivals", "patchwork", "wander", "leap", "sides", "overtake",
               "finish", "outrun", "lone"),
      planted_boards, 12}},
    {"large",
     "the timed sizes",
     PATTERNS("uniform", "gradient", "dense"),
     NULL,
     {PATTERNS("trade", "rivals", "hoard", "wander", "finish", "overtake", "sides", "patchwork",
               "lone"),
      NULL, 6}},
};

/* clang-format off */
static const struct default_rung down_ladder[] = {
    {.name = "rung-table"}, {.name = "rung-rolling"}, {"rung-autovec", 10}, {"rung-intrinsics", 10},
    {"rung-narrow", 10}, {"rung-tiles", 10}, {.name = "rung-threads"}, {.name = "avx2"}, {.name = "avx512"},
    {0}};

/* The product's kernels get faster with each release, so no points rest on them. */
#define PRODUCT_ROWS {.name = "scalar"}, {.name = "autovec"}, {.name = "avx2"}, {.name = "avx512"}, {0}

static const struct default_rung right_ladder[] = {
    {.name = "reference"}, {.name = "rung-column"}, {"rung-slab", 25}, {"rung-shuffle", 15},
    PRODUCT_ROWS};

static const struct default_rung fishing_ladder[] = {
    {.name = "reference"}, {.name = "rung-leaders"}, {"rung-branchless", 25},
    {"rung-streams", 15}, PRODUCT_ROWS};

static const struct default_rung starry_ladder[] = {
    {.name = "reference"}, {"rung-planes", 20}, {"rung-pruned", 20}, PRODUCT_ROWS};

const struct default_rung plain_ladder[] = {{.name = "reference"}, PRODUCT_ROWS};

static const struct assignment assignments[] = {
    {&gold_problem, "int64_t gold(const uint8_t *cells, size_t rows, size_t cols)",
     LITERAL_GRID, LODE_U8, {400, 8000}, gold_groups,
     {down_ladder, {280, 64000}}, {right_ladder, {8000, 2000}}},
    {&fishing_problem,
     "int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)",
     LITERAL_FISH, LODE_I32, {4000000, 1}, fishing_groups, .down = {fishing_ladder, {8000000, 1}}},
    {&starry_problem, "int64_t starry(const char *board, size_t rows, size_t cols)",
     LITERAL_BOARD, LODE_U8, {300, 300}, starry_groups, .down = {starry_ladder, {300, 1500}}},
};
/* clang-format on */

const struct input_group *assignment_group(const struct assignment *assignment, int index)
{
    static const struct input_group teachers = {"teacher", .summary = "the teacher's own inputs"};
    return index == TEACHER_GROUP ? &teachers : &assignment->groups[index];
}

const struct assignment *assignment_of(const struct problem *problem)
{
    for (size_t i = 0; i < sizeof assignments / sizeof *assignments; i++) {
        if (assignments[i].problem == problem)
            return &assignments[i];
    }
    return NULL;
}
