option(LODE_MPI "Build lode-mpi if MPI is found" ON)
if(LODE_MPI)
  find_package(MPI QUIET COMPONENTS C)
endif()
if(NOT LODE_MPI OR NOT MPI_C_FOUND)
  message(STATUS "lode-mpi is left out (it needs LODE_MPI=ON and MPI, such as libopenmpi-dev)")
  return()
endif()

lode_layer(lode_mpi bench.c chunks.c halo.c mpi_commands.c rank_call.c ranks.c scaling.c share.c
                    solve.c timing.c trace.c
           PUBLIC lode_solve_command MPI::MPI_C
           PRIVATE lode_record OpenMP::OpenMP_C m)

add_executable(lode_mpi_program main.c)
set_target_properties(lode_mpi_program PROPERTIES OUTPUT_NAME lode-mpi)
target_link_libraries(lode_mpi_program PRIVATE lode_mpi)
install(TARGETS lode_mpi_program COMPONENT mpi)
