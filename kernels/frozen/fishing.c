/*
 * Fishing with a game in each lane, as in the ladder's rung-streams, by the rule of ladder/gap.h. A
 * column of the input is one game, whose total must fit 31 bits. The answer is a line of totals,
 * then one of gaps.
 */
#include "lines.h"

/* Each fish waits for the one before, so two vectors of games are played side by side. */
enum { TOGETHER = 2 };

struct games {
    lanes best, gap, colour;
};

static size_t answer_bytes(size_t rows, size_t cols)
{
    (void)rows;
    return 2 * cols * sizeof(lane);
}

static inline void play(struct games *games, lanes colour, lanes value)
{
    lane_mask same = lanes_equal(colour, games->colour);
    lane_mask is_reward = lanes_greater(value, lanes_of(0));
#if !VECTOR_BITS /* or each compiler rewrites the conditions in its own way */
    OPAQUE(same);
    OPAQUE(is_reward);
#endif
    const lanes owed = lanes_where(same, games->gap), raised = lanes_max(value, owed);
    const lanes lowered = lanes_min(-value, games->gap);
    games->best += raised - owed;
    games->gap = lanes_select(same | is_reward, raised, lowered);
    games->colour = lanes_select(is_reward, colour, games->colour);
}

static bool solve(const struct frozen_input *input, void *answer, const void *expected)
{
    const size_t rows = input->rows, cols = input->cols;
    ROLLED
    for (size_t col = 0; col < cols; col += (size_t)TOGETHER * LANES) {
        struct games games[TOGETHER] = {0};
        const lane *values = (const lane *)input->cells + col;
        const uint8_t *colours = input->colours + col;
        ROLLED
        for (size_t row = 0; row < rows; row++, values += cols, colours += cols) {
            OPAQUE(values);
            OPAQUE(colours);
            UNROLL
            for (size_t i = 0; i < TOGETHER; i++)
                play(&games[i], lanes_from_bytes(colours + i * LANES),
                     lanes_load(values + i * LANES));
        }
        UNROLL
        for (size_t i = 0; i < TOGETHER; i++) {
            lanes_store((lane *)answer + col + i * LANES, games[i].best);
            lanes_store((lane *)answer + cols + col + i * LANES, games[i].gap);
        }
    }
    return are_same(answer, expected, answer_bytes(rows, cols));
}

const struct frozen_kernel FOR_LANES(frozen_fishing) = {sizeof(lane), answer_bytes, solve};
