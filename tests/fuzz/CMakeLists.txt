# libFuzzer targets, which scripts/fuzz.sh builds and runs. They need clang.
if(NOT CMAKE_C_COMPILER_ID STREQUAL "Clang" OR NOT LODE_SANITIZE MATCHES "address")
  # Other builds only compile them, which also tells clang-tidy their flags.
  add_library(fuzz_sources OBJECT fuzz_npy.c fuzz_pgm.c fuzz_results.c fuzz_rubric.c fuzz_text.c
                                  reader.c)
  target_link_libraries(fuzz_sources PRIVATE lode_io lode_record lode_rubric)
  return()
endif()

# lode_fuzzed_layer(LAYER): LAYER_fuzzed, the same sources with coverage counters in them.
function(lode_fuzzed_layer layer)
  get_target_property(folder ${layer} SOURCE_DIR)
  get_target_property(sources ${layer} SOURCES)
  get_target_property(libraries ${layer} LINK_LIBRARIES)
  list(TRANSFORM sources PREPEND ${folder}/)
  add_library(${layer}_fuzzed STATIC EXCLUDE_FROM_ALL ${sources})
  target_include_directories(${layer}_fuzzed PUBLIC $<TARGET_PROPERTY:${layer},INCLUDE_DIRECTORIES>)
  target_link_libraries(${layer}_fuzzed PUBLIC ${libraries})
  target_compile_options(${layer}_fuzzed PRIVATE -fsanitize=fuzzer-no-link)
  target_compile_definitions(${layer}_fuzzed PUBLIC FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
endfunction()

function(lode_fuzzer name layer)
  add_executable(fuzz_${name} EXCLUDE_FROM_ALL fuzz_${name}.c ${ARGN})
  target_link_libraries(fuzz_${name} PRIVATE ${layer}_fuzzed)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  set_target_properties(fuzz_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
endfunction()

lode_fuzzed_layer(lode_io)
lode_fuzzed_layer(lode_rubric)
lode_fuzzer(text lode_io reader.c)
lode_fuzzer(npy lode_io reader.c)
lode_fuzzer(pgm lode_io reader.c)
lode_fuzzer(rubric lode_rubric)
lode_fuzzed_layer(lode_record)
add_dependencies(lode_record_fuzzed lode_commit)
lode_fuzzer(results lode_record)
