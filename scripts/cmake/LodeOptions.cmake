# Build options, the dependencies of liblode, and the settings that every target shares.

find_package(PkgConfig REQUIRED)

option(LODE_WERROR "Treat warnings as errors" OFF)
option(LODE_EMULATE_AVX512 "Build the AVX-512 kernels in plain C, to check them on any CPU" OFF)
set(LODE_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  option(LODE_X86_KERNELS "Build the AVX2 and AVX-512 kernels" ON)
else()
  set(LODE_X86_KERNELS OFF)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

  pkg_check_modules(CMOCKA QUIET cmocka)
  option(LODE_TESTS "Build the tests (the default where cmocka is found)" ${CMOCKA_FOUND})

  include(GNUInstallDirs)
  set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME lode)
  # Libraries from a conda prefix or a module are then found without LD_LIBRARY_PATH.
  set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

find_package(Threads REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS C)
pkg_check_modules(HWLOC REQUIRED IMPORTED_TARGET hwloc>=2.4)

add_compile_definitions(_GNU_SOURCE LODE_X86_KERNELS=$<BOOL:${LODE_X86_KERNELS}>)
add_compile_options(-Wall -Wextra -Wshadow -Wformat=2 -Wvla
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(LODE_WERROR)
  add_compile_options(-Werror)
endif()
if(LODE_EMULATE_AVX512)
  add_compile_definitions(LODE_EMULATE_AVX512)
endif()
if(LODE_SANITIZE)
  add_compile_definitions(LODE_SANITIZED)
  add_compile_options(-fsanitize=${LODE_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -O1 -g)
  add_link_options(-fsanitize=${LODE_SANITIZE})
endif()

# lode_layer(NAME [SOURCES...] [PUBLIC deps...] [PRIVATE deps...])
# One layer of the programs, made of its folder's C files unless some are named. Its headers are
# visible only to targets that link it.
function(lode_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "PUBLIC;PRIVATE")
  set(sources ${layer_UNPARSED_ARGUMENTS})
  if(NOT sources)
    file(GLOB_RECURSE sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.c)
  endif()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${layer_PUBLIC} PRIVATE ${layer_PRIVATE})
endfunction()
