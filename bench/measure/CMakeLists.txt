file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources probes.c)
lode_layer(lode_measure ${sources} PUBLIC lode_record lode_shim PRIVATE lode_gen lode_io)

# The loops that find the roofs: one source, built once per instruction set. A debug build
# optimises them too, as a slow roof would flatter every kernel.
function(lode_probes set vector_bits)
  add_library(lode_probes_${set} OBJECT probes.c)
  target_compile_definitions(lode_probes_${set} PRIVATE PROBES=probes_${set}
                             "VECTOR_BYTES=(${vector_bits}/8)")
  target_compile_options(lode_probes_${set} PRIVATE -falign-loops=64 ${ARGN})
  if(NOT LODE_SANITIZE)
    target_compile_options(lode_probes_${set} PRIVATE -O3)
  endif()
  target_sources(lode_measure PRIVATE $<TARGET_OBJECTS:lode_probes_${set}>)
endfunction()

lode_probes(generic 128)
foreach(isa IN LISTS LODE_VECTOR_ISAS)
  lode_probes(${isa} ${LODE_BITS_${isa}} ${LODE_FLAGS_${isa}})
endforeach()
