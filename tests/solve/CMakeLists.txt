add_library(solve_tasks STATIC tasks.c)
target_include_directories(solve_tasks PRIVATE ..)
target_link_libraries(solve_tasks PUBLIC lode_solve lode_gen lode_check PRIVATE PkgConfig::CMOCKA)

lode_test(arguments test_arguments.c LINK lode_solve)
lode_test(memory test_memory.c LINK solve_tasks)
lode_test(progress test_progress.c LINK solve_tasks)
lode_test(large test_large.c LINK solve_tasks)
lode_test(threads test_threads.c LINK solve_tasks)
add_test(NAME threads/limited COMMAND test_threads limited)
set_tests_properties(threads/limited PROPERTIES
                     ENVIRONMENT "OMP_THREAD_LIMIT=2;OMP_WAIT_POLICY=passive")
set_tests_properties(threads threads/limited PROPERTIES LABELS threads)
set_tests_properties(memory progress large threads PROPERTIES ENVIRONMENT OMP_WAIT_POLICY=passive)
