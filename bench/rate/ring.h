/*
 * One copy's inputs for one case, which it solves one after another for as long as it is timed.
 * Each has cells of its own, so that a hypervisor cannot merge their pages, and lies beside its
 * expected answer.
 */
#ifndef RATE_RING_H
#define RATE_RING_H

#include "cases.h"

struct ring {
    const struct frozen_case *of;
    struct frozen_input shape;
    size_t slots, slot_bytes, answer_bytes;
    size_t next;
    char *first_slot, *answer;
};

/* A ring without memory. `memory_bytes` is the least that a case of LEVEL_MEMORY takes. */
struct ring ring_for(const struct frozen_case *of, size_t memory_bytes);

/* A whole number of pages. */
size_t ring_bytes(const struct ring *ring);

enum ring_state { RING_READY, RING_NO_MEMORY, RING_WRONG };

/*
 * Makes the inputs in `memory`. The scalar kernel gives their answers, once it has agreed with the
 * reference on the first.
 */
enum ring_state ring_fill(struct ring *ring, char *memory, uint64_t seed);

/* Solves the next inputs. False at the first wrong answer, which stays in the ring. */
bool ring_solve(struct ring *ring, enum isa isa, size_t count);

/* After that, says which score differed, and how. */
void ring_describe_fault(const struct ring *ring, struct error *how);

#endif
