/* Runs vocabulary.c for each instruction set that this CPU has. */
#include "cpu.h"
#include "unit.h"

#define DEFINE_TEST(isa, ...)                                                                      \
    void test_vocabulary_##isa##_8(void), test_vocabulary_##isa##_16(void),                        \
        test_vocabulary_##isa##_32(void), test_vocabulary_##isa##_64(void);                        \
    TEST(isa)                                                                                      \
    {                                                                                              \
        if (!isa_runs_here(ISA_##isa))                                                             \
            skip();                                                                                \
        test_vocabulary_##isa##_8();                                                               \
        test_vocabulary_##isa##_16();                                                              \
        test_vocabulary_##isa##_32();                                                              \
        test_vocabulary_##isa##_64();                                                              \
    }
FOR_EACH_VECTOR_ISA(DEFINE_TEST)

#define LIST_TEST(isa, ...) cmocka_unit_test(isa),

int main(void)
{
    const struct CMUnitTest tests[] = {FOR_EACH_VECTOR_ISA(LIST_TEST)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
