#include "planted.h"

#include "cells.h"

size_t draft_choose(struct draft *draft, size_t count)
{
    size_t choice = draft->choices % count;
    draft->choices /= count;
    return choice;
}

int32_t draft_number(struct draft *draft, int32_t least, int32_t most)
{
    uint64_t bits = random_word(draft->random.stream, draft->random.drawn++) >> 32;
    return (int32_t)(least + (int64_t)(bits * (uint64_t)((int64_t)most - least + 1) >> 32));
}

size_t draft_length(struct draft *draft, size_t most)
{
    size_t bits = 1;
    while (most >> bits)
        bits++;
    size_t scale = (size_t)1 << random_below(&draft->random, bits);
    return max_size(1, min_size(most, scale + random_below(&draft->random, scale)));
}

void draft_lane(struct draft *draft, size_t place, size_t first, size_t end, int32_t value)
{
    for (size_t step = first; step < end; step++)
        draft_set(draft, step, place, value);
}

void draft_noise(struct draft *draft, int32_t least, int32_t most)
{
    uint8_t *cells = (uint8_t *)draft->input->grids->cells;
    size_t count = draft->steps * draft->width;
    for (size_t first = 0; first < count; first += sizeof(uint64_t)) {
        uint64_t bits = random_word(draft->random.stream, draft->random.drawn++);
        for (size_t i = first; i < min_size(first + sizeof bits, count); i++, bits >>= 8)
            cells[i] = (uint8_t)(least + ((int32_t)(bits & 0xFF) * (most - least + 1) >> 8));
    }
}
