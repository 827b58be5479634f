add_library(lode_measure INTERFACE)
