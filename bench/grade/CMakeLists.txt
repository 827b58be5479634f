add_library(lode_grade INTERFACE)
