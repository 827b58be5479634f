cmake_minimum_required(VERSION 3.21)
project(lode VERSION 1.2.0 LANGUAGES C
        DESCRIPTION "Exact SIMD solvers and benchmarks for three dynamic programs")

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/scripts/cmake)
include(LodeOptions)

# liblode
add_subdirectory(kernels)
add_subdirectory(src/platform)
add_subdirectory(src/solve)
include(LodeLibrary)

if(SKBUILD)
  add_subdirectory(src/python)
elseif(PROJECT_IS_TOP_LEVEL)
  enable_language(CXX)
  pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
  pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
  pkg_check_modules(SECCOMP REQUIRED IMPORTED_TARGET libseccomp)
  pkg_check_modules(LIBARCHIVE REQUIRED libarchive>=3.4)
  foreach(layer src/support src/gen src/model src/io bench/shim bench/record bench/check
                bench/measure bench/rate bench/report bench/compare bench/history bench/grade bench/cli bench/mpi)
    add_subdirectory(${layer})
  endforeach()
  include(LodeInstall)
  include(LodePackage)
  if(LODE_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(src/python)
  endif()
endif()
