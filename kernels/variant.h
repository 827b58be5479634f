/*
 * A kernel file is compiled several times: once per instruction set (ISA) and, where it says so,
 * per lane width (LANE_BITS) and cell width (CELL_BITS). These macros give each copy its own names.
 */
#ifndef KERNELS_VARIANT_H
#define KERNELS_VARIANT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define JOIN_EXPANDED(a, b) a##_##b
#define JOIN(a, b) JOIN_EXPANDED(a, b)

#define FOR_ISA(name) JOIN(name, ISA)                  /* name_avx2 */
#define FOR_LANES(name) JOIN(FOR_ISA(name), LANE_BITS) /* name_avx2_16 */

/* Float cells fill lanes of their own width, which then hold floats. */
#ifdef FLOAT_CELLS
#define FOR_CELLS(name) JOIN(JOIN(FOR_ISA(name), float), LANE_BITS) /* name_avx2_float_32 */
#else
#define FLOAT_CELLS 0
#define FOR_CELLS(name) JOIN(JOIN(FOR_ISA(name), CELL_BITS), LANE_BITS) /* name_avx2_8_16 */
#endif

/*
 * A constant argument to a SPECIALISED function selects code at compile time. Sanitized and
 * emulated builds do without, since every unrolled copy would take them minutes.
 */
#if defined(LODE_SANITIZED) || defined(LODE_EMULATED)
#define SPECIALISED static inline
#define UNROLL
#else
#define SPECIALISED static inline __attribute__((always_inline))
#ifdef __clang__
/* Given a count, clang would unroll a loop before inlining has made its length a constant. */
#pragma clang diagnostic ignored                                                                   \
    "-Wpass-failed" /* for a length that is constant in only some copies */
#define UNROLL _Pragma("clang loop unroll(full)")
#else
#define UNROLL _Pragma("GCC unroll 32")
#endif
#endif

/*
 * Runs a statement in which `name` is a constant equal to `value`, if that is from 1 to `most`,
 * which is at most 16. An array of that length can then live in registers.
 */
#define WITH_CONSTANT(name, value, most, ...)                                                      \
    do {                                                                                           \
        FOUR_CONSTANTS(0, name, value, most, __VA_ARGS__);                                         \
        FOUR_CONSTANTS(4, name, value, most, __VA_ARGS__);                                         \
        FOUR_CONSTANTS(8, name, value, most, __VA_ARGS__);                                         \
        FOUR_CONSTANTS(12, name, value, most, __VA_ARGS__);                                        \
    } while (0)
#define FOUR_CONSTANTS(n, ...)                                                                     \
    ONE_CONSTANT((n) + 1, __VA_ARGS__);                                                            \
    ONE_CONSTANT((n) + 2, __VA_ARGS__);                                                            \
    ONE_CONSTANT((n) + 3, __VA_ARGS__);                                                            \
    ONE_CONSTANT((n) + 4, __VA_ARGS__)
#define ONE_CONSTANT(n, name, value, most, ...)                                                    \
    if ((n) <= (most) && (value) == (n)) {                                                         \
        const size_t name = (n);                                                                   \
        __VA_ARGS__;                                                                               \
    }

#define ROLLED _Pragma("GCC unroll 1")

/* Tells gcc's vectoriser that no turn of a loop reads what another writes. clang finds that out. */
#ifdef __clang__
#define INDEPENDENT
#else
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

enum { CACHE_LINE = 64, PAGE = 4096 };

/* Hides where a pointer or index came from, or gcc works out every address made from it in advance
 * and then has to keep them all on the stack. */
#define OPAQUE(address) __asm__("" : "+r"(address))

/* Likewise for a table, whose entries gcc would otherwise load once and keep in vector registers.
 */
#define REREAD(table) __asm__ volatile("" : "+r"(table))

/*
 * These ask for the memory `ahead` bytes on, for the first cache level or the second. It may lie
 * outside the input: a prefetch never faults.
 */
static inline const void *bytes_on(const void *here, size_t ahead)
{
    __asm__ volatile(""); /* or gcc may drop a function that only prefetches, as having no effect */
    return (const void *)((uintptr_t)here + ahead); /* NOLINT(performance-no-int-to-ptr) */
}

static inline void prefetch(const void *here, size_t ahead)
{
    __builtin_prefetch(bytes_on(here, ahead), 0, 3);
}

static inline void prefetch_far(const void *here, size_t ahead)
{
    __builtin_prefetch(bytes_on(here, ahead), 0, 2);
}

#endif
