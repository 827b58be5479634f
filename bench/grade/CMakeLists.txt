lode_layer(lode_rubric assignment.c rubric.c PUBLIC lode_model)

# The harness is embedded as one C file, so that an installed lode needs nothing beside it.
set(harness_text "")
foreach(part harness.h serve.c literal.c submission_main.c)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS harness/${part})
  file(READ harness/${part} text)
  string(REPLACE "#include \"harness.h\"" "" text "${text}")
  string(APPEND harness_text "${text}")
endforeach()
string(HEX "${harness_text}" harness_bytes)
string(REGEX REPLACE "(..)" "0x\\1," harness_bytes "${harness_bytes}")
file(CONFIGURE OUTPUT harness_source.c
     CONTENT "const char harness_source[] = {@harness_bytes@ 0};\n" @ONLY)

# Never linked. It is built so that the project's warnings and lint cover it.
add_library(lode_submission_main OBJECT harness/submission_main.c)
target_link_libraries(lode_submission_main PRIVATE OpenMP::OpenMP_C)

lode_layer(lode_grade
  arena.c build.c child.c class.c class_sheet.c diagnosis.c evidence.c failure.c feedback.c files.c
  grade.c grader.c gradescope.c judge.c ladder.c mounts.c record.c sandbox.c syscall_filter.c
  test_input.c timing.c word_list.c harness/literal.c harness/serve.c
  ${CMAKE_CURRENT_BINARY_DIR}/harness_source.c
  PUBLIC lode_rubric lode_check lode_platform lode_record
  PRIVATE OpenMP::OpenMP_C m)
