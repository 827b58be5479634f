/* Each word of simd/lanes.h against its definition in plain C. */
#include "simd/transpose.h"
#include "unit.h"

enum { PER_PIECE = PIECE_BYTES / sizeof(lane) };

void FOR_LANES(test_vocabulary)(void);

static lanes random_lanes(uint64_t *state)
{
    uint8_t bytes[VECTOR_BYTES];
    for (size_t i = 0; i < VECTOR_BYTES; i++) {
        *state = *state * 6364136223846793005U + 1442695040888963407U;
        bytes[i] = (uint8_t)(*state >> 56);
    }
    return lanes_load(bytes);
}

static void check_lane_words(lanes a, lanes b)
{
    b[1] = a[1];
    b[2] = (unsigned_lane)LANE_MIN;
    const lanes ordered_a = (a >> 2) + lanes_of(ORDERED_FLOOR);
    const lanes ordered_b = (b >> 2) + lanes_of(ORDERED_FLOOR);
    uint8_t bytes[VECTOR_BYTES];
    lanes_store(bytes, a);
    lane highest = LANE_MIN, lowest = LANE_MAX;
    for (size_t i = 0; i < LANES; i++) {
        const bool greater = (lane)a[i] > (lane)b[i];
        assert_true(lanes_max(a, b)[i] == (greater ? a[i] : b[i]));
        assert_true(lanes_min(a, b)[i] == (greater ? b[i] : a[i]));
        assert_true(lanes_max_ordered(ordered_a, ordered_b)[i] ==
                    lanes_max(ordered_a, ordered_b)[i]);
        assert_true(lanes_select(lanes_greater(a, b), b, a)[i] == (greater ? b[i] : a[i]));
        assert_true(lanes_where(lanes_equal(a, b), a)[i] == (a[i] == b[i] ? a[i] : 0));
        assert_true(lanes_from_bytes(bytes)[i] == bytes[i]);
        assert_true(lanes_counting()[i] == i);
        assert_true(lanes_up(b, a)[i] == (i > 0 ? a[i - 1] : b[LANES - 1]));
        assert_true(lanes_down(a, b)[i] == (i + 1 < LANES ? a[i + 1] : b[0]));
        assert_true(lanes_less_one(a, lanes_greater(a, b))[i] == (unsigned_lane)(a[i] - greater));
        assert_true(LANE_BITS != 16 || lanes_high_byte(a)[i] == a[i] >> (LANE_BITS - 8));
        for (size_t field = 0; field < sizeof(lane); field++)
            assert_true(lanes_field(a, field, 8)[i] == bytes[i * sizeof(lane) + field]);
        for (size_t size = 1; size <= (LANE_BITS < 64 ? sizeof(lane) : 4); size *= 2) {
            uint64_t wide = 0;
            memcpy(&wide, bytes + i * size, size);
            assert_true(lanes_widen(bytes, size)[i] == wide);
        }
#if LANE_BITS == 32
        assert_true(lanes_even(a, b)[i] == (i < LANES / 2 ? a : b)[2 * i % LANES]);
        assert_true(lanes_odd(a, b)[i] == (i < LANES / 2 ? a : b)[2 * i % LANES + 1]);
#endif
#if LANE_BITS >= 32
        assert_true(lanes_shift_out(a, b % LANE_BITS)[i] == a[i] >> b[i] % LANE_BITS);
        assert_true(lanes_shift_out(a, lanes_of(LANE_BITS))[i] == 0);
#endif
#if LANE_BITS < 64
        const unsigned_lane size = (unsigned_lane)((lane)b[i] < 0 ? -b[i] : b[i]);
        assert_true(lanes_min_magnitude(a, b)[i] == (a[i] < size ? a[i] : size));
#endif
        highest = (lane)((lane)a[i] > highest ? a[i] : (unsigned_lane)highest);
        lowest = (lane)((lane)a[i] < lowest ? a[i] : (unsigned_lane)lowest);
    }
    assert_true(lanes_highest(a) == highest && lanes_lowest(a) == lowest);
    assert_true(mask_any(lanes_equal(a, b)));
    assert_false(mask_any(lanes_greater(a, a)));
}

