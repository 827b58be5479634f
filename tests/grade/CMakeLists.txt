lode_test(rubric test_rubric.c LINK lode_rubric)
lode_test(marks test_marks.c LINK lode_grade)

# Never linked. The starters are built so that the project's warnings and lint cover them.
set(starters fishing.c gold.c gold_down.c starry.c)
list(TRANSFORM starters PREPEND ${PROJECT_SOURCE_DIR}/examples/starters/)
add_library(lode_starters OBJECT ${starters})
target_compile_options(lode_starters PRIVATE -Wno-missing-prototypes)
