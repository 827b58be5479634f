/* The colours of fish: up to 256 labels, all names or all numbers. */
#ifndef IO_TEXT_COLOURS_H
#define IO_TEXT_COLOURS_H

#include <locale.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MAX_COLOURS = 256, MAX_COLOUR_NAME = 255, COLOUR_SLOTS = 4 * MAX_COLOURS };

/* All zero is an empty table. */
struct colours {
    size_t count;
    bool numbered;
    bool accented, combining; /* some name has a letter such as U+00E9, or a mark such as U+0301 */
    int32_t numbers[MAX_COLOURS];
    char names[MAX_COLOURS][MAX_COLOUR_NAME + 1]; /* in lower case; a number has its digits */
    uint16_t slots[COLOUR_SLOTS];                 /* a hash table of 1 + the index, or 0 */
    locale_t unicode;                             /* loaded for the first name that needs it */
};

/* The index of a name in either case, which is added if `add` allows and there is room; or -1. */
int colours_find(struct colours *colours, const char *name, size_t length, bool add);

/* Gives each fish its colour's own number, if the colours are all numbers that fit a byte. */
void colours_renumber(const struct colours *colours, uint8_t *fish, size_t count);

void colours_free(struct colours *colours);

#endif
