lode_test(printable test_printable.c LINK lode_common)
