lode_layer(lode_command command.c PUBLIC lode_common)

add_executable(lode_program main.c bench.c check.c compare.c gen.c grade.c info.c report.c solve.c
                            worker.c)
set_target_properties(lode_program PROPERTIES OUTPUT_NAME lode)
target_link_libraries(lode_program PRIVATE lode_command lode_io lode_gen lode_check lode_measure
                      lode_compare lode_grade lode_process PkgConfig::JANSSON)
