/*
 * Cells that arrive one after another, kept in the narrowest type that holds them all.
 *
 * A store starts as bytes and whole numbers. A cell that needs a wider type or another decimal has
 * the earlier ones rewritten in place, at most 2 + MAX_DECIMALS times in all. Memory grows with the
 * cells that have come, never with what a header promises, and by remapping, never by copying.
 */
#ifndef IO_STORE_H
#define IO_STORE_H

#include "decimal.h"
#include "input.h"

/* All zero is an empty store. */
struct store {
    uint8_t *bytes;
    size_t mapped;
    size_t count;
    lode_type type;
    int decimals;        /* the cells are the user's values times 10^decimals */
    int32_t least, most; /* of the cells and 0 */
    bool without_i16;    /* Fishing has no such type */
};

/* How many cells a reader gathers on its stack before it appends them. */
enum { STORE_BATCH = 1024 };

/* Appends cells that are already scaled by the store's decimals. False when out of memory. */
bool store_append(struct store *store, const int32_t *cells, size_t count);

/* Appends one number, giving the whole store more decimals if it needs them. */
enum fault store_number(struct store *store, struct decimal number);

void store_free(struct store *store);

/* ---- Turning a store into an input, whose cases lie back to back in it ---- */

/* Notes the shape of one more case. Fishing has `rows` fish. False when out of memory. */
bool input_add_case(struct input *input, size_t rows, size_t cols);

/* Hands the cells to the input's grids, and empties the store. */
void store_finish_grids(struct store *store, struct input *input);

/* The same for the input's rows of fish. False when out of memory. */
bool store_finish_fish(struct store *values, struct store *colours, struct input *input);

#endif
