/* Numbers as people write them, held exactly: no cell passes through binary floating point. */
#ifndef IO_DECIMAL_H
#define IO_DECIMAL_H

#include "error.h"

#include <stddef.h>
#include <stdint.h>

/* digits x 10^exponent, where `digits` has no trailing zero, and 0 has exponent 0. */
struct decimal {
    int64_t digits;
    int exponent;
    bool rounded; /* a scale has changed it */
};

/* The most decimals that a value keeps without a scale. */
enum { SHORT_DECIMALS = 9 };

/* Why a number cannot become a cell. */
enum fault {
    FAULT_NONE,
    FAULT_NOT_A_NUMBER,
    FAULT_NOT_FINITE,
    FAULT_TOO_LARGE,
    FAULT_PAST_DOUBLES,
    FAULT_TOO_FINE, /* not a short decimal */
    FAULT_NO_ROOM,  /* too large and too fine together with the other cells */
    FAULT_NO_MEMORY,
    FAULT_NOT_A_SQUARE,
    FAULT_NOT_A_COLOUR,
};

/* The rest of a sentence that starts with the number. */
const char *fault_text(enum fault fault);

/* Whether a scale would cure it. */
static inline bool wants_scale(enum fault fault)
{
    return fault == FAULT_TOO_FINE || fault == FAULT_NO_ROOM;
}

/* Whether a float could hold the number. */
static inline bool wants_float(enum fault fault)
{
    return wants_scale(fault) || fault == FAULT_TOO_LARGE || fault == FAULT_NOT_FINITE;
}

/* What a read has learnt about scales, whether or not it succeeded. */
struct scale_advice {
    bool needed;     /* it failed for want of a scale that fits, and for nothing else */
    uint64_t finest; /* at which every value fits */
};

/* Ends the message of such a failure with the cure, and is false. */
bool suggest_scale(struct error *error, uint64_t finest);

/* 10^0 to 10^18. */
extern const int64_t powers_of_ten[19];

/*
 * Reads [sign] digits [. digits] [e [sign] digits], which must be all of the text. A `scale` other
 * than 0 rounds to a multiple of 1 / scale, ties to even.
 */
enum fault decimal_parse(const char *text, size_t length, uint64_t scale, struct decimal *number);

/* The short decimal that a float of 2, 4 or 8 bytes stands for: 0.1f gives 0.1. */
enum fault decimal_from_float(double value, size_t bytes, uint64_t scale, struct decimal *number);

/* Near enough to choose a scale by. */
double decimal_value(struct decimal number);

/* Whether number x 10^decimals is a whole number that fits 32 bits. */
bool decimal_to_cell(struct decimal number, int decimals, int32_t *cell);

#endif
