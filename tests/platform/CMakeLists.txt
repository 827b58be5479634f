lode_test(affinity test_affinity.c LINK lode_platform)
lode_test(placement test_placement.c LINK lode_platform)
lode_test(resources test_resources.c LINK lode_platform)
target_compile_definitions(test_resources PRIVATE SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/trees")
