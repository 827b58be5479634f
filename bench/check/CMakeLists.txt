add_library(lode_check INTERFACE)
