# CPack: one tarball, and Debian packages. lode-mpi has its own, so that lode does not pull in MPI.

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_CONTACT "lode maintainers" CACHE STRING "Maintainer of the Debian packages")
set(CPACK_PACKAGE_FILE_NAME lode-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "") # `git archive` does that job

set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# `lode report` runs Python, and `lode grade` runs compilers in a sandbox.
set(CPACK_DEBIAN_LODE_PACKAGE_NAME lode)
set(CPACK_DEBIAN_LODE_DESCRIPTION
    "Solves and times Gold Mine, Fishing and Starry Field. Includes liblode.")
set(CPACK_DEBIAN_LODE_PACKAGE_RECOMMENDS "python3-matplotlib, gcc, g++, libarchive13, linux-perf, bubblewrap, clang, libomp-dev, libclang-rt-dev")
set(CPACK_DEBIAN_LODE_PACKAGE_SUGGESTS "lode-mpi, libhwloc-dev")

set(CPACK_DEBIAN_MPI_PACKAGE_NAME lode-mpi)
set(CPACK_DEBIAN_MPI_DESCRIPTION "Solves one input across MPI ranks.")
set(CPACK_DEBIAN_MPI_PACKAGE_RECOMMENDS "lode, mpi-default-bin")

include(CPack)
