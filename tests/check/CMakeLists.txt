lode_test(check test_check.c LINK lode_check)

# `lode check`, linked so that the library's answers pass through faulty_lode.c.
add_executable(faulty_lode faulty_lode.c ${PROJECT_SOURCE_DIR}/bench/cli/check.c)
target_link_libraries(faulty_lode PRIVATE lode_command lode_check lode_io)
set_target_properties(faulty_lode PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
foreach(function gold gold_path gold_final gold_batch fishing starry)
  target_link_options(faulty_lode PRIVATE "LINKER:--wrap=lode_${function}")
endforeach()
