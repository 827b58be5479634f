add_library(lode_stats INTERFACE)
