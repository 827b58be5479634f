# Prints the statistics of given samples, for test_stats.py to hold against SciPy.
add_executable(stats_probe probe.c)
target_link_libraries(stats_probe PRIVATE lode_stats)
set_target_properties(stats_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
