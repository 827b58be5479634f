/*
 * Fishing, rung 3: eight games at once. Each fish needs the result of the one before, but not
 * everywhere. After a reward the best total ends in that reward's colour, so a next reward of
 * another colour is caught whatever came earlier. The row can be cut there, and the scores added:
 *
 *     ... red 4 | blue 7 ...
 *
 * Each AVX2 lane plays one piece by the rule of gap.h. What is left of the longer pieces is played
 * one fish at a time, as is the whole of a row that has no such cuts.
 */
#include "gap.h"

#include <immintrin.h>
#include <string.h>

enum { LANES = 8, FISH_A_TURN = 4 };

struct games {
    __m256i gap, colour;
    __m256i even_best, odd_best; /* 64 bits for each of the even lanes, and of the odd */
};

static size_t next_cut(const struct rung_call *call, size_t cut)
{
    while (cut > 0 && cut < call->rows &&
           (call->values[cut - 1] <= 0 || call->values[cut] <= 0 ||
            call->cells[cut - 1] == call->cells[cut]))
        cut++;
    return cut;
}

static inline void play_lanes(struct games *games, __m256i colour, __m256i value)
{
    const __m256i zero = _mm256_setzero_si256();
    __m256i same = _mm256_cmpeq_epi32(colour, games->colour);
    __m256i is_reward = _mm256_cmpgt_epi32(value, zero);
    __m256i owed = _mm256_and_si256(games->gap, same);
    __m256i raised = _mm256_max_epi32(value, owed);
    __m256i lowered = _mm256_min_epu32(_mm256_sub_epi32(zero, value), games->gap);
    __m256i gain = _mm256_sub_epi32(raised, owed);
    games->even_best = _mm256_add_epi64(games->even_best, _mm256_blend_epi32(gain, zero, 0xAA));
    games->odd_best = _mm256_add_epi64(games->odd_best, _mm256_srli_epi64(gain, 32));
    games->gap = _mm256_blendv_epi8(lowered, raised, _mm256_or_si256(same, is_reward));
    games->colour = _mm256_blendv_epi8(games->colour, colour, is_reward);
}

/* Plays four fish of each piece, after turning four values a vector into a value a lane. */
static inline void play_turn(struct games *games, const struct rung_call *call, const size_t *cuts,
                             size_t done)
{
    int32_t packed[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        memcpy(&packed[lane], call->cells + cuts[lane] + done, FISH_A_TURN);
    __m256i colours = _mm256_setr_epi32(packed[0], packed[1], packed[2], packed[3], packed[4],
                                        packed[5], packed[6], packed[7]);
    __m256i rows[FISH_A_TURN];
    for (size_t i = 0; i < FISH_A_TURN; i++)
        rows[i] = _mm256_loadu2_m128i((const __m128i *)(call->values + cuts[i + 4] + done),
                                      (const __m128i *)(call->values + cuts[i] + done));
    for (int round = 0; round < 2; round++) {
        __m256i a = rows[0], b = rows[1], c = rows[2], d = rows[3];
        rows[0] = _mm256_unpacklo_epi32(a, c);
        rows[1] = _mm256_unpackhi_epi32(a, c);
        rows[2] = _mm256_unpacklo_epi32(b, d);
        rows[3] = _mm256_unpackhi_epi32(b, d);
    }
    for (size_t i = 0; i < FISH_A_TURN; i++) {
        play_lanes(games, _mm256_and_si256(colours, _mm256_set1_epi32(UINT8_MAX)), rows[i]);
        colours = _mm256_srli_epi32(colours, 8);
    }
}

static int64_t solve(const struct rung_call *call)
{
    size_t cuts[LANES + 1] = {0}, shortest = call->rows;
    for (size_t lane = 0; lane < LANES; lane++) {
        size_t even = lane + 1 == LANES ? call->rows : call->rows / LANES * (lane + 1);
        cuts[lane + 1] = next_cut(call, even > cuts[lane] ? even : cuts[lane]);
        shortest = cuts[lane + 1] - cuts[lane] < shortest ? cuts[lane + 1] - cuts[lane] : shortest;
    }

    struct games games = {0};
    size_t done = 0;
    for (; done + FISH_A_TURN <= shortest; done += FISH_A_TURN)
        play_turn(&games, call, cuts, done);

    uint32_t gaps[LANES], colours[LANES];
    int64_t bests[LANES / 2], score = 0;
    _mm256_storeu_si256((__m256i *)gaps, games.gap);
    _mm256_storeu_si256((__m256i *)colours, games.colour);
    _mm256_storeu_si256((__m256i *)bests, _mm256_add_epi64(games.even_best, games.odd_best));
    for (size_t lane = 0; lane < LANES; lane++) {
        struct gap_game game = {lane < LANES / 2 ? bests[lane] : 0, gaps[lane], colours[lane]};
        score += play(game, call, cuts[lane] + done, cuts[lane + 1]).best;
    }
    return score;
}

const struct rung rung_streams = {NULL, solve, .most_rows = SIZE_MAX};
