/*
 * The teaching rungs. Each finds the largest score alone, from uint8 cells or int32 fish.
 *
 * Students' points rest on their speed, so a rung never changes: a better one gets a new name.
 */
#ifndef KERNELS_LADDER_H
#define KERNELS_LADDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What a rung gets. Fish are rows, and their colours are the cells. */
struct rung_call {
    const uint8_t *cells;
    size_t rows;
    size_t cols;
    size_t stride;
    void *scratch;         /* aligned to 64 bytes, holding anything */
    const int32_t *values; /* of fish */
};

/* 255 * RUNG_MAX_ROWS fits 32-bit lanes. */
#define RUNG_MAX_ROWS ((size_t)INT32_MAX / 255)

/*
 * rung-threads' solve() is called by every thread of an OpenMP team that the library starts and
 * pins. It may use `omp for` and `omp barrier`, and thread 0 returns the score.
 */
struct rung {
    size_t (*scratch_bytes)(size_t rows, size_t cols, int threads); /* NULL for Fishing */
    int64_t (*solve)(const struct rung_call *call);
    size_t most_rows; /* up to which it is exact */
    bool sweeps_right;
};

extern const struct rung rung_table, rung_rolling, rung_autovec, rung_intrinsics, rung_narrow,
    rung_tiles, rung_threads;
extern const struct rung rung_column, rung_slab, rung_shuffle;
extern const struct rung rung_leaders, rung_branchless, rung_streams;
extern const struct rung rung_planes, rung_pruned;

#endif
