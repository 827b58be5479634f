add_executable(dump_input dump_input.c)
target_link_libraries(dump_input PRIVATE lode_solve_command)
set_target_properties(dump_input PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

lode_test(io_round_trip test_round_trip.c LINK lode_io)
lode_test(unicode test_unicode.c LINK lode_support)
lode_test(files test_files.c LINK lode_support)
