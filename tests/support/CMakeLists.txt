lode_test(printable test_printable.c LINK lode_support)
lode_test(process test_process.c LINK lode_support)

# Prints the statistics of given samples, for test_stats.py to hold against SciPy.
add_executable(stats_probe stats_probe.c)
target_link_libraries(stats_probe PRIVATE lode_support)
set_target_properties(stats_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
