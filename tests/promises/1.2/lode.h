/*
 * liblode: exact solvers for Gold Mine, Fishing and Starry Field.
 *
 *     lode_solver *solver = lode_solver_new();
 *     lode_grid grid = {cells, LODE_U8, rows, cols, cols};
 *     int64_t score;
 *     lode_status status = lode_gold(solver, &grid, &score);
 *     lode_solver_free(solver);
 *
 * The library reads the caller's memory in place and never changes it. It never prints or exits.
 * (The OpenMP runtime may do both if the system refuses it a thread; one thread avoids that.)
 *
 * Threads: a solver serves one call at a time. Any number of threads may call at once, each with
 * its own solver, on shared or separate inputs.
 *
 * Failures: every function that returns a status gives LODE_ERROR_ARGUMENT for a null pointer or
 * a value outside its enumeration. A failed setter changes nothing. After a failed solve the
 * outputs are unspecified and the solver is still usable.
 *
 * Compatibility: the structs here never change. Enumerations may gain values.
 */
#ifndef LODE_H
#define LODE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define LODE_API __attribute__((visibility("default")))
#else
#define LODE_API
#endif

#define LODE_VERSION_MAJOR 1
#define LODE_VERSION_MINOR 2
#define LODE_VERSION_PATCH 0

/* The version of the library that is running, such as "1.2.0". */
LODE_API const char *lode_version(void);

typedef enum lode_status {
    LODE_OK = 0,
    LODE_ERROR_ARGUMENT = 1,       /* a null pointer, an empty grid, stride < cols, a wrong type */
    LODE_ERROR_MEMORY = 2,         /* the allocator returned NULL */
    LODE_ERROR_TOO_LARGE = 3,      /* past the limits below */
    LODE_ERROR_UNKNOWN_KERNEL = 4, /* no kernel has that name */
    LODE_ERROR_CPU = 5,            /* this CPU lacks the kernel's instructions */
    LODE_ERROR_UNSUPPORTED = 6,    /* the chosen kernel does not take this problem or input */
    LODE_ERROR_AFFINITY = 7,       /* a thread could not be pinned to a listed CPU */
    LODE_CANCELLED = 8,            /* the progress callback asked to stop */
    LODE_ERROR_VALUE = 9           /* a float cell is NaN, or the infinity that is no wall */
} lode_status;

/* A short English phrase for a status. Never NULL. */
LODE_API const char *lode_status_text(lode_status status);

/* ---- Inputs ---- */

typedef enum lode_problem { LODE_GOLD = 0, LODE_FISHING = 1, LODE_STARRY = 2 } lode_problem;

/* These limits keep every score, and every difference of two scores, within 64 bits. */
#define LODE_MAX_GRID_SIDE ((size_t)1 << 30)
#define LODE_MAX_BOARD_ROWS ((size_t)1 << 26)
#define LODE_MAX_FISH ((size_t)1 << 40)
#define LODE_MAX_I32_FISH ((size_t)1 << 31)

#ifndef LODE_INPUT_TYPES
#define LODE_INPUT_TYPES

/* uint8_t, int16_t, int32_t, and for Gold Mine also float and double. */
typedef enum lode_type {
    LODE_U8 = 0,
    LODE_I16 = 1,
    LODE_I32 = 2,
    LODE_F32 = 3,
    LODE_F64 = 4
} lode_type;

/* The square of a Starry Field board that holds a star. Numbers run from 0 to 254. */
#define LODE_STAR 255

/*
 * A Gold Mine grid or a Starry Field board (always LODE_U8): row-major, at least 1 x 1. Padding
 * between rows may be read, but never counts. Nothing before the first cell or after the last is.
 */
typedef struct lode_grid {
    const void *cells; /* aligned for its type */
    lode_type type;
    size_t rows;
    size_t cols;
    size_t stride; /* cells, not bytes, from one row to the next: at least cols */
} lode_grid;

