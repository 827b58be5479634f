/* The frozen kernels, on every instruction set that runs here. */
#include "ring.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE_BYTES = 4096, MARGIN_BYTES = 64 };

/* Filling it holds the scalar kernel's score to the reference's. Its first slot is for free(). */
static struct ring filled(const struct frozen_case *of, uint64_t seed)
{
    struct ring ring = ring_for(of, 1);
    ring.slots = 2;
    assert_int_equal(ring_fill(&ring, aligned_alloc(PAGE_BYTES, ring_bytes(&ring)), seed),
                     RING_READY);
    return ring;
}

static char *first_expected(const struct ring *ring)
{
    const struct workload workload = frozen_workload(ring->of);
    return ring->first_slot + (size_t)workload_bytes(&workload);
}

TEST(every_instruction_set_gives_the_same_answer)
{
    for (const struct frozen_case *of = frozen_cases; of < frozen_cases + FROZEN_CASES; of++) {
        for (uint64_t seed = 0; seed < 3; seed++) {
            struct ring ring = filled(of, 1000 * seed);
            assert_memory_not_equal(first_expected(&ring), first_expected(&ring) + ring.slot_bytes,
                                    ring.answer_bytes);
            for (enum isa isa = ISA_generic; isa <= isa_widest(); isa++) {
                memset(ring.answer, 0x55, ring.answer_bytes);
                assert_true(ring_solve(&ring, isa, 4));
                assert_memory_equal(ring.answer, first_expected(&ring) + ring.slot_bytes,
                                    ring.answer_bytes);
            }
            free(ring.first_slot);
        }
    }
}

TEST(a_flipped_bit_is_found_anywhere_in_an_answer)
{
    for (const struct frozen_case *of = frozen_cases; of < frozen_cases + FROZEN_CASES; of++) {
        struct ring ring = filled(of, 1);
        const size_t bytes[] = {0, 77, 100, ring.answer_bytes / 2, ring.answer_bytes - 1};
        for (size_t i = 0; i < sizeof bytes / sizeof *bytes; i++) {
            first_expected(&ring)[bytes[i]] ^= 4;
            for (enum isa isa = ISA_generic; isa <= isa_widest(); isa++)
                assert_false(ring_solve(&ring, isa, 1));
            first_expected(&ring)[bytes[i]] ^= 4;
        }
        free(ring.first_slot);
    }
}

TEST(a_whole_line_of_gold_mine_is_the_references)
{
    struct ring ring = filled(&frozen_cases[3], 5);
    const size_t cols = ring.shape.cols;
    const lode_grid grid = {ring.first_slot, LODE_F32, ring.shape.rows, cols, cols};
    double *line = calloc(cols, sizeof *line);
    lode_solver *solver = lode_solver_new();
    lode_set_kernel(solver, "reference");
    lode_set_sweep(solver, LODE_SWEEP_DOWN);
    assert_int_equal(lode_gold_float_final(solver, &grid, line), LODE_OK);
    for (size_t i = 0; i < cols; i++)
        assert_true(((float *)(first_expected(&ring) + MARGIN_BYTES))[i] == line[i]);
    lode_solver_free(solver);
    free(line);
    free(ring.first_slot);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_the_same_answer),
        cmocka_unit_test(a_flipped_bit_is_found_anywhere_in_an_answer),
        cmocka_unit_test(a_whole_line_of_gold_mine_is_the_references),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
