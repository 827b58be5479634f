/* The states of a Starry Field sweep: room for them, and saving and restoring them. */
#include "starry_sweep.h"

#include "variant.h"

#include <string.h>

static void *grow(lode_solver *solver, enum scratch_use use, size_t bytes)
{
    return solver_scratch(solver, use,
                          solver->scratch[use].bytes >= bytes ? bytes : starry_roomy(bytes));
}

bool starry_grow_spare(struct starry_sweep *sweep, size_t planes)
{
    const bool even_in_use =
        sweep->state.planes == sweep->solver->scratch[SCRATCH_EVEN_STATE].start;
    sweep->spare.planes = grow(sweep->solver, even_in_use ? SCRATCH_ODD_STATE : SCRATCH_EVEN_STATE,
                               times(planes, BLOCK_BYTES));
    return sweep->spare.planes != NULL;
}

bool starry_grow_tile_scratch(struct starry_sweep *sweep, size_t bytes)
{
    sweep->tile_scratch = grow(sweep->solver, SCRATCH_TILES, bytes);
    return sweep->tile_scratch != NULL;
}

void starry_trim(struct starry_sweep *sweep)
{
    struct starry_state *state = &sweep->state;
    state->first = max_size(state->first, sweep->window.first);
    state->end = min_size(state->end, sweep->window.end);
    while (state->first < state->end && state->bands[state->first].count == 0)
        state->first++;
    while (state->first < state->end && state->bands[state->end - 1].count == 0)
        state->end--;
}

size_t starry_live_planes(const struct starry_state *state)
{
    size_t planes = 0;
    for (size_t block = state->first; block < state->end; block++)
        planes += state->bands[block].count;
    return planes;
}

/* The planes follow the bands. */
struct saved {
    size_t row;
    struct starry_blocks blocks;
    struct starry_band bands[];
};

size_t starry_header_bytes(size_t blocks)
{
    return round_up(sizeof(struct saved) + blocks * sizeof(struct starry_band), CACHE_LINE);
}

size_t starry_saved_bytes(const struct starry_sweep *sweep)
{
    return starry_header_bytes(sweep->state.end - sweep->state.first) +
           starry_live_planes(&sweep->state) * BLOCK_BYTES;
}

void starry_save(const struct starry_sweep *sweep, void *memory)
{
    const struct starry_state *state = &sweep->state;
    struct saved *saved = memory;
    saved->row = sweep->row, saved->blocks = (struct starry_blocks){state->first, state->end};
    char *planes = (char *)memory + starry_header_bytes(state->end - state->first);
    for (size_t block = state->first, start = 0; block < state->end; block++) {
        const struct starry_band band = state->bands[block];
        memcpy(planes + start * BLOCK_BYTES, starry_plane(state, band, 0),
               (size_t)band.count * BLOCK_BYTES);
        saved->bands[block - state->first] = (struct starry_band){band.low, band.count, start};
        start += band.count;
    }
}

lode_status starry_restore(struct starry_sweep *sweep, const void *memory)
{
    const struct saved *saved = memory;
    const size_t first = max_size(saved->blocks.first, sweep->window.first);
    const size_t end = min_size(saved->blocks.end, sweep->window.end);
    const struct starry_band *bands = saved->bands + (first - saved->blocks.first);
    const size_t skipped = bands->start;
    const size_t planes = bands[end - first - 1].start + bands[end - first - 1].count - skipped;
    if (!starry_grow_spare(sweep, planes))
        return LODE_ERROR_MEMORY;
    const struct starry_state old = sweep->state;
    sweep->state = (struct starry_state){sweep->spare.bands, sweep->spare.planes, first, end};
    sweep->spare = old;
    memcpy(sweep->state.planes,
           (const char *)memory + starry_header_bytes(saved->blocks.end - saved->blocks.first) +
               skipped * BLOCK_BYTES,
           planes * BLOCK_BYTES);
    for (size_t block = first; block < end; block++, bands++)
        sweep->state.bands[block] =
            (struct starry_band){bands->low, bands->count, bands->start - skipped};
    sweep->row = saved->row;
    return LODE_OK;
}