/* A row of fish. With a count of 0 the pointers may be NULL. */
typedef struct lode_fish {
    const uint8_t *colours;
    const void *values;
    lode_type type; /* of the values: LODE_U8 or LODE_I32 */
    size_t count;
} lode_fish;

#endif

/* ---- The solver: options and reusable scratch memory ---- */

typedef struct lode_solver lode_solver;

/* A solver with the default options, or NULL when out of memory. */
LODE_API lode_solver *lode_solver_new(void);

/*
 * The same, taking all its memory from `allocate`, which returns NULL or a block aligned like
 * malloc's. Both hooks run only on the thread that called the library. NULL if a hook is NULL.
 */
typedef void *lode_allocate_fn(void *context, size_t bytes);
typedef void lode_release_fn(void *context, void *block);
LODE_API lode_solver *lode_solver_new_with_allocator(lode_allocate_fn *allocate,
                                                     lode_release_fn *release, void *context);

/* Frees a solver and its scratch memory. NULL is allowed. */
LODE_API void lode_solver_free(lode_solver *solver);

/*
 * Chooses the kernel: "auto" (the default: the fastest that this CPU runs), "reference", "scalar",
 * "autovec", "avx2", "avx512", or another name that `lode info` lists. Fails with
 * LODE_ERROR_UNKNOWN_KERNEL or LODE_ERROR_CPU; it never substitutes another kernel.
 */
LODE_API lode_status lode_set_kernel(lode_solver *solver, const char *name);

/*
 * Asks for a number of threads, at most LODE_MAX_THREADS. A solve uses fewer if its kernel or input
 * cannot be shared that far, or if OpenMP grants fewer. The default, 0, uses one thread for inputs
 * too small to gain, and otherwise up to as many as the affinity mask, the CPU quota,
 * OMP_NUM_THREADS and the list given to lode_set_cpus() all allow. It holds back where other work
 * has the CPUs, so equal calls may use different numbers.
 */
#define LODE_MAX_THREADS 4096
LODE_API lode_status lode_set_threads(lode_solver *solver, int threads);

/*
 * Pins thread i of each multithreaded solve to cpus[i % count], by the operating system's CPU
 * numbers. Every thread gets its former affinity back before the solve returns. A solve on one
 * thread runs where its caller does. The list is copied, which can fail with LODE_ERROR_MEMORY.
 * A count of 0, the default, pins nothing.
 */
LODE_API lode_status lode_set_cpus(lode_solver *solver, const int *cpus, size_t count);

/* Gold Mine only: from the first column to the last (the default), or from top to bottom. */
typedef enum lode_sweep { LODE_SWEEP_RIGHT = 0, LODE_SWEEP_DOWN = 1 } lode_sweep;
LODE_API lode_status lode_set_sweep(lode_solver *solver, lode_sweep sweep);

/* Gold Mine only: the largest sum (the default) or the smallest. */
typedef enum lode_goal { LODE_MAX = 0, LODE_MIN = 1 } lode_goal;
LODE_API lode_status lode_set_goal(lode_solver *solver, lode_goal goal);

/*
 * Reports progress, from 0 to 1, on the calling thread between blocks of a long solve. Short
 * solves, the reference and the teaching rungs may never call it. A result other than 0 ends the
 * solve with LODE_CANCELLED. The callback must not use the solver. NULL, the default, is silent.
 */
typedef int lode_progress_fn(void *context, double fraction);
LODE_API lode_status lode_set_progress(lode_solver *solver, lode_progress_fn *progress,
                                       void *context);

/* The kernel and thread count that the last successful solve used; NULL and 0 before the first. */
LODE_API const char *lode_last_kernel(const lode_solver *solver);
LODE_API int lode_last_threads(const lode_solver *solver);

/*
 * The scratch memory, in bytes, that one solve of this shape needs with the solver's options. For
 * Fishing, `rows` is the number of fish and `cols` is ignored. The need lies between *least and
 * *most, which differ where it depends on the data or on how many threads start. Fails as the solve
 * would.
 */
