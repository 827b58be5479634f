/*
 * Cells that arrive one after another, kept in the narrowest of the problem's types that holds
 * them all, or else as i32, which input_read() then refuses.
 *
 * A store starts as bytes and whole numbers. A cell that needs a wider type or another decimal has
 * the earlier ones rewritten in place, at most 2 + MAX_DECIMALS times in all. Memory grows with the
 * cells that have come, never with what a header promises, and by remapping, never by copying.
 *
 * A store may also turn to floats, for good. Scaled cells that come after that are converted.
 */
#ifndef IO_STORE_H
#define IO_STORE_H

#include "decimal.h"
#include "input.h"

struct store_array {
    uint8_t *bytes;
    size_t mapped;
    size_t count;
};

struct store {
    const struct problem *problem;
    struct store_array cells, colours;
    lode_type type;
    int decimals;           /* the cells are the user's values times 10^decimals */
    int32_t least, most;    /* of the cells and 0 */
    bool rounded;           /* a scale has changed some value */
    bool needs_scale;       /* it cannot be finished, and only learns which scale would do: */
    double lowest, highest; /* of the values that it did not keep, and 0 */
};

struct store store_empty(const struct problem *problem, int decimals);
void store_free(struct store *store);

/* How many cells a reader gathers on its stack before it appends them. */
enum { STORE_BATCH = 1024 };

/* Appends one number, giving the whole store more decimals if it needs them. */
enum fault store_number(struct store *store, struct decimal number);

/*
 * Takes note of a value that wants_scale(), so that reading can go on, and the message of the first
 * can name a scale that suits them all. Returns a fault if no scale would do for it.
 */
enum fault store_misfit(struct store *store, double value);
struct scale_advice store_advice(const struct store *store);

/* ---- Each of these is false when out of memory ---- */

/* Appends up to STORE_BATCH cells that are already scaled, after which the store's bounds are
 * `least` and `most`. */
bool store_append_within(struct store *store, const int32_t *cells, size_t count, int32_t least,
                         int32_t most);

/* Inline, so that the loop has the caller's instruction set. */
static inline bool store_append(struct store *store, const int32_t *cells, size_t count)
{
    int32_t least = store->least;
    int32_t most = store->most;
    for (size_t i = 0; i < count; i++) {
        least = cells[i] < least ? cells[i] : least;
        most = cells[i] > most ? cells[i] : most;
    }
    return store_append_within(store, cells, count, least, most);
}

/* Turns the cells so far into floats of that type, unless they are floats already. */
bool store_use_floats(struct store *store, lode_type type);

/* Appends to a store of floats. */
bool store_append_floats(struct store *store, const double *values, size_t count);

bool store_append_colours(struct store *store, const int32_t *colours, size_t count);

/* Reorders cells that are indexed [col][row][case] into [case][row][col]. */
bool store_transpose(struct store *store, size_t cases, size_t rows, size_t cols);

/* Notes the shape of `count` more cases. With colours a case has one column, whatever `cols` is. */
bool input_add_cases(struct input *input, size_t count, size_t rows, size_t cols);

/* Hands the cells and colours to the cases that were noted. The store is still to be freed. */
bool store_finish(struct store *store, uint64_t scale, struct input *input);

/* ---- For cells that lie elsewhere ---- */

/* Points the cases that were noted at their cells, which lie back to back. */
void input_place_cells(struct input *input, const uint8_t *cells, lode_type type);

/* Copies values that all fit `type` into cells of that type. */
void put_cells(void *place, lode_type type, const int32_t *cells, size_t count);

/* The most rows that a case may have, in whichever type allows the most. */
size_t row_limit(const struct problem *problem);

#endif
