/* From a bit a fish to a list of indices, eight fish at a time and without branching on them. */
#include "simd/lanes.h"
#include "vector.h"

/* For each byte, the offsets of its set bits, highest bit first, packed from the lowest byte up. */
#define OFFSET(byte, i)                                                                            \
    (((byte) >> (7 - (i)) & 1) * (i##ULL << 8 * __builtin_popcount((byte) >> (8 - (i)))))
#define OFFSETS_1(b)                                                                               \
    (OFFSET(b, 1) | OFFSET(b, 2) | OFFSET(b, 3) | OFFSET(b, 4) | OFFSET(b, 5) | OFFSET(b, 6) |     \
     OFFSET(b, 7))
#define OFFSETS_4(b) OFFSETS_1(b), OFFSETS_1((b) + 1), OFFSETS_1((b) + 2), OFFSETS_1((b) + 3)
#define OFFSETS_16(b) OFFSETS_4(b), OFFSETS_4((b) + 4), OFFSETS_4((b) + 8), OFFSETS_4((b) + 12)
#define OFFSETS_64(b)                                                                              \
    OFFSETS_16(b), OFFSETS_16((b) + 16), OFFSETS_16((b) + 32), OFFSETS_16((b) + 48)
static const uint64_t offsets[256] = {OFFSETS_64(0), OFFSETS_64(64), OFFSETS_64(128),
                                      OFFSETS_64(192)};

size_t FOR_ISA(fishing_indices)(const uint32_t *words, size_t count, size_t first, size_t *indices)
{
    enum { PREFETCH_BYTES = 2048 };
    size_t *next = indices;
    for (size_t i = 0; i < count; i++) {
        const uint32_t word = words[i];
        if (word == 0)
            continue;
        const lanes start = lanes_of((int64_t)(first + 32 * i));
        UNROLL
        for (size_t part = 0; part < 4; part++) {
            const uint8_t byte = (uint8_t)(word >> (24 - 8 * part));
            prefetch(next, PREFETCH_BYTES);
            UNROLL
            for (size_t at = 0; at < 8; at += LANES)
                lanes_store(next + at, start + 8 * part +
                                           lanes_from_bytes((const uint8_t *)&offsets[byte] + at));
            next += __builtin_popcount(byte);
        }
    }
    return (size_t)(next - indices);
}
