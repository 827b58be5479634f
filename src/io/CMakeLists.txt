add_library(lode_io INTERFACE)
