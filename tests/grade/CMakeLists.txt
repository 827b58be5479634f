lode_test(rubric test_rubric.c LINK lode_rubric)
