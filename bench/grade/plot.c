#include "planted.h"

#include "cells.h"

size_t plot_choose(struct plot *plot, size_t count)
{
    size_t choice = plot->choices % count;
    plot->choices /= count;
    return choice;
}

int32_t plot_number(struct plot *plot, int32_t least, int32_t most)
{
    uint64_t bits = random_word(plot->random.stream, plot->random.drawn++) >> 32;
    return (int32_t)(least + (int64_t)(bits * (uint64_t)((int64_t)most - least + 1) >> 32));
}

size_t plot_length(struct plot *plot, size_t most)
{
    size_t bits = 1;
    while (most >> bits)
        bits++;
    size_t scale = (size_t)1 << random_below(&plot->random, bits);
    return max_size(1, min_size(most, scale + random_below(&plot->random, scale)));
}

void plot_lane(struct plot *plot, size_t place, size_t first, size_t end, int32_t value)
{
    for (size_t step = first; step < end; step++)
        plot_set(plot, step, place, value);
}

void plot_noise(struct plot *plot, int32_t least, int32_t most)
{
    uint8_t *cells = (uint8_t *)plot->input->grids->cells;
    size_t count = plot->steps * plot->width;
    for (size_t first = 0; first < count; first += sizeof(uint64_t)) {
        uint64_t bits = random_word(plot->random.stream, plot->random.drawn++);
        for (size_t i = first; i < min_size(first + sizeof bits, count); i++, bits >>= 8)
            cells[i] = (uint8_t)(least + ((int32_t)(bits & 0xFF) * (most - least + 1) >> 8));
    }
}
