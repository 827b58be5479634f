lode_layer(lode_command command.c options.c reading.c workload_options.c PUBLIC lode_io)

# What `lode solve` and `lode-mpi solve` share.
lode_layer(lode_solve_command solve_request.c solve_result.c PUBLIC lode_command lode_io)

lode_layer(lode_bench_command bench.c bench_request.c PUBLIC lode_command lode_rate
           PRIVATE lode_gen lode_io)

add_executable(lode_program main.c check.c compare.c gen.c grade.c history.c info.c report.c
                            solve.c worker.c manual.c manual_bash.c manual_man.c metric_options.c)
set_target_properties(lode_program PROPERTIES OUTPUT_NAME lode)
target_link_libraries(lode_program PRIVATE lode_solve_command lode_bench_command lode_gen lode_check
                      lode_compare lode_history lode_grade lode_report PkgConfig::JANSSON)
