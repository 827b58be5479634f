if(NOT TARGET lode_mpi)
  return()
endif()

lode_test(mpi_share share_test.c LINK lode_mpi)

add_executable(mpi_session session.c)
target_link_libraries(mpi_session PRIVATE lode_mpi)
target_link_options(mpi_session PRIVATE LINKER:--wrap=gold_resume,--wrap=fishing_summarise)
set_target_properties(mpi_session PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

# The launcher that belongs to the library that was linked.
file(WRITE ${PROJECT_BINARY_DIR}/tests/mpi_launcher.txt "${MPIEXEC_EXECUTABLE}")
