/*
 * glibc's rand() is the sequence r[i] = r[i - 31] + r[i - 3] modulo 2^32, less each term's lowest
 * bit. The rule is linear, so term n is a weighted sum of the first 31, and the weights are the
 * coefficients of x^n modulo x^31 - x^28 - 1. That lets a slab start anywhere in O(log n) time.
 */
#include "rodinia.h"

#include <string.h>

enum {
    LAG = RODINIA_LAG,
    SHORT_LAG = 3,
    SEED = 9,
    DISCARDED = 310,      /* terms that srand() skips */
    WORTH_A_JUMP = 10000, /* terms that take about as long to step over */
};

/* Multiplies a polynomial by itself and by x^shift, where shift is 0 or 1. */
static void square_and_shift(uint32_t weights[LAG], unsigned shift)
{
    uint32_t product[2 * LAG] = {0};
    for (unsigned i = 0; i < LAG; i++) {
        for (unsigned j = 0; j < LAG; j++)
            product[i + j + shift] += weights[i] * weights[j];
    }
    for (unsigned i = 2 * LAG - 1; i >= LAG; i--) {
        product[i - SHORT_LAG] += product[i];
        product[i - LAG] += product[i];
    }
    memcpy(weights, product, LAG * sizeof *weights);
}

/* srand() takes 31 terms from a Lehmer generator, and the rule starts at the fourth of them. */
static void first_terms(uint32_t terms[2 * LAG])
{
    uint64_t lehmer = SEED;
    for (unsigned i = 0; i < LAG; i++, lehmer = lehmer * 16807 % INT32_MAX)
        terms[(i + LAG - SHORT_LAG) % LAG] = (uint32_t)lehmer;
    for (unsigned i = LAG; i < 2 * LAG; i++)
        terms[i] = terms[i - LAG] + terms[i - SHORT_LAG];
}

static void jump(struct rodinia *sequence, uint64_t index)
{
    uint64_t steps = index + DISCARDED;
    uint32_t weights[LAG] = {1};
    for (int bit = 63 - __builtin_clzll(steps); bit >= 0; bit--)
        square_and_shift(weights, steps >> bit & 1);

    uint32_t first[2 * LAG];
    first_terms(first);
    *sequence = (struct rodinia){.next = index};
    for (unsigned i = 0; i < LAG; i++) {
        for (unsigned j = 0; j < LAG; j++)
            sequence->terms[i] += weights[j] * first[i + j];
    }
}

static int32_t next_digit(struct rodinia *sequence)
{
    unsigned at = sequence->oldest;
    sequence->terms[at] += sequence->terms[at < SHORT_LAG ? at + LAG - SHORT_LAG : at - SHORT_LAG];
    sequence->oldest = at + 1 < LAG ? at + 1 : 0;
    sequence->next++;
    return (int32_t)((sequence->terms[at] >> 1) % 10);
}

void rodinia_digits(struct rodinia *sequence, uint64_t first, size_t count, int32_t *digits)
{
    if (sequence->next == 0 || first < sequence->next || first - sequence->next > WORTH_A_JUMP)
        jump(sequence, first);
    struct rodinia local = *sequence; /* which `digits` cannot alias */
    while (local.next < first)
        next_digit(&local);
    for (size_t i = 0; i < count; i++)
        digits[i] = next_digit(&local);
    *sequence = local;
}
