#include "ring.h"

#include "call.h"
#include "variant.h"

#include <stdlib.h>
#include <string.h>

static size_t items_of(const struct ring *ring)
{
    return ring->shape.rows * ring->shape.cols;
}

/* A slot holds the cells, any colours, and the expected answer. */
static size_t input_bytes_of(const struct ring *ring)
{
    return items_of(ring) * item_bytes(ring->of->problem, ring->of->type);
}

static char *slot_of(const struct ring *ring, size_t index)
{
    return ring->first_slot + index * ring->slot_bytes;
}

static struct frozen_input input_in(const struct ring *ring, const char *slot)
{
    const char *colours = slot + items_of(ring) * cell_bytes(ring->of->type);
    return (struct frozen_input){slot, (const uint8_t *)colours, ring->shape.rows,
                                 ring->shape.cols};
}

struct ring ring_for(const struct frozen_case *of, size_t memory_bytes)
{
    struct ring ring = {of, .shape = {.rows = of->rows, .cols = of->cols * of->count}};
    const size_t wanted = of->level == LEVEL_MEMORY ? memory_bytes
                          : of->level == LEVEL_L3   ? L3_INPUT_BYTES
                                                    : 1;
    ring.answer_bytes = of->kernels[ISA_generic]->answer_bytes(ring.shape.rows, ring.shape.cols);
    ring.slot_bytes = round_up(input_bytes_of(&ring) + ring.answer_bytes, PAGE);
    ring.slots = divide_up(wanted, input_bytes_of(&ring));
    return ring;
}

size_t ring_bytes(const struct ring *ring)
{
    return ring->slots * ring->slot_bytes + round_up(PAGE / 2 + ring->answer_bytes, PAGE);
}

/* A batch of games of Fishing goes side by side, a game to a column. */
static void place_input(const struct ring *ring, const struct input *input, char *slot)
{
    if (!input->colours) {
        memcpy(slot, input->grids->cells, input_bytes_of(ring));
        return;
    }
    uint8_t *colours = (uint8_t *)input_in(ring, slot).colours;
    for (size_t game = 0; game < input->count; game++) {
        for (size_t fish = 0; fish < input->grids[game].rows; fish++) {
            ((int32_t *)slot)[fish * input->count + game] = grid_at(&input->grids[game], fish, 0);
            colours[fish * input->count + game] = input->colours[game][fish];
        }
    }
}

/* As float_scores.h has it, a float that is not negative is scored by its bits. */
static int64_t lane_at(const struct ring *ring, const char *answer, size_t index)
{
    const size_t bytes = ring->of->kernels[ISA_generic]->lane_bytes;
    return bytes == sizeof(int16_t)   ? ((const int16_t *)answer)[index]
           : bytes == sizeof(int32_t) ? ((const int32_t *)answer)[index]
                                      : ((const int64_t *)answer)[index];
}

static size_t lane_count(const struct ring *ring)
{
    return ring->answer_bytes / ring->of->kernels[ISA_generic]->lane_bytes;
}

static enum ring_state check_reference(const struct ring *ring, const struct workload *workload,
                                       const struct input *input, const char *answer)
{
    int64_t *scores = calloc(input->count, sizeof *scores), best = 0;
    const bool solved = scores && call_once(workload, "reference", input, scores) == LODE_OK;
    for (size_t i = 0; i < lane_count(ring); i++)
        best = max_i64(best, lane_at(ring, answer, i));
    bool agree = solved;
    for (size_t i = 0; agree && i < input->count; i++)
        agree = scores[i] == (input->colours ? lane_at(ring, answer, i) : best);
    free(scores);
    return agree ? RING_READY : solved ? RING_WRONG : RING_NO_MEMORY;
}

enum ring_state ring_fill(struct ring *ring, char *memory, uint64_t seed)
{
    /* A load waits for a store at the same offset in another page, so the answer lies off the
     * cells. */
    ring->first_slot = memory, ring->answer = slot_of(ring, ring->slots) + PAGE / 2;
    struct workload workload = frozen_workload(ring->of);
    struct input input;
    struct error ignored;
    if (!input_allocate(&input, workload.problem, workload.type, workload.rows, workload.cols,
                        workload.count, &ignored))
        return RING_NO_MEMORY;
    enum ring_state state = RING_READY;
    for (size_t index = 0; index < ring->slots && state == RING_READY; index++) {
        workload.seed = seed + index;
        for (size_t i = 0; i < input.count; i++)
            workload_fill(&workload, i, 0, 0, &input.grids[i], input_colours(&input, i));
        char *slot = slot_of(ring, index), *expected = slot + input_bytes_of(ring);
        place_input(ring, &input, slot);
        const struct frozen_input placed = input_in(ring, slot);
        ring->of->kernels[ISA_generic]->solve(&placed, expected, expected);
        if (index == 0)
            state = check_reference(ring, &workload, &input, expected);
    }
    input_free(&input);
    return state;
}

bool ring_solve(struct ring *ring, enum isa isa, size_t count)
{
    const struct frozen_kernel *kernel = ring->of->kernels[isa];
    const size_t bytes = input_bytes_of(ring);
    const size_t colours = items_of(ring) * cell_bytes(ring->of->type);
    struct frozen_input input = ring->shape;
    for (size_t i = 0; i < count; i++) {
        const char *slot = slot_of(ring, ring->next);
        input.cells = slot, input.colours = (const uint8_t *)slot + colours;
        if (!kernel->solve(&input, ring->answer, slot + bytes))
            return false;
        ring->next = ring->next + 1 < ring->slots ? ring->next + 1 : 0;
    }
    return true;
}

void ring_describe_fault(const struct ring *ring, struct error *how)
{
    const char *expected = slot_of(ring, ring->next) + input_bytes_of(ring);
    const uint64_t bits = UINT64_MAX >> (64 - 8 * ring->of->kernels[ISA_generic]->lane_bytes);
    error_set(how, "the comparison of two equal answers failed");
    for (size_t i = lane_count(ring); i-- > 0;) {
        const int64_t found = lane_at(ring, ring->answer, i), wanted = lane_at(ring, expected, i);
        if (found != wanted)
            error_set(how, "score %zu of %zu has the bits %#llx, not %#llx", i, lane_count(ring),
                      (unsigned long long)((uint64_t)found & bits),
                      (unsigned long long)((uint64_t)wanted & bits));
    }
}
