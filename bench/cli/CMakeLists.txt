lode_layer(lode_command command.c options.c reading.c workload_options.c PUBLIC lode_io)

# What `lode solve` and `lode-mpi solve` share.
lode_layer(lode_solve_command solve_request.c solve_result.c PUBLIC lode_command lode_io)

lode_layer(lode_bench_command bench.c bench_request.c PUBLIC lode_command lode_measure
           PRIVATE lode_gen lode_io)

add_executable(lode_program main.c check.c compare.c gen.c grade.c history.c info.c report.c
                            solve.c worker.c manual.c manual_bash.c manual_man.c metric_options.c)
set_target_properties(lode_program PROPERTIES OUTPUT_NAME lode)
target_link_libraries(lode_program PRIVATE lode_solve_command lode_bench_command lode_gen lode_check
                      lode_compare lode_history lode_grade PkgConfig::JANSSON)

# Where `lode report` finds its scripts: from the installed program, or else in the source tree.
include(GNUInstallDirs)
file(RELATIVE_PATH report_from_program ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_DATADIR}/lode/lode_report)
set_property(SOURCE report.c PROPERTY COMPILE_DEFINITIONS
             REPORT_FROM_PROGRAM="${report_from_program}"
             REPORT_IN_SOURCE="${PROJECT_SOURCE_DIR}/bench/report/lode_report")
