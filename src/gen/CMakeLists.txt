add_library(lode_gen INTERFACE)
