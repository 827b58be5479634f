lode_test(verdict verdict.c LINK lode_compare)
