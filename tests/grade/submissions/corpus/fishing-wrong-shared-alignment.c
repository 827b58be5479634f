/* Wrong: having stepped to an aligned colour, it takes the value there for aligned too. */
#include "game.h"

typedef int32_t four_values __attribute__((vector_size(16), may_alias));

int64_t fishing(const uint8_t *colours, const int32_t *values, size_t count)
{
    size_t i = MIN(count, -(uintptr_t)colours % 16);
    struct game game = play(NEW_GAME, colours, values, 0, i);
    for (; i + 4 <= count; i += 4) {
        four_values four = *(const four_values *)(values + i);
        game = play(game, colours + i, (const int32_t *)&four, 0, 4);
    }
    return play(game, colours, values, i, count).best;
}
