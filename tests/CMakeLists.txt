pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

# lode_test(NAME SOURCES... LINK deps...): one cmocka program.
function(lode_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "LINK")
  add_executable(test_${name} ${test_UNPARSED_ARGUMENTS})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test_${name} PRIVATE ${test_LINK} PkgConfig::CMOCKA)
  set_target_properties(test_${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

file(GLOB folders CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(listing IN LISTS folders)
  get_filename_component(folder ${listing} DIRECTORY)
  add_subdirectory(${folder})
endforeach()

# Each Python file is one CTest test. Debian's Python has the modules; the one on PATH may not.
find_program(LODE_PYTHON python3 HINTS /usr/bin REQUIRED)
file(GLOB scripts CONFIGURE_DEPENDS */test_*.py)
foreach(script IN LISTS scripts)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_SOURCE_DIR} ${script})
  add_test(NAME ${name} COMMAND ${LODE_PYTHON} -B -m pytest -q -p no:cacheprovider ${script})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
                       "LODE_BUILD=${PROJECT_BINARY_DIR};LODE_SANITIZE=${LODE_SANITIZE}")
endforeach()

# It compares the speeds of two CPUs, so no other test may take one of them.
set_tests_properties(rate/test_rate.py PROPERTIES RUN_SERIAL ON)

# Python is not built with AddressSanitizer, whose runtime must be the first library that is loaded.
if(LODE_SANITIZE MATCHES address)
  if(CMAKE_C_COMPILER_ID STREQUAL GNU)
    set(runtime libasan.so)
  else()
    set(runtime libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so)
  endif()
  execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=${runtime} OUTPUT_VARIABLE runtime
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  set_property(TEST python/test_answers.py python/test_process.py APPEND PROPERTY ENVIRONMENT
               LD_PRELOAD=${runtime} ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1)
endif()
