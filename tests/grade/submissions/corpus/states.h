/*
 * Starry Field with a list for each square of the states that no other there beats in both ways,
 * from the most stars to the fewest. The includer defines thin(), which may drop more.
 */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

#ifndef SCORE
#define SCORE int64_t
#endif

struct state {
    SCORE score;
    int multiplier;
};

struct square {
    struct state *states;
    int count;
};

static void thin(struct square *line, size_t cols, size_t rows_left);

static inline void keep_range(struct square *square, int first, int count)
{
    square->states += first;
    square->count = count;
}

static struct square arrive(const struct square *above, size_t from, size_t end, char mark,
                            struct state *room)
{
    struct square here = {room, 0};
    int next[3] = {0};
    for (SCORE most = -1;;) {
        const struct state *pick = NULL;
        size_t picked = 0;
        for (size_t i = 0; i < end - from; i++) {
            const struct state *state = above[from + i].states + next[i];
            if (next[i] < above[from + i].count &&
                (!pick || state->multiplier > pick->multiplier ||
                 (state->multiplier == pick->multiplier && state->score > pick->score)))
                pick = state, picked = i;
        }
        if (!pick)
            return here;
        next[picked]++;
        SCORE score = pick->score + (mark == '*' ? 0 : (mark - '0') * pick->multiplier);
        if (score > most)
            room[here.count++] = (struct state){most = score, pick->multiplier + (mark == '*')};
    }
}

int64_t starry(const char *board, size_t rows, size_t cols)
{
    struct state start = {0, 1}, *room = malloc(2 * cols * (rows + 1) * sizeof *room);
    struct square *lines = malloc(2 * cols * sizeof *lines);
    for (size_t col = 0; col < cols; col++)
        lines[col] = (struct square){&start, 1};
    for (size_t row = 0; row < rows; row++) {
        size_t above = row % 2 * cols, below = cols - above;
        for (size_t col = 0; col < cols; col++)
            lines[below + col] = arrive(lines + above, col - (col > 0), MIN(col + 2, cols),
                                        board[row * cols + col], room + (below + col) * (rows + 1));
        thin(lines + below, cols, rows - row - 1);
    }
    int64_t best = 0;
    for (const struct square *last = lines + rows % 2 * cols; last < lines + (rows % 2 + 1) * cols;
         last++)
        best = last->count ? MAX(best, (int64_t)last->states[last->count - 1].score) : best;
    free(room);
    free(lines);
    return best;
}
