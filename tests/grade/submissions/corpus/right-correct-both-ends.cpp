/* Correct: two C++ threads sweep from the two ends, and meet in the middle. */
#define SWEEP_RIGHT
#include "grid.h"

#include <future>
#include <vector>

extern "C" int64_t gold(const uint8_t *cells, size_t rows, size_t cols)
{
    auto sweep = [=](long step, long count, long way) {
        std::vector<int64_t> above(WIDTH + 2), below(WIDTH + 2);
        for (; count > 0; count--, step += way) {
            for (long at = 0; at < WIDTH; at++)
                below[at + 1] = CELL(step, at) + MAX3(above, at + 1);
            above.swap(below);
        }
        return above;
    };
    auto later = std::async(std::launch::async, sweep, STEPS - 1, STEPS - STEPS / 2, -1);
    const std::vector<int64_t> first = sweep(0, STEPS / 2, 1), second = later.get();
    int64_t best = 0;
    for (long at = 1; at <= WIDTH; at++)
        best = MAX(best, second[at] + MAX3(first, at));
    return best;
}