static void check_piece_words(lanes a, lanes b)
{
    for (size_t i = 0; i < LANES; i++) {
        const size_t within = i % PER_PIECE, start = i - within, last = start + PER_PIECE - 1;
        const lanes zipped = within % 2 ? b : a;
        assert_true(pieces_zip_low(a, b)[i] == zipped[start + within / 2]);
        assert_true(pieces_zip_high(a, b)[i] == zipped[start + (PER_PIECE + within) / 2]);
        assert_true(pieces_push(b, a)[i] == (i > start ? a[i - 1] : b[last]));
        assert_true(pieces_after(b, a)[i] ==
                    (start > 0 ? a[i - PER_PIECE] : b[LANES - PER_PIECE + i]));
    }
}

static void check_byte_words(lanes a, lanes b)
{
    uint8_t x[VECTOR_BYTES], y[VECTOR_BYTES], larger[VECTOR_BYTES], picked[VECTOR_BYTES];
    uint8_t kept[VECTOR_BYTES];
    uint64_t sums[VECTOR_BYTES / 8] = {0};
    lanes_store(x, a);
    lanes_store(y, b);
    lanes_store(larger, bytes_max(a, b));
    uint8_t smaller[VECTOR_BYTES], added[VECTOR_BYTES];
    lanes_store(smaller, bytes_min(a, b));
    lanes_store(added, bytes_add_saturating(a, b));
    lanes_store(picked, pieces_pick(a, b));
    lanes_store(kept, a & first_bytes(y[0] % VECTOR_BYTES));
    for (size_t i = 0; i < VECTOR_BYTES; i++) {
        assert_int_equal(larger[i], x[i] > y[i] ? x[i] : y[i]);
        assert_int_equal(smaller[i], x[i] < y[i] ? x[i] : y[i]);
        assert_int_equal(added[i], x[i] + y[i] < 255 ? x[i] + y[i] : 255);
        assert_int_equal(picked[i], y[i] >= 128 ? 0 : x[i - i % PIECE_BYTES + y[i] % PIECE_BYTES]);
        assert_int_equal(kept[i], i < y[0] % VECTOR_BYTES ? x[i] : 0);
        sums[i / 8] += x[i];
    }
    for (size_t i = 0; i < VECTOR_BYTES / 8; i++)
        assert_int_equal(pieces_sum_bytes(a)[i], sums[i]);
}

static void check_transposes(uint64_t *state)
{
    lanes rows[2 * SIDE], squares[SIDE], gathered[PIECES / 2];
    for (size_t i = 0; i < 2 * SIDE; i++)
        squares[i % SIDE] = rows[i] = random_lanes(state);
    transpose_squares(squares);
    for (size_t row = 0; row < SIDE; row++)
        for (size_t i = 0; i < LANES; i++)
            assert_true(squares[row][i] == rows[SIDE + i % SIDE][i - i % SIDE + row]);

    const char *from[PIECES];
    for (size_t piece = 0; piece < PIECES; piece++)
        from[piece] = (const char *)rows + 23 * piece;
    pieces_gather(from, gathered);
    assert_false(mask_any(~lanes_equal(pieces_load(from), gathered[0])));
    for (size_t i = 0; i < PIECES / 2 * PIECES; i++)
        assert_memory_equal((char *)gathered + i * PIECE_BYTES,
                            from[i % PIECES] + i / PIECES * PIECE_BYTES, PIECE_BYTES);
}

void FOR_LANES(test_vocabulary)(void)
{
    uint64_t state = 1;
    for (int round = 0; round < 50; round++) {
        const lanes a = random_lanes(&state), b = random_lanes(&state);
        check_lane_words(a, b);
        check_piece_words(a, b);
        check_byte_words(a, b);
        check_transposes(&state);
    }
}
