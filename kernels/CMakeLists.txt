add_library(lode_kernels INTERFACE)
target_include_directories(lode_kernels INTERFACE .)

# The rows of isa.h, as the list LODE_VECTOR_ISAS and as LODE_BITS_<isa> and LODE_FLAGS_<isa>.
set(row_pattern "ROW\\(([a-z0-9_]+), ([0-9]+),[^\"]*\"([^\"]*)\"")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS isa.h)
file(READ isa.h table)
string(REGEX MATCHALL "${row_pattern}" rows "${table}")
set(LODE_VECTOR_ISAS "" CACHE INTERNAL "")
foreach(row IN LISTS rows)
  if(LODE_X86_KERNELS AND row MATCHES "${row_pattern}")
    set(LODE_VECTOR_ISAS ${LODE_VECTOR_ISAS} ${CMAKE_MATCH_1} CACHE INTERNAL "")
    set(LODE_BITS_${CMAKE_MATCH_1} ${CMAKE_MATCH_2} CACHE INTERNAL "")
    string(REPLACE " " ";" flags "${CMAKE_MATCH_3}")
    set(LODE_FLAGS_${CMAKE_MATCH_1} ${flags} CACHE INTERNAL "")
  endif()
endforeach()

# lode_compile_as_kernel(TARGET WAY LANE_BITS): the flags of one way to compile a kernel.
#   scalar, generic    plain C for any CPU, with the vectoriser off and on
#   auto_<isa>         plain C that the compiler may vectorise with that instruction set
#   <isa>              the vocabulary of simd/<isa>.h
#   <isa>_short        likewise, with the short bands of gold/right/pipeline.c
# LANE_BITS may be a pair such as 8_16, whose first number is then CELL_BITS, or float_32.
function(lode_compile_as_kernel target way bits)
  string(REGEX REPLACE "^auto_|_short$" "" isa ${way})
  set(flags ${LODE_FLAGS_${isa}})
  set(vocabulary ${isa})
  if(LODE_EMULATE_AVX512 AND isa STREQUAL avx512)
    set(flags -Wno-psabi)
    set(vocabulary portable)
  endif()
  if(way STREQUAL scalar)
    set(flags -fno-tree-vectorize -fno-tree-slp-vectorize)
  elseif(NOT way MATCHES "^(generic$|auto_)")
    target_compile_definitions(${target} PRIVATE VECTOR_BITS=${LODE_BITS_${isa}}
                               VOCABULARY="${vocabulary}.h"
                               $<$<STREQUAL:${vocabulary},portable>:LODE_EMULATED>
                               $<$<STREQUAL:${way},${isa}_short>:SHORT_BANDS=1>)
  endif()
  if(bits MATCHES "float_(.+)")
    set(bits ${CMAKE_MATCH_1})
    target_compile_definitions(${target} PRIVATE FLOAT_CELLS=1 CELL_BITS=${bits})
  elseif(bits MATCHES "(.+)_(.+)")
    target_compile_definitions(${target} PRIVATE CELL_BITS=${CMAKE_MATCH_1})
    set(bits ${CMAKE_MATCH_2})
  endif()
  target_compile_definitions(${target} PRIVATE ISA=${way} LANE_BITS=${bits})
  # Aligned code runs at the same speed wherever the linker puts it.
  target_compile_options(${target} PRIVATE ${flags} -falign-functions=64 -falign-loops=32)
endfunction()

# lode_kernel_objects(WAY LANE_BITS SOURCES...): a copy of these files for each of a list of lane
# widths, or one for `any`.
function(lode_kernel_objects way widths)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  foreach(bits IN LISTS widths)
    set(target lode_${folder}_${way}_${bits})
    if(NOT TARGET ${target})
      add_library(${target} OBJECT)
      target_link_libraries(${target} PRIVATE lode_kernels)
      lode_compile_as_kernel(${target} ${way} ${bits})
      if(NOT LODE_SANITIZE AND NOT LODE_EMULATE_AVX512)
        target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3>)
      endif()
      set_property(GLOBAL APPEND PROPERTY LODE_LIBRARY_OBJECTS ${target})
    endif()
    target_sources(${target} PRIVATE ${ARGN})
  endforeach()
endfunction()

file(GLOB listings CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(listing IN LISTS listings)
  cmake_path(GET listing PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
