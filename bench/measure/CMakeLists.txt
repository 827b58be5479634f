# The commit is looked up at every build; the header is touched only when it changes.
add_custom_target(lode_commit
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
          -DHEADER=${CMAKE_CURRENT_BINARY_DIR}/commit.h -P ${CMAKE_CURRENT_SOURCE_DIR}/commit.cmake
  BYPRODUCTS commit.h VERBATIM)

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(STRIP "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${build_type}}" flags)
file(CONFIGURE OUTPUT build_facts.h CONTENT [[
#define BUILD_COMPILER "@CMAKE_C_COMPILER_ID@ @CMAKE_C_COMPILER_VERSION@"
#define BUILD_TYPE "@CMAKE_BUILD_TYPE@"
#define BUILD_FLAGS "@flags@"
#define BUILD_SANITIZERS "@LODE_SANITIZE@"
]] @ONLY ESCAPE_QUOTES)

# Result files, which lode grade and lode-mpi write too.
lode_layer(lode_results machine.c results.c row.c watch.c
           PUBLIC lode_common lode_gen PkgConfig::JANSSON PRIVATE lode_stats m ${CMAKE_DL_LIBS})
target_include_directories(lode_results PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(lode_results lode_commit)

lode_layer(lode_measure contender.c contest.c crew.c export.c fill.c gbench_flags.c heat.c interrupt.c plan.c read_roof.c roofs.c session.c
                        suites.c table.c targets.c
           PUBLIC lode_results PRIVATE lode_check lode_io lode_shim m)

# The loops that find the roofs: one source, built once per instruction set. A debug build
# optimises them too, as a slow roof would flatter every kernel.
function(lode_probes set vector_bytes)
  add_library(lode_probes_${set} OBJECT probes.c)
  target_compile_definitions(lode_probes_${set} PRIVATE PROBES=probes_${set} PROBES_NAME="${set}"
                             VECTOR_BYTES=${vector_bytes})
  target_compile_options(lode_probes_${set} PRIVATE -falign-loops=64 ${ARGN})
  if(NOT LODE_SANITIZE)
    target_compile_options(lode_probes_${set} PRIVATE -O3)
  endif()
  target_sources(lode_measure PRIVATE $<TARGET_OBJECTS:lode_probes_${set}>)
endfunction()

lode_probes(generic 16)
if(LODE_X86_KERNELS)
  lode_probes(avx2 32 -mavx2)
  lode_probes(avx512 64 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512)
endif()
