add_library(lode_kernels INTERFACE)
target_include_directories(lode_kernels INTERFACE . ${PROJECT_SOURCE_DIR}/src/include)

# lode_compile_as_kernel(TARGET ISA LANE_BITS): the flags of one way to compile a kernel. Only the
# last three ways define VECTOR_BITS, without which simd/lanes.h has no intrinsics.
function(lode_compile_as_kernel target isa bits)
  set(flags_scalar -fno-tree-vectorize -fno-tree-slp-vectorize)
  set(flags_generic "")
  set(flags_auto_avx2 -mavx2)
  set(flags_auto_avx512 -mavx512f -mavx512bw -mavx512dq -mavx512vl -mprefer-vector-width=512)
  set(flags_avx2 ${flags_auto_avx2} -DVECTOR_BITS=256)
  set(flags_avx2_short ${flags_avx2} -DSHORT_BANDS=1)
  set(flags_avx512 ${flags_auto_avx512} -DVECTOR_BITS=512)
  if(LODE_EMULATE_AVX512)
    set(flags_auto_avx512 "")
    set(flags_avx512 -DVECTOR_BITS=512 -DLODE_EMULATED -Wno-psabi)
  endif()
  target_compile_definitions(${target} PRIVATE ISA=${isa} LANE_BITS=${bits})
  # Aligned code runs at the same speed wherever the linker puts it.
  target_compile_options(${target} PRIVATE ${flags_${isa}} -falign-functions=64 -falign-loops=32)
endfunction()

# lode_kernel_objects(ISA LANE_BITS SOURCES...): one copy of these files. LANE_BITS may be `any`.
function(lode_kernel_objects isa bits)
  set(target lode_kernels_${isa}_${bits})
  add_library(${target} OBJECT ${ARGN})
  target_link_libraries(${target} PRIVATE lode_kernels)
  lode_compile_as_kernel(${target} ${isa} ${bits})
  if(NOT LODE_SANITIZE AND NOT LODE_EMULATE_AVX512)
    target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3>)
  endif()
  set_property(GLOBAL APPEND PROPERTY LODE_LIBRARY_OBJECTS ${target})
endfunction()

set(plain_files gold/rolling.c fishing/serial.c)
set(pruned_files starry/pruned.c starry/survey.c)
set(lane_files gold/down.c gold/right.c gold/pipeline.c ${pruned_files})
set(plain_starry_files starry/plain.c starry/survey.c starry/climb.c)

lode_kernel_objects(generic any ${plain_files} gold/reference.c gold/trace.c fishing/reference.c
                    fishing/summary.c fishing/trace.c starry/reference.c starry/kernels.c
                    starry/sift.c starry/trace.c)
lode_kernel_objects(generic 16 starry/plain.c starry/survey.c)
lode_kernel_objects(scalar any ${plain_files})
foreach(bits 32 64)
  lode_kernel_objects(scalar ${bits} ${pruned_files} starry/climb.c)
  lode_kernel_objects(generic ${bits} ${plain_starry_files})
endforeach()

if(LODE_X86_KERNELS)
  foreach(isa avx2 avx512)
    lode_kernel_objects(auto_${isa} any ${plain_files})
    lode_kernel_objects(auto_${isa} 16 starry/plain.c starry/survey.c)
    lode_kernel_objects(auto_${isa} 32 ${plain_starry_files})
    lode_kernel_objects(auto_${isa} 64 ${plain_starry_files})
    lode_kernel_objects(${isa} 8 gold/vector.c gold/bytes.c fishing/vector.c fishing/runs.c)
    lode_kernel_objects(${isa} 16 ${lane_files})
    lode_kernel_objects(${isa} 32 ${lane_files} starry/climb.c fishing/games.c fishing/catches.c)
    lode_kernel_objects(${isa} 64 ${lane_files} starry/climb.c fishing/indices.c)
  endforeach()
  foreach(bits 16 32 64)
    lode_kernel_objects(avx2_short ${bits} gold/pipeline.c)
  endforeach()
endif()

# The teaching rungs. Only the first three run on every CPU.
target_sources(lode_kernels_generic_any PRIVATE ladder/table.c ladder/rolling.c ladder/autovec.c)
if(LODE_X86_KERNELS)
  target_sources(lode_kernels_auto_avx2_any PRIVATE ladder/intrinsics.c ladder/narrow.c
                 ladder/tiles.c ladder/threads.c)
  target_link_libraries(lode_kernels_auto_avx2_any PRIVATE OpenMP::OpenMP_C)
endif()
