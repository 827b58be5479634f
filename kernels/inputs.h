/*
 * What a kernel reads. liblode's callers pass these very structs, so its one public header has them
 * too, and says what they mean. They never change; whichever header comes first defines them.
 */
#ifndef LODE_INPUT_TYPES
#define LODE_INPUT_TYPES

#include <stddef.h>
#include <stdint.h>

typedef enum lode_type {
    LODE_U8 = 0,
    LODE_I16 = 1,
    LODE_I32 = 2,
    LODE_F32 = 3,
    LODE_F64 = 4
} lode_type;

#define LODE_STAR 255

typedef struct lode_grid {
    const void *cells;
    lode_type type;
    size_t rows;
    size_t cols;
    size_t stride; /* in cells */
} lode_grid;

typedef struct lode_fish {
    const uint8_t *colours;
    const void *values;
    lode_type type;
    size_t count;
} lode_fish;

#endif
