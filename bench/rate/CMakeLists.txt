lode_layer(lode_rate PUBLIC lode_measure PRIVATE lode_gen)

# The frozen kernels are no part of liblode. They are optimised alike in every type of build.
function(lode_frozen way bits)
  set(target lode_frozen_${way}_${bits})
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/kernels/frozen/)
  add_library(${target} OBJECT ${ARGN})
  target_link_libraries(${target} PRIVATE lode_kernels)
  lode_compile_as_kernel(${target} ${way} ${bits})
  target_compile_options(${target} PRIVATE -falign-loops=64 $<$<NOT:$<BOOL:${LODE_SANITIZE}>>:-O3>)
  target_sources(lode_rate PRIVATE $<TARGET_OBJECTS:${target}>)
endfunction()

foreach(way IN ITEMS scalar ${LODE_VECTOR_ISAS})
  foreach(bits 8_16 float_32 float_64)
    lode_frozen(${way} ${bits} gold.c)
  endforeach()
  lode_frozen(${way} 32 fishing.c starry.c)
endforeach()
