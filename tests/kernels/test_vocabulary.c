/* Runs vocabulary.c for each instruction set that this CPU has. */
#include "cpu.h"
#include "unit.h"

void test_vocabulary_avx2_8(void), test_vocabulary_avx2_16(void), test_vocabulary_avx2_32(void),
    test_vocabulary_avx2_64(void), test_vocabulary_avx512_8(void), test_vocabulary_avx512_16(void),
    test_vocabulary_avx512_32(void), test_vocabulary_avx512_64(void);

TEST(avx2)
{
    if (!(cpu_features() & CPU_AVX2))
        skip();
    test_vocabulary_avx2_8();
    test_vocabulary_avx2_16();
    test_vocabulary_avx2_32();
    test_vocabulary_avx2_64();
}

TEST(avx512)
{
    if (!(cpu_features() & CPU_AVX512))
        skip();
    test_vocabulary_avx512_8();
    test_vocabulary_avx512_16();
    test_vocabulary_avx512_32();
    test_vocabulary_avx512_64();
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(avx2), cmocka_unit_test(avx512)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
