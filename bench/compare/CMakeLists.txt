add_library(lode_compare INTERFACE)
