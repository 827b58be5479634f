/* The colours of fish: up to 256 labels, all names or all numbers. */
#ifndef IO_TEXT_COLOURS_H
#define IO_TEXT_COLOURS_H

#include "records.h"

enum { MAX_COLOURS = 256, COLOUR_SLOTS = 4 * MAX_COLOURS };

/* All zero is an empty table. */
struct colours {
    size_t count;
    bool numbered;
    bool unicode, eight_bit; /* some name is UTF-8 past ASCII; some name is no UTF-8 */
    struct colour {
        char *name; /* folded, from malloc; a number has its digits */
        int32_t number;
        bool missing; /* the name is also a word for no value */
    } known[MAX_COLOURS];
    uint16_t slots[COLOUR_SLOTS]; /* a hash table of 1 + the index, or 0 */
};

/* Gives a colour's index, adding it if it is new. Returns what is wrong with it, or NULL. */
const char *colours_find(struct colours *colours, const struct field *colour, int32_t *index);

/* Gives each fish its colour's own number, if the colours are all numbers that fit a byte. */
void colours_renumber(const struct colours *colours, uint8_t *fish, size_t count);

void colours_free(struct colours *colours);

#endif
