lode_test(rubric test_rubric.c LINK lode_rubric)
lode_test(marks test_marks.c LINK lode_grade)