typedef enum lode_task { LODE_TASK_SCORE = 0, LODE_TASK_FINAL = 1, LODE_TASK_PATH = 2 } lode_task;
LODE_API lode_status lode_memory_needed(const lode_solver *solver, lode_problem problem,
                                        lode_task task, lode_type type, size_t rows, size_t cols,
                                        size_t *least, size_t *most);

/*
 * ---- Solving ----
 *
 * Each of these can fail with LODE_ERROR_ARGUMENT, LODE_ERROR_TOO_LARGE, LODE_ERROR_UNSUPPORTED,
 * LODE_ERROR_MEMORY, LODE_ERROR_AFFINITY or LODE_CANCELLED. Where several paths are optimal, which
 * one is returned is unspecified.
 */

/* Gold Mine: the best sum of a path that steps along the sweep, moving at most one cell aside. */
LODE_API lode_status lode_gold(lode_solver *solver, const lode_grid *grid, int64_t *score);

/* The best sum that ends in each cell of the last line: `rows` entries, or `cols` swept down. */
LODE_API lode_status lode_gold_final(lode_solver *solver, const lode_grid *grid, int64_t *line);

/* The score and a path: its row in each of `cols` columns, or swept down its column in each row. */
LODE_API lode_status lode_gold_path(lode_solver *solver, const lode_grid *grid, int64_t *score,
                                    size_t *path);

/* One score for each of `count` grids, of any shapes and integer types. Threads take whole small
 * grids. */
LODE_API lode_status lode_gold_batch(lode_solver *solver, const lode_grid *grids, size_t count,
                                     int64_t *scores);

/*
 * The same four for grids of LODE_F32 or LODE_F64, which the calls above refuse.
 *
 * A path's sum is added up in the cells' own type, in the order of the sweep, and rounded to
 * nearest. So a score of LODE_F32 is exactly a float, and every kernel and thread count gives the
 * same bits. The caller's rounding mode, flush-to-zero and traps have no effect, and are restored.
 *
 * The worst infinity (-INFINITY for LODE_MAX, INFINITY for LODE_MIN) is a wall. If every path meets
 * one, that is the score, and the path is any. NaN and the other infinity give LODE_ERROR_VALUE. A
 * sum that overflows is infinite.
 */
LODE_API lode_status lode_gold_float(lode_solver *solver, const lode_grid *grid, double *score);
LODE_API lode_status lode_gold_float_final(lode_solver *solver, const lode_grid *grid,
                                           double *line);
LODE_API lode_status lode_gold_float_path(lode_solver *solver, const lode_grid *grid, double *score,
                                          size_t *path);
LODE_API lode_status lode_gold_float_batch(lode_solver *solver, const lode_grid *grids,
                                           size_t count, double *scores);

/* Fishing: the largest total of catches in which no two successive ones share a colour. */
LODE_API lode_status lode_fishing(lode_solver *solver, const lode_fish *fish, int64_t *score);

/* The score and the rising indices of the fish caught. `caught` has room for every fish. */
LODE_API lode_status lode_fishing_path(lode_solver *solver, const lode_fish *fish, int64_t *score,
                                       size_t *caught, size_t *caught_count);

/* Starry Field: the best path down, where a number scores itself times (1 + the stars so far). */
LODE_API lode_status lode_starry(lode_solver *solver, const lode_grid *board, int64_t *score);

/* The score and a path: its column in each of `rows` rows. */
LODE_API lode_status lode_starry_path(lode_solver *solver, const lode_grid *board, int64_t *score,
                                      size_t *path);

/* One score for each of `count` boards, of any shapes. Threads take whole small boards. */
LODE_API lode_status lode_starry_batch(lode_solver *solver, const lode_grid *boards, size_t count,
                                       int64_t *scores);

#ifdef __cplusplus
}
#endif

#endif
