lode_test(affinity test_affinity.c LINK lode_platform)
lode_test(placement test_placement.c LINK lode_platform)
lode_test(resources test_resources.c LINK lode_platform)
target_compile_definitions(test_resources PRIVATE SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/trees")

# For tests/cli/test_cpus.py, which runs it on emulated CPUs.
add_executable(submission_flags submission_flags.c)
target_link_libraries(submission_flags PRIVATE lode_platform)
set_target_properties(submission_flags PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
