/* The teaching rungs: Gold Mine on uint8 cells, swept down, largest sum. */
#ifndef KERNELS_LADDER_H
#define KERNELS_LADDER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What a rung gets. It is exact for every shape with at most RUNG_MAX_ROWS rows. */
struct rung_call {
    const uint8_t *cells;
    size_t rows;
    size_t cols;
    size_t stride;
    void *scratch; /* aligned to 64 bytes, holding anything */
};

/* 255 * RUNG_MAX_ROWS fits 32-bit lanes. */
#define RUNG_MAX_ROWS ((size_t)INT32_MAX / 255)

/*
 * The last rung's solve() is called by every thread of an OpenMP team that the library starts and
 * pins. It may use `omp for` and `omp barrier`, and thread 0 returns the score.
 */
struct rung {
    size_t (*scratch_bytes)(size_t rows, size_t cols, int threads);
    int64_t (*solve)(const struct rung_call *call);
};

extern const struct rung rung_table, rung_rolling, rung_autovec, rung_intrinsics, rung_narrow,
    rung_tiles, rung_threads;

#endif
