lode_test(verdict verdict.c LINK lode_compare)

# Programs of other projects, which use Google Benchmark without lode's shim.
find_package(benchmark REQUIRED)
foreach(suite scripted_suite foreign_suite profiled_suite)
  add_executable(${suite} ${suite}.cc)
  target_link_libraries(${suite} PRIVATE benchmark::benchmark)
  target_compile_options(${suite} PRIVATE -falign-functions=64)
  set_target_properties(${suite} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endforeach()
