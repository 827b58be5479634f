/*
 * Starry Field: correct, slow, and yours to speed up.
 *
 *     lode grade starry starry.c
 *
 * A path starts in any square of the top row and ends in the bottom row. Each step goes one row
 * down, to the same column or one to the left or right. A multiplier starts at 1. A star adds 1 to
 * it; a digit scores itself times the multiplier. Return the largest score.
 *
 * The board is row-major and at least 1 x 1. It holds '0' to '9' and '*', with no line ends and no
 * final '\0'. The bytes before and after it are not yours to read.
 */
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

enum { UNREACHED = -1 };

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

int64_t starry(const char *board, size_t rows, size_t cols)
{
    /*
     * One score a square is not enough: a lower score with more stars may win later. So
     * above[stars * cols + col] is the best score that reaches that column with that many stars.
     */
    size_t states = (rows + 1) * cols;
    int64_t *above = calloc(states, sizeof *above);
    int64_t *here = calloc(states, sizeof *here);
    if (!above || !here)
        abort();
    for (size_t i = 0; i < states; i++)
        above[i] = i < cols ? 0 : UNREACHED;

    for (size_t row = 0; row < rows; row++) {
        for (size_t i = 0; i < states; i++)
            here[i] = UNREACHED;
        for (size_t stars = 0; stars <= row; stars++) {
            for (size_t col = 0; col < cols; col++) {
                size_t state = stars * cols + col;
                int64_t before = above[state];
                if (col > 0)
                    before = larger(before, above[state - 1]);
                if (col + 1 < cols)
                    before = larger(before, above[state + 1]);
                if (before == UNREACHED)
                    continue;

                char square = board[row * cols + col];
                if (square == '*')
                    here[state + cols] = before;
                else
                    here[state] = before + (square - '0') * (int64_t)(stars + 1);
            }
        }
        int64_t *spare = above;
        above = here;
        here = spare;
    }

    int64_t answer = 0;
    for (size_t i = 0; i < states; i++)
        answer = larger(answer, above[i]);
    free(above);
    free(here);
    return answer;
}
