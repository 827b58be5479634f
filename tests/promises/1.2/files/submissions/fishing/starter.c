/*
 * Fishing: correct, slow, and yours to speed up.
 *
 *     lode grade fishing fishing.c
 *
 * Go along a row of fish and catch or skip each one. Two successive catches never have the same
 * colour, however many fish were skipped between them. Return the largest total; catching nothing
 * scores 0.
 *
 * The count may be 0, a colour is any byte, and a value is any int32_t, negative ones included.
 * The arrays may have any alignment that suits their type, and nothing outside them may be read.
 */
#include <stddef.h>
#include <stdint.h>

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    /* best[c] is the best total whose last catch has colour c, or 0 for catching nothing. */
    int64_t best[256] = {0};
    int colours_seen = 0;
    int64_t answer = 0;

    for (size_t i = 0; i < count; i++) {
        int colour = colours[i];
        if (colour >= colours_seen)
            colours_seen = colour + 1;

        int64_t before = 0;
        for (int other = 0; other < colours_seen; other++) {
            if (other != colour && best[other] > before)
                before = best[other];
        }
        int64_t total = before + values[i];
        if (total > best[colour])
            best[colour] = total;
        if (total > answer)
            answer = total;
    }
    return answer;
}
