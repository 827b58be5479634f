lode_layer(lode_rubric assignment.c rubric.c PUBLIC lode_model)

# The harness is embedded as one C file, so that an installed lode needs nothing beside it.
set(harness_text "")
foreach(part harness.h heap.c sampler.c serve.c literal.c submission_main.c)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS harness/${part})
  file(READ harness/${part} text)
  string(REPLACE "#include \"harness.h\"" "" text "${text}")
  string(APPEND harness_text "${text}")
endforeach()
string(HEX "${harness_text}" harness_bytes)
string(REGEX REPLACE "(..)" "0x\\1," harness_bytes "${harness_bytes}")
file(CONFIGURE OUTPUT harness_source.c
     CONTENT "const char harness_source[] = {@harness_bytes@ 0};\n" @ONLY)

# So are the files that a student could copy: the starters, the example's solutions and the kernels.
set(patterns kernels/*/*.[ch] kernels/*/*/*.[ch] examples/starters/*.c examples/cylinder/*.c)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB published RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${patterns})
list(FILTER published EXCLUDE REGEX "^kernels/simd/")
set(published_lines "")
foreach(path IN LISTS published)
  string(APPEND published_lines "    FILE(\"${path}\")\n")
endforeach()
configure_file(class/published_files.c.in published_files.c @ONLY)
list(TRANSFORM published PREPEND ${PROJECT_SOURCE_DIR}/)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/published_files.c PROPERTIES
                            OBJECT_DEPENDS "${published}" COMPILE_OPTIONS -fno-lto)

# Never linked. It is built so that the project's warnings and lint cover it.
add_library(lode_submission_main OBJECT harness/submission_main.c)
target_link_libraries(lode_submission_main PRIVATE OpenMP::OpenMP_C)

file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources assignment.c rubric.c harness/submission_main.c)
lode_layer(lode_grade ${sources} ${CMAKE_CURRENT_BINARY_DIR}/harness_source.c
  ${CMAKE_CURRENT_BINARY_DIR}/published_files.c
  PUBLIC lode_rubric lode_check lode_platform lode_record
  PRIVATE lode_io lode_measure PkgConfig::SECCOMP OpenMP::OpenMP_C m ${CMAKE_DL_LIBS})
target_include_directories(lode_grade PRIVATE ${LIBARCHIVE_INCLUDE_DIRS}) # class/unpack.c loads it
