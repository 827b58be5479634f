lode_test(counters test_counters.c LINK lode_measure)
lode_test(microarchitecture test_microarchitecture.c LINK lode_record)
lode_test(read_roof test_read_roof.c LINK lode_measure)
lode_test(suites test_suites.c LINK lode_measure lode_model)

# `lode bench` on a library that can be made to answer wrongly, for tests/cli/test_bench.py.
add_executable(faulty_bench faulty_bench.c)
target_link_libraries(faulty_bench PRIVATE lode_bench_command)
target_include_directories(faulty_bench PRIVATE ${PROJECT_SOURCE_DIR}/bench/cli)
target_link_options(faulty_bench PRIVATE LINKER:--wrap=lode_gold LINKER:--wrap=lode_gold_path
                    LINKER:--wrap=counters_open LINKER:--wrap=ring_solve
                    LINKER:--wrap=core_clock_hertz)
set_target_properties(faulty_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
