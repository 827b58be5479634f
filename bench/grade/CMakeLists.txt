lode_layer(lode_rubric groups.c rubric.c PUBLIC lode_common)
add_library(lode_grade INTERFACE)
