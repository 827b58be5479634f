add_library(lode_shim INTERFACE)
