add_library(lode_process INTERFACE)
